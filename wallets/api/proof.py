"""The routes that export the signed checkpoints and the house's public keys."""

from typing import Any

from django.conf import settings
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from casino import signing
from casino.api.fields import Int64
from casino.api.paging import PageQuery, page, page_of
from casino.api.views import PublicView
from casino.event_log import event_seals
from casino.event_log.models import EventCheckpoint
from casino.players.api.access import OperatorView
from wallets import checkpoints
from wallets.models import Checkpoint


class SignatureSerializer(serializers.Serializer[Any]):
    public_key = serializers.CharField()
    value = serializers.CharField()


class CheckpointSerializer(serializers.Serializer[Checkpoint]):
    number = serializers.IntegerField()
    position = Int64()
    ledger_hash = serializers.CharField()
    house_balances = serializers.DictField(
        child=serializers.DictField(child=serializers.CharField()),
        help_text="In minor units, by currency and account.",
    )
    previous = serializers.CharField(allow_blank=True)
    created_at = serializers.DateTimeField()
    signature = SignatureSerializer()

    def to_representation(self, instance: Checkpoint) -> dict[str, Any]:
        return checkpoints.signed_part(instance) | {"signature": instance.signature}


class EventCheckpointSerializer(serializers.Serializer[EventCheckpoint]):
    number = Int64()
    position = Int64()
    events_hash = serializers.CharField()
    ledger_checkpoint = Int64(help_text="The number of the ledger's newest checkpoint at the time.")
    created_at = serializers.DateTimeField()
    signature = SignatureSerializer()

    def to_representation(self, instance: EventCheckpoint) -> dict[str, Any]:
        return event_seals.signed_part(instance) | {"signature": instance.signature}


class SigningKeySerializer(serializers.Serializer[Any]):
    public_key = serializers.CharField(help_text="Ed25519, in hex.")
    current = serializers.BooleanField()
    last_checkpoint = Int64(
        required=False,
        help_text="If given, the key may have leaked. Trust nothing that it signed after this one.",
    )


class Checkpoints(OperatorView):
    house_only = ("GET",)

    @extend_schema(parameters=[PageQuery], responses=page_of(CheckpointSerializer))
    def get(self, request: Request) -> Response:
        """List the ledger's checkpoints, newest first."""
        rows = Checkpoint.objects.all()
        return page(request, PageQuery.query(request), rows, CheckpointSerializer, order="-number")


class EventCheckpoints(OperatorView):
    house_only = ("GET",)

    @extend_schema(parameters=[PageQuery], responses=page_of(EventCheckpointSerializer))
    def get(self, request: Request) -> Response:
        """List the event log's checkpoints, newest first."""
        query, rows = PageQuery.query(request), EventCheckpoint.objects.all()
        return page(request, query, rows, EventCheckpointSerializer, order="-number")


class SigningKeys(PublicView):
    @extend_schema(tags=["rounds"], responses=page_of(SigningKeySerializer))
    def get(self, request: Request) -> Response:
        """List the house's public keys.

        Receipts, checkpoints and tree heads are signed with these.
        """
        listed = dict.fromkeys(signing.public_keys()) | settings.RETIRED_SIGNING_KEYS
        keys = [
            {"public_key": key, "current": n == 0}
            | ({} if last is None else {"last_checkpoint": last})
            for n, (key, last) in enumerate(listed.items())
        ]
        return Response({"results": keys, "next": None})
