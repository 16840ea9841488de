from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from casino.api.paging import public_url, take_page
from casino.api.schema import refusals
from casino.players.api.access import OperatorView
from integrations import feed
from integrations.api.event_schemas import any_event
from wallets import sealer
from wallets.api.feed_cursors import FeedQuery, cursor_at, position_of


class EventFeedSerializer(serializers.Serializer[Any]):
    results = any_event(many=True)
    next = serializers.URLField(allow_null=True)
    cursor = serializers.CharField(help_text="Resume from here, now or later.")


class EventFeed(OperatorView):
    @extend_schema(
        parameters=[FeedQuery],
        responses={200: EventFeedSerializer, 409: refusals("cursor_expired")},
    )
    def get(self, request: Request) -> Response:
        """Read the feed of events.

        Every event of the operator's players exactly once, oldest first.
        """
        query, operator = FeedQuery.query(request), self.operator.slug
        limit, epoch, last = query["limit"], sealer.current().epoch, feed.last_position(operator)
        after = position_of(query["after"], epoch, last) if "after" in query else 0
        if after + limit >= last:
            feed.number(operator)  # This page reaches the end, so do not wait for the job.

        events = feed.to_show(feed.after(operator, after))
        shown, following = take_page(
            request, events, limit, lambda event: cursor_at(event.position, epoch), "after"
        )
        return Response(
            {
                "results": [feed.show(event) for event in shown],
                "next": following and public_url(request, following),
                "cursor": cursor_at(shown[-1].position if shown else after, epoch),
            }
        )
