"""Reconciling by upload: announce a file, send it in parts, check its columns, and compare."""

from datetime import UTC
from typing import Any
from uuid import UUID

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from casino.api import times
from casino.api.fields import Input, Int64, OneOf, Text
from casino.api.schema import example, refusals
from casino.api.views import find
from casino.operators.models import Scope
from casino.players.api.access import OperatorView
from seamless.reconciling import uploads
from seamless.reconciling.models import Reconciliation
from seamless.reconciling.operator_file import LAYOUT
from spreadsheets.notation import MARKS


class NewReconciliationSerializer(Input):
    file_name = Text(max_length=200)
    size = Int64(min_value=0, help_text=f"In bytes, up to {uploads.MAX_BYTES >> 20} MiB.")


class ComparisonSerializer(Input):
    columns = serializers.DictField(
        child=Text(allow_null=True, allow_blank=True),
        default=dict,
        help_text="Corrects `columns`. Null leaves one out.",
    )
    decimal_mark = OneOf(list(MARKS), required=False, help_text="If no amount shows which it is.")

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | {  # `from` is a keyword.
            "from": Text(required=False, max_length=40, help_text=f"{times.EXAMPLE}, in UTC."),
            "to": Text(required=False, max_length=40, help_text="Not included."),
        }

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """Return the arguments of `uploads.compare`."""
        period = times.period(attrs | {"time_zone": UTC})
        start, end = (period[it] if it in attrs else None for it in ("from", "to"))
        mark = attrs.get("decimal_mark")
        return {"columns": attrs["columns"], "decimal_mark": mark, "start": start, "end": end}


class ReconciliationSerializer(serializers.Serializer[Reconciliation]):
    id = serializers.UUIDField()
    file_name = serializers.CharField()
    size = Int64()
    received = Int64(help_text="The offset of the next part.")
    status = serializers.ChoiceField(Reconciliation.Status.values)
    headings = serializers.ListField(child=serializers.CharField(), help_text="The file's own.")
    sample = serializers.ListField(child=serializers.ListField(child=serializers.CharField()))
    columns = serializers.DictField(
        child=serializers.CharField(),
        help_text=f"The heading that is read for each of: {', '.join(LAYOUT.columns)}.",
    )
    stage = serializers.ChoiceField(Reconciliation.Stage.values, allow_null=True)
    rows_done = Int64(help_text="In this stage.")
    rows_in_all = Int64(allow_null=True, help_text="In this stage, if that is known.")
    summary = serializers.ListField(
        child=serializers.CharField(),
        help_text="For people. The report `differences` has the rest.",
    )
    expires_at = serializers.DateTimeField()


@extend_schema(tags=["reports"])
class ReconciliationView(OperatorView):
    write_scope = Scope.MONEY

    def upload(self, id: UUID) -> Reconciliation:
        return find(Reconciliation.objects.all(), id=id)


class Reconciliations(ReconciliationView):
    @extend_schema(
        request=NewReconciliationSerializer,
        examples=[example("A day", file_name="transactions.csv", size=48211)],
        responses={201: ReconciliationSerializer, 409: refusals("wallet_held_here")},
    )
    def post(self, request: Request) -> Response:
        """Announce a file of my wallet's transactions.

        It is kept for a week, and only my last ten are.
        """
        upload = uploads.begin(self.operator, **NewReconciliationSerializer.body(request))
        return Response(ReconciliationSerializer(upload).data, 201)


class OneReconciliation(ReconciliationView):
    @extend_schema(responses=ReconciliationSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """Get a reconciliation's columns, progress and outcome."""
        return Response(ReconciliationSerializer(self.upload(id)).data)


class FileParts(ReconciliationView):
    @extend_schema(
        request={"application/octet-stream": OpenApiTypes.BINARY},
        responses=ReconciliationSerializer,
    )
    def put(self, request: Request, id: UUID, offset: int) -> Response:
        """Send the file's next part, of up to 4 MiB.

        The answer to the last one shows how the columns were read. It is safe to repeat.
        """
        upload = uploads.add_part(self.upload(id), offset, request.body)
        return Response(ReconciliationSerializer(upload).data)


class Comparisons(ReconciliationView):
    @extend_schema(
        request=ComparisonSerializer,
        examples=[example("Its own headings", columns={"id_provider": "Provider Txn ID"})],
        responses={200: ReconciliationSerializer, 409: refusals("file_not_read")},
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Have the file compared with our books.

        A job does it, and changes nothing in them. Asking again drops the earlier outcome.
        """
        upload = uploads.compare(self.upload(id), **ComparisonSerializer.body(request))
        return Response(ReconciliationSerializer(upload).data)
