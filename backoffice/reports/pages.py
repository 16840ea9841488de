"""The reports in the admin."""

import codecs
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from rest_framework.exceptions import ValidationError

from backoffice.reports import form
from backoffice.reports.catalogue import CLOSE, GAMES, REPORTS, RETURNS, Report
from casino.admin.rendering import render_page
from casino.api.times import zones
from casino.database import standby
from casino.refusals import Invalid
from casino.staff.permissions import signed_in, visible_events


def page(request: HttpRequest, report: Report) -> HttpResponseBase:
    if not request.user.has_perm(report.permission):
        raise PermissionDenied
    visible = {"visible_events": visible_events(signed_in(request))}
    asked = report.query(data=form.as_query(request.GET), context=visible)
    context: dict[str, Any] = {}
    errors: Any = {}
    try:
        if request.GET:  # Nothing is added up until it is asked for.
            asked.is_valid(raise_exception=True)
            query = asked.validated_data | visible
            with standby.reading():
                if query.get("format") == "csv":
                    # Excel needs the byte-order mark to read the file as UTF-8.
                    return report.csv(query, prefix=codecs.BOM_UTF8.decode())
                rows, following = report.page(request, query)
                context = {
                    "rows": rows,
                    "sideways": report is CLOSE,
                    "next": following,
                    "returns": RETURNS.rows(query) if report is GAMES else None,
                }
    except ValidationError as fault:
        errors = fault.detail
    except Invalid as refusal:
        errors = {refusal.attr: [refusal.detail]}
    except standby.Behind as fault:
        errors = {"database": [str(fault)]}

    return render_page(
        request,
        "backoffice/report.html",
        report.title,
        report=report,
        reports=[it for it in REPORTS if request.user.has_perm(it.permission)],
        fields=form.fields(asked, request.GET),
        errors={form.label(name): details for name, details in errors.items()},
        zones=zones().values(),
        **context,
    )
