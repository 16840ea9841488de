"""The reports under /operator/reports."""

from datetime import date, datetime
from typing import Any, get_args, get_type_hints
from uuid import UUID

from django.db.models import Q
from django.http import HttpResponseBase
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from backoffice.reports import cells
from backoffice.reports.catalogue import Report
from casino.api.fields import Int64
from casino.api.paging import page_of, public_url
from casino.database import standby
from casino.operators import isolation
from casino.operators.models import HOUSE, Operator
from casino.players.api.access import OperatorView
from wallets.api.fields import Money

FIELDS: dict[Any, Any] = {
    Any: serializers.JSONField,
    UUID: serializers.UUIDField,
    bool: serializers.BooleanField,
    cells.Figure: Money,
    date: serializers.DateField,
    datetime: serializers.DateTimeField,
    int: Int64,
    str: serializers.CharField,
}


def serializer_for(row: Any) -> type[serializers.Serializer[Any]]:
    """A row's shape, for OpenAPI."""
    fields = {}
    for name, hint in get_type_hints(row).items():
        kind, *none = get_args(hint) or [hint]
        fields[name] = FIELDS[kind](allow_null=bool(none) or kind is Any)
    return type(row.__name__, (serializers.Serializer,), fields)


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
            responses={200: page_of(serializer_for(report.row)), (200, "text/csv"): str},
        )
        def get(self, request: Request) -> HttpResponseBase:
            query = report.query.query(request) | {"visible_events": _visible_events()}
            wants_csv = request.headers.get("Accept", "").startswith("text/csv")
            with standby.reading():
                if query.get("format", "csv" if wants_csv else "json") == "csv":
                    return report.csv(query)
                rows, following = report.page(request, query)
            results = [
                {name: cells.plain(it) for name, it in row._asdict().items()} for row in rows
            ]
            return Response(
                {"results": results, "next": following and public_url(request, following)}
            )

    return View.as_view()
