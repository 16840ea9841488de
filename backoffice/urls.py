from typing import NoReturn

from django.contrib import admin
from django.http import Http404, HttpRequest
from django.urls import include, path, re_path
from django.views.generic import RedirectView

from backoffice import search, sign_in
from backoffice.api import export
from backoffice.reports import api, pages
from backoffice.reports.catalogue import DIFFERENCES, REPORTS
from casino.admin import narrowing

staff_only = admin.site.admin_view


def not_found(request: HttpRequest) -> NoReturn:
    raise Http404


urlpatterns = [
    path("api/v1/operator/", include("backoffice.api.urls")),
    path("api/v1/me/export", export.MyExport.as_view()),
    *(path(f"api/v1/operator/reports/{it.slug}", api.view(it)) for it in (*REPORTS, DIFFERENCES)),
    *(
        path(
            f"admin/reports/{it.slug}/",
            staff_only(pages.page),
            {"report": it},
            name=f"report_{it.slug}",
        )
        for it in (*REPORTS, DIFFERENCES)
    ),
    path("admin/reports/", RedirectView.as_view(pattern_name="report_games"), name="reports"),
    path("admin/find/", staff_only(search.page), name="find"),
    path("admin/narrow/", staff_only(narrowing.choose), name="narrow"),
    path("admin/authenticator/", staff_only(sign_in.authenticator), name="authenticator"),
    path("admin/password_change/", staff_only(sign_in.change_password)),
    # Disable two stock admin views that no page uses: autocomplete counts whole tables, and the
    # "view on site" redirect fails on a bad id.
    re_path(r"^admin/(?:autocomplete/|r/.*)$", staff_only(not_found)),
    path("admin/", admin.site.urls),
]
