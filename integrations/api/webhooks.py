from contextlib import suppress
from typing import Any
from uuid import UUID

from drf_spectacular.utils import OpenApiCallback, OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from casino import encryption
from casino.api.fields import Input, Int64, OneOf, Text
from casino.api.paging import PageQuery, page, page_of
from casino.api.schema import example, refusals
from casino.operators.models import Scope
from casino.outbox import OperatorEvent
from casino.players.api.access import OperatorView
from casino.refusals import NotFound
from integrations import feed
from integrations.api.event_schemas import any_event
from integrations.models import Webhook
from integrations.webhooks import endpoints
from integrations.webhooks.backlog import MOST_COUNTED, counted
from wallets import sealer
from wallets.api.feed_cursors import position_of

TYPES = OperatorEvent.Type.values
DELIVERY = OpenApiCallback(
    "event",
    "{$request.body#/url}",
    extend_schema(
        summary="Take one event",
        description="It is signed as Standard Webhooks `v1`, and may come more than once.",
        request=any_event(),
        responses={
            "2XX": OpenApiResponse(description="Taken. Any other answer leads to a retry."),
            "410": OpenApiResponse(description="Retires the webhook, until it is replayed."),
            "429": OpenApiResponse(
                description="Rests the webhook, for as long as `Retry-After` says."
            ),
        },
    ),
)


class NewWebhookSerializer(Input):
    url = Text(max_length=2000, help_text="A public address, over HTTPS.")
    types = serializers.ListField(
        child=OneOf(TYPES),
        required=False,
        min_length=1,
        max_length=100,
        help_text="Leave it out for every type, with any that are added later.",
    )


class ReplaySerializer(Input):
    after = Text(
        required=False,
        max_length=64,
        help_text="A `cursor` of the feed of events. Leave it out to start from the first event.",
    )


class FailureSerializer(serializers.Serializer[Any]):
    at = serializers.DateTimeField(source="failed_at")
    detail = serializers.CharField(source="failure")


class WebhookSerializer(serializers.Serializer[Webhook]):
    id = serializers.UUIDField()
    url = serializers.CharField()
    types = serializers.ListField(
        child=serializers.ChoiceField(TYPES), allow_null=True, help_text="Null is every type."
    )
    created_at = serializers.DateTimeField()
    retired_at = serializers.DateTimeField(
        allow_null=True, help_text="When it answered 410. Its events wait for a replay."
    )
    backlog = Int64(help_text=f"Events still to be delivered, counted up to {MOST_COUNTED:,}.")
    given_up = Int64(help_text="Events that failed for three days, and are no longer tried.")
    last_failure = FailureSerializer(source="*", allow_null=True)

    def to_representation(self, instance: Webhook) -> dict[str, Any]:
        shown = super().to_representation(instance)
        with suppress(encryption.KeyMissing):  # Then its origin is all that can be shown.
            shown["url"] = instance.whole_url()
        return shown if instance.failed_at else shown | {"last_failure": None}


class AddedWebhookSerializer(WebhookSerializer):
    secret = serializers.CharField(help_text="Verifies the signatures. It is shown only now.")


def _shown(id: UUID) -> dict[str, Any]:
    if webhook := counted(Webhook.objects.filter(id=id)).first():
        return WebhookSerializer(webhook).data
    raise NotFound("webhook")


class Webhooks(OperatorView):
    write_scope = Scope.MANAGE

    @extend_schema(parameters=[PageQuery], responses=page_of(WebhookSerializer))
    def get(self, request: Request) -> Response:
        """List the webhooks, with their backlogs and last failures."""
        query, rows = PageQuery.query(request), counted(Webhook.objects.all())
        return page(request, query, rows, WebhookSerializer, order="id")

    @extend_schema(
        request=NewWebhookSerializer,
        # No host has this name. One that worked would send the players' events to a stranger.
        examples=[example("Put in your own URL", url="https://your-site.example/casino-events")],
        responses={
            201: AddedWebhookSerializer,
            400: refusals("url_not_allowed"),
            409: refusals("too_many_webhooks"),
        },
        callbacks=[DELIVERY],
    )
    def post(self, request: Request) -> Response:
        """Add a webhook.

        It is sent each event from now on.
        """
        body = NewWebhookSerializer.body(request)
        webhook, secret = endpoints.add(self.operator.slug, **body, by=self.actor)
        return Response(_shown(webhook.id) | {"secret": secret}, 201)


class OneWebhook(OperatorView):
    write_scope = Scope.MANAGE

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: UUID) -> Response:
        """Remove a webhook, with its backlog."""
        endpoints.remove(id, by=self.actor)
        return Response(status=204)


class WebhookReplays(OperatorView):
    write_scope = Scope.MANAGE

    @extend_schema(
        request=ReplaySerializer,
        examples=[example("From the first event")],
        responses={202: WebhookSerializer, 409: refusals("cursor_expired")},
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Replay events to a webhook.

        It is sent every event after the cursor again. A retired one is started again.
        """
        cursor = ReplaySerializer.body(request).get("after")
        epoch, last = sealer.current().epoch, feed.last_position(self.operator.slug)
        after = position_of(cursor, epoch, last) if cursor else 0
        endpoints.replay(id, after=after, by=self.actor)
        return Response(_shown(id), 202)
