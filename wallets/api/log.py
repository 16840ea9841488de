"""The transparency log's public routes. They give sizes and hashes, and nothing of any player."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from casino.api.fields import Input, Int64
from casino.api.paging import page_of
from casino.api.views import PublicView
from casino.refusals import Invalid
from wallets.log import notes, tree
from wallets.models import Log, Witness


class ConsistencyQuery(Input):
    def get_fields(self) -> dict[str, Any]:
        # `from` is a keyword in Python, so the fields cannot be attributes.
        return {
            "from": Int64(min_value=0, help_text="The size of the earlier tree."),
            "to": Int64(min_value=0, help_text="The size of the later one."),
        }


class ConsistencySerializer(serializers.Serializer[Any]):
    hashes = serializers.ListField(
        child=serializers.CharField(), help_text="In base64, in the order of RFC 6962."
    )


class WitnessSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    vkey = serializers.CharField(help_text="Its key, as C2SP writes one.")


class LogWitnesses(PublicView):
    @extend_schema(responses=page_of(WitnessSerializer))
    def get(self, request: Request) -> Response:
        """List the public log's witnesses.

        This is the house's word. Get a key that you mean to trust from its witness.
        """
        listed = WitnessSerializer(Witness.objects.all(), many=True).data
        return Response({"results": listed, "next": None})


class LogCheckpoint(PublicView):
    @extend_schema(responses={(200, "text/plain"): OpenApiTypes.STR})
    def get(self, request: Request) -> HttpResponse:
        """Get the public log's signed head.

        A C2SP checkpoint. With witnesses, it is the newest that they have been offered, and has
        their cosignatures.
        """
        return HttpResponse(str(tree.served_heads()[-1]), content_type="text/plain; charset=utf-8")


class LogConsistency(PublicView):
    @extend_schema(parameters=[ConsistencyQuery], responses=ConsistencySerializer)
    def get(self, request: Request) -> Response:
        """Prove that the public log has only grown.

        The proof that the log's tree of one size extends that of a smaller size.
        """
        query, size = ConsistencyQuery.query(request), Log.objects.get().size
        if query["to"] > size:
            raise Invalid("max_value", f"The log's size is {size}. Send that or less.", "to")
        if query["from"] > query["to"]:
            raise Invalid("max_value", "Send a size that is no larger than `to`.", "from")
        hashes = tree.prove_consistency(query["from"], query["to"])
        return Response({"hashes": [notes.in_base64(it) for it in hashes]})
