"""The reports under /operator/reports."""

from datetime import date, datetime
from functools import partial
from typing import Any, get_args, get_type_hints
from uuid import UUID

from django.db.models import Q
from django.http import HttpResponseBase
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from backoffice.reports import cells, conversion
from backoffice.reports.catalogue import Report
from backoffice.reports.conversion import Converter
from casino.api.fields import Int64
from casino.api.paging import public_url
from casino.api.schema import refusals
from casino.database import standby
from casino.operators import isolation
from casino.operators.models import EVERY_OPERATOR, HOUSE, Operator, OperatorKey, Scope
from casino.players.api.access import OperatorView
from casino.refusals import Forbidden, Invalid
from wallets.api.fields import Money

FIELDS: dict[Any, Any] = {
    Any: serializers.JSONField,
    UUID: serializers.UUIDField,
    bool: serializers.BooleanField,
    cells.Amount: Money,
    cells.Figure: Money,
    cells.Percent: partial(serializers.DecimalField, None, 2),
    date: serializers.DateField,
    datetime: serializers.DateTimeField,
    int: Int64,
    str: serializers.CharField,
}
IN_BASE = "With `base`. It is null for play money, and so is a figure that lacks a rate."


class RateUsedSerializer(serializers.Serializer[Any]):
    currency = serializers.CharField(source="currency_id")
    date = serializers.DateField(source="day", help_text="The UTC day from which it holds.")
    rate = serializers.CharField(source="value")


class MissingRateSerializer(serializers.Serializer[Any]):
    currency = serializers.CharField()
    date = serializers.DateField(help_text="The first UTC day that needs one.")


def page_schema(report: Report) -> type[serializers.Serializer[Any]]:
    """A page's shape, for OpenAPI."""

    def shape(name: str, **fields: Any) -> Any:
        return type(report.row.__name__ + name, (serializers.Serializer,), fields)

    fields, extra = {}, {}
    for name, hint in get_type_hints(report.row).items():
        kind, *none = get_args(hint) or [hint]
        fields[name] = FIELDS[kind](allow_null=bool(none) or kind is Any)
    if columns := conversion.columns(report.row, report.derived):
        amounts = shape("InBase", **{name: Money(allow_null=True) for name in columns})
        fields["in_base"] = amounts(required=False, allow_null=True, help_text=IN_BASE)
        extra["base"] = shape(
            "Base",
            currency=serializers.CharField(),
            totals=amounts(allow_null=True, help_text="Null unless this page has every row."),
            rates=RateUsedSerializer(many=True),
            missing_rates=MissingRateSerializer(many=True),
        )(required=False, help_text=conversion.ROUNDING)
    results, following = shape("", **fields)(many=True), serializers.URLField(allow_null=True)
    return shape("Page", results=results, next=following, **extra)  # type: ignore[no-any-return]


@isolation.unconfined()
def _visible_events() -> Q:
    """Hide the audit's findings from the house's keys: they can name other operators' players."""
    has_others = Operator.objects.exclude(slug=HOUSE).exists()
    return ~Q(action="finding_acknowledged") if has_others else Q()


def view(report: Report) -> Any:
    class View(OperatorView):
        @extend_schema(
            operation_id=f"get_{report.slug.replace('-', '_')}_report",
            summary=f"Get the report: {report.title}",
            description=report.explanation,
            tags=["reports"],
            parameters=[report.query],
            responses={200: page_schema(report), (200, "text/csv"): str}
            | ({409: refusals("not_counted_yet", "cursor_expired")} if report.needs_a_job else {}),
        )
        def get(self, request: Request) -> HttpResponseBase:
            # This comes first, because checking the query looks players up.
            if asked := request.query_params.get("operator", "").strip().lower():
                self.confinement.enter_context(isolation.confined_to(_reached(self.key, asked)))
            query = report.query.query(request)
            query |= {"visible_events": _visible_events(), "rates_of": self.operator.slug}
            wants_csv = request.headers.get("Accept", "").startswith("text/csv")
            query.setdefault("format", "csv" if wants_csv else "json")
            with standby.reading():
                if query["format"] == "csv":
                    return report.csv(query)
                rows, following = report.page(request, query)
                converter = report.converter(query)
            page = {
                "results": [_plain(row._asdict()) for row in rows],
                "next": following and public_url(request, following),
            }
            if converter:
                _convert(page, rows, converter, whole=not (following or query.get("cursor")))
            return Response(page)

    return View.as_view()


@isolation.unconfined()
def _reached(key: OperatorKey, asked: str) -> str | None:
    """The operator whose figures the key asks for, or None for all."""
    if asked == key.operator_id:  # This comes first: an earlier release allowed the slug "all".
        return asked
    if Scope.BRANDS not in key.scopes:
        detail = "Other operators' reports need a key of house with the scope brands."
        raise Forbidden("scope_missing", detail)
    if asked == EVERY_OPERATOR:
        return None
    if not Operator.objects.filter(slug=asked).exists():
        raise Invalid("does_not_exist", "Send an operator's slug, or all.", "operator")
    return asked


def _convert(page: dict[str, Any], rows: list[Any], converter: Converter, *, whole: bool) -> None:
    converted = [converter.convert(row) for row in rows]
    for result, it in zip(page["results"], converted, strict=True):
        result["in_base"] = it and _plain(it.figures)
    total = converter.total(converted)
    page["base"] = {
        "currency": converter.base.code,
        "totals": _plain(total.figures) if whole else None,
        "rates": RateUsedSerializer(total.rates, many=True).data,
        "missing_rates": MissingRateSerializer(total.missing, many=True).data,
    }


def _plain(values: dict[str, Any]) -> dict[str, Any]:
    return {name: cells.plain(it) for name, it in values.items()}
