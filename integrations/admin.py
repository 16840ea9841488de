from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import formats, timezone

from casino.admin.pages import ReadOnlyAdmin
from casino.admin.row_actions import RowAction
from casino.outbox import OperatorEvent
from integrations.models import Retry, Webhook
from integrations.webhooks import backlog, endpoints


@admin.register(OperatorEvent)
class OperatorEventAdmin(ReadOnlyAdmin):
    list_display = ("id", "created_at", "operator", "type", "position")


class Replay(RowAction):
    slug, title, permission = "replay", "Replay", "operators.change_webhook"
    explanation = "Sends events again at once, delivered or not. A retired webhook starts again."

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
        endpoints.replay(self.row.id, after=after, **self.who_and_why)
        webhook = backlog.counted(Webhook.objects.all()).get(id=self.row.id)
        return f"The replay has begun. Its backlog is {webhook.backlog:,}."


class Remove(RowAction):
    slug, title, permission = "remove", "Remove", "operators.change_webhook"
    explanation = "Nothing more is sent to it. Its operator can still read every event in the feed."

    def do(self) -> HttpResponse:
        endpoints.remove(self.row.id, **self.who_and_why)
        messages.success(self.request, f"The webhook at {self.row} was removed.")
        return redirect("admin:operators_webhook_changelist")


@admin.register(Webhook)
class WebhookAdmin(ReadOnlyAdmin):
    list_display = (
        *("endpoint", "operator", "backlog", "oldest_waiting"),
        *("retired_at", "failed_at", "failure"),
    )
    fields = readonly_fields = (*list_display, "given_up", "event_types", "created_at", "id")
    secret_fields = ("secret", "path")
    row_actions = (Replay, Remove)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Webhook]:
        return backlog.dated(backlog.counted(super().get_queryset(request)))

    def endpoint(self, webhook: Webhook) -> str:
        return str(webhook)

    def backlog(self, webhook: Any) -> Any:
        return webhook.backlog

    def oldest_waiting(self, webhook: Any) -> str:
        return formats.localize(webhook.waiting_since or "-")

    def event_types(self, webhook: Webhook) -> str:
        return ", ".join(webhook.types or ["All"])


@admin.register(Retry)
class RetryAdmin(ReadOnlyAdmin):
    list_display = ("event", "webhook", "first_failed_at", "due_at")
