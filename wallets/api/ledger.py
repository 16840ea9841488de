"""The ledger feed: an operator's entries, in the order in which they were sealed."""

from typing import Any

from django.db.models import Exists, OuterRef
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from casino.api.fields import Int64
from casino.api.paging import public_url
from casino.api.schema import refusals
from casino.players.api.access import OperatorView
from wallets import sealer
from wallets.api.feed_cursors import FeedQuery, cursor_at, position_of
from wallets.api.serializers import EntrySerializer
from wallets.models import Entry, Seal

# The most positions that one page scans. They may all be other operators', so it may be empty.
WINDOW = 10_000


class FeedEntrySerializer(EntrySerializer):
    position = Int64(source="seal.position", help_text="In the ledger of all operators.")
    hash = serializers.CharField(help_text="Its link in its wallet's chain.")
    external_id = serializers.CharField(source="wallet.player.external_id", allow_null=True)


class FeedSerializer(serializers.Serializer[Any]):
    results = FeedEntrySerializer(many=True)
    next = serializers.URLField(allow_null=True, help_text="Follow it even from an empty page.")
    cursor = serializers.CharField(help_text="Resume from here, now or later.")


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
        entries, reached = _read(after, state.position, limit)
        if reached == state.position:
            # This page reaches the last sealed entry, so seal more without waiting for the job.
            sealer.seal_batch()
            state.position = sealer.current().position
            newer, reached = _read(reached, state.position, limit - len(entries))
            entries += newer

        following = request.GET.copy()
        following["after"] = cursor = cursor_at(reached, state.epoch)
        link = public_url(request, f"{request.path}?{following.urlencode()}")
        more = reached < state.position
        feed = {"results": entries, "next": link if more else None, "cursor": cursor}
        return Response(FeedSerializer(feed).data)


def _read(after: int, last: int, limit: int) -> tuple[list[Entry], int]:
    """The operator's next entries, and the position at which the next page starts."""
    end = min(after + WINDOW, last)
    own = Exists(Entry.objects.filter(pk=OuterRef("entry")))
    seals = Seal.objects.filter(own, position__gt=after, position__lte=end).order_by("position")
    found = list(
        seals.select_related("entry__wallet__currency", "entry__wallet__player")[: limit + 1]
    )
    reached = found[limit].position - 1 if len(found) > limit else end
    return [seal.entry for seal in found[:limit]], reached
