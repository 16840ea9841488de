"""The routes that export the ledger, the signed checkpoints and the house's public keys."""

from typing import Any

from django.conf import settings
from django.db.models import Exists, OuterRef
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from casino import signing
from casino.api.fields import Int64
from casino.api.paging import PageQuery, page, page_of, public_url, take_page
from casino.api.schema import refusals
from casino.api.views import PublicView
from casino.players import event_seals
from casino.players.api.access import OperatorView
from casino.players.models import EventCheckpoint
from wallets import checkpoints, sealer
from wallets.api.feeds import FeedQuery, cursor_at, position_of
from wallets.api.serializers import EntrySerializer
from wallets.models import Checkpoint, Entry, Seal


class FeedSerializer(serializers.Serializer[Any]):
    results = EntrySerializer(many=True)
    next = serializers.URLField(allow_null=True)
    cursor = serializers.CharField(help_text="Resume from here, now or later.")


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


class Feed(OperatorView):
    @extend_schema(
        parameters=[FeedQuery], responses={200: FeedSerializer, 409: refusals("cursor_expired")}
    )
    def get(self, request: Request) -> Response:
        """Read the ledger feed.

        Every entry of the operator's players exactly once, oldest first.
        """
        query = FeedQuery.query(request)
        limit, state = query["limit"], sealer.current()
        after = position_of(query["after"], state.epoch, state.position) if "after" in query else 0
        if after + limit >= state.position:
            # This page reaches the last sealed entry, so seal more without waiting for the job.
            sealer.seal_batch()

        def cursor(position: int) -> str:
            return cursor_at(position, state.epoch)

        own = Exists(Entry.objects.filter(pk=OuterRef("entry")))
        seals = Seal.objects.filter(own, position__gt=after).select_related(
            "entry__wallet__currency"
        )
        shown, following = take_page(
            request, seals.order_by("position"), limit, lambda seal: cursor(seal.position), "after"
        )
        feed = {
            "results": [seal.entry for seal in shown],
            "next": following and public_url(request, following),
            "cursor": cursor(shown[-1].position if shown else after),
        }
        return Response(FeedSerializer(feed).data)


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
