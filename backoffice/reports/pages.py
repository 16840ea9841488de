"""The reports in the admin."""

import codecs
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from rest_framework.exceptions import ValidationError

from backoffice.reports import conversion, form, returns, summaries
from backoffice.reports.catalogue import CLOSE, GAMES, REPORTS, Report
from casino.admin import narrowing
from casino.admin.rendering import render_page
from casino.api.times import zones
from casino.database import standby
from casino.operators.models import HOUSE
from casino.refusals import Refusal
from casino.staff.permissions import signed_in, visible_events

NAMES_A_ROW = ("currency", "id", "day", "operator", "username", "table", "game", "kind")


def page(request: HttpRequest, report: Report) -> HttpResponseBase:
    if not request.user.has_perm(report.permission):
        raise PermissionDenied
    visible = {"visible_events": visible_events(signed_in(request))}
    asked = report.query(data=form.as_query(request.GET), context=visible)
    del asked.fields["operator"]  # The switcher does that here.
    context: dict[str, Any] = {}
    errors: Any = {}
    try:
        if request.GET:  # Nothing is added up until it is asked for.
            asked.is_valid(raise_exception=True)
            rates_of = narrowing.confinement(request) or HOUSE
            query = asked.validated_data | visible | {"rates_of": rates_of}
            with standby.reading():
                if query.get("format") == "csv":
                    # Excel needs the byte-order mark to read the file as UTF-8.
                    return report.csv(query, prefix=codecs.BOM_UTF8.decode())
                rows, following = report.page(request, query)
                context = {
                    "rows": rows,
                    "sideways": report is CLOSE,
                    "next": following,
                }
                if report is GAMES:
                    currencies = summaries.chosen_currencies(query)
                    context["returns"] = returns.by_rule_set(currencies, query["test_players"])
                if converter := report.converter(query):
                    whole = not (following or query.get("cursor"))
                    context["in_base"] = _in_base(rows, converter, whole=whole)
    except ValidationError as fault:
        errors = fault.detail
    except Refusal as refusal:
        errors = {refusal.attr or "Not shown": [refusal.detail]}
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


def _in_base(rows: list[Any], converter: conversion.Converter, *, whole: bool) -> dict[str, Any]:
    converted = [converter.convert(row) for row in rows]
    lines = [
        {name: getattr(row, name) for name in NAMES_A_ROW if name in row._fields} | it.figures
        for row, it in zip(rows, converted, strict=True)
        if it
    ]
    total = converter.total(converted)
    if lines and whole:
        lines.append(dict.fromkeys(lines[0]) | {"currency": "Total"} | total.figures)
    return {
        "code": converter.base.code,
        "rows": lines,
        "total": total,
        "rounding": conversion.ROUNDING,
    }
