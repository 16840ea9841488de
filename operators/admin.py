from datetime import timedelta

from django import forms
from django.contrib import admin, messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import formats, timezone

from casino.admin.pages import ReadOnlyAdmin
from casino.admin.row_actions import RowAction
from casino.players.models import OperatorEvent
from operators.models import Retry, Webhook
from operators.webhooks import endpoints


@admin.register(OperatorEvent)
class OperatorEventAdmin(ReadOnlyAdmin):
    list_display = ("id", "created_at", "operator", "type", "position")


class Replay(RowAction):
    slug, title, permission = "replay", "Replay", "operators.change_webhook"
    explanation = "Sends events again, at once, whether or not they were delivered before."

    hours = forms.IntegerField(
        label="Hours back",
        min_value=1,
        max_value=100_000,
        initial=24,
        required=False,
        help_text="Leave it empty to send every event that the operator has ever had.",
    )

    def do(self) -> str:
        after = 0
        if hours := self.cleaned_data["hours"]:
            since = timezone.now() - timedelta(hours=hours)
            after = endpoints.position_at(self.row.operator_id, since)
        webhook = endpoints.replay(self.row.id, after=after, **self.who_and_why)
        return f"The replay has begun. Its backlog is {webhook.backlog():,}."


class Remove(RowAction):
    slug, title, permission = "remove", "Remove", "operators.change_webhook"
    explanation = "Nothing more is sent to it. Its operator can still read every event in the feed."

    def do(self) -> HttpResponse:
        endpoints.remove(self.row.id, **self.who_and_why)
        messages.success(self.request, f"The webhook at {self.row} was removed.")
        return redirect("admin:operators_webhook_changelist")


@admin.register(Webhook)
class WebhookAdmin(ReadOnlyAdmin):
    list_display = ("endpoint", "operator", "backlog", "oldest_waiting", "failed_at", "failure")
    fields = readonly_fields = (*list_display, "given_up", "event_types", "created_at", "id")
    secret_fields = ("secret",)
    row_actions = (Replay, Remove)

    def endpoint(self, webhook: Webhook) -> str:
        return webhook.url.partition("?")[0]  # The query may hold a token.

    def oldest_waiting(self, webhook: Webhook) -> str:
        return formats.localize(webhook.oldest_waiting() or "-")

    def event_types(self, webhook: Webhook) -> str:
        return ", ".join(webhook.types or ["All"])


@admin.register(Retry)
class RetryAdmin(ReadOnlyAdmin):
    list_display = ("event", "webhook", "first_failed_at", "due_at")
