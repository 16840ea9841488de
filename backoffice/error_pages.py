"""Shows staff the admin's 400, 403 and 404 errors as admin pages, not as the API's JSON."""

from django.contrib import admin
from django.contrib.admin.exceptions import DisallowedModelAdminLookup
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.views.csrf import csrf_failure

from casino.admin.rendering import render_page

ANSWERS = {
    DisallowedModelAdminLookup: (400, "No such filter", "This list cannot be filtered that way."),
    PermissionDenied: (403, "Not allowed", "Your roles do not allow this, or nobody's do."),
    Http404: (404, "Not found", "There is nothing at this address."),
}


class ErrorPageMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, fault: Exception) -> HttpResponse | None:
        in_admin = request.path_info.startswith("/admin/") and admin.site.has_permission(request)
        if not in_admin or type(fault) not in ANSWERS:
            return None
        status, title, detail = ANSWERS[type(fault)]
        return render_page(request, "backoffice/error.html", title, status=status, detail=detail)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Answer a failed CSRF check. Signing in again makes every form that was open fail it."""
    if not request.path_info.startswith("/admin/"):
        return csrf_failure(request, reason)
    signed_in = admin.site.has_permission(request)
    # Signing out has no page of its own to open again.
    signs_out = request.path == reverse("admin:logout")
    return render_page(
        request,
        "backoffice/stale_form.html",
        "This form has expired",
        status=403,
        frame="admin/base_site.html" if signed_in else "admin/login.html",
        again=reverse("admin:index") if signs_out else request.get_full_path(),
    )
