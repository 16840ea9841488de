"""Staff, keys and the event log. A player's page spans the apps, so it is in `backoffice`."""

import json
from datetime import UTC, datetime
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.text import Truncator

from casino.admin import BY_TIME, IndexedPage, ReadOnlyPage, as_id, newest_first
from casino.deeds import Deed, show_once
from casino.players import accounts, events, tokens
from casino.players.models import Attempts, Event, OperatorKey, Player, Token


def player_named(text: str) -> list[Player]:
    """By username, external id or id."""
    named = Q(username_key=accounts.username_key(text)) | Q(external_id=text) | Q(pk=as_id(text))
    return list(Player.objects.filter(named))


@admin.register(Token)
class TokenAdmin(IndexedPage):
    secret_fields = ("digest",)
    list_display = ("id", "player", "kind", "created_at", "expires_at")
    search_help_text = "Username"

    def matching(self, text: str) -> Q:
        return Q(player__in=player_named(text))


class MakeKey(Deed):
    title = "Make"
    explanation = "Whoever holds an operator key can move any player's money, with no approval."

    name = forms.CharField(max_length=100, help_text="Which server will use it.")

    def do(self) -> HttpResponse:
        name = self.cleaned_data["name"]
        secret = tokens.create_operator_key(name, **self.signed)
        use = "The operator's server sends it as 'Authorization: Bearer <key>'."
        back = reverse("admin:players_operatorkey_changelist")
        return show_once(self.request, f"Operator key: {name}", secret, use, back)


class RevokeKey(Deed):
    slug, title, permission = "revoke", "Revoke", "players.change_operatorkey"
    explanation = "The key stops working at once, and for good."

    @classmethod
    def suits(cls, row: OperatorKey) -> bool:
        return row.revoked_at is None

    @transaction.atomic
    def do(self) -> str:
        live = OperatorKey.objects.filter(pk=self.row.pk, revoked_at=None)
        if live.update(revoked_at=timezone.now()):
            events.record("operator_key_revoked", subject=self.row.actor, **self.signed)
        return "The key is revoked."


@admin.register(OperatorKey)
class OperatorKeyAdmin(ReadOnlyPage):
    secret_fields = ("digest",)
    list_display = readonly_fields = ("name", "created_at", "revoked_at")
    deeds = (RevokeKey,)

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("players.add_operatorkey")

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        back = reverse("admin:players_operatorkey_changelist")
        return MakeKey(request, "an operator key").respond(back)


@admin.register(Event)
class EventAdmin(IndexedPage):
    list_display = ("created_at", "action", "actor", "player", "about", "why")
    fields = ("created_at", "action", "actor", "player", "subject", "reason", "before", "after")
    list_filter = ("created_at",)
    list_select_related = ("player",)
    lookups = ("player", *BY_TIME)
    search_help_text = "Username, round id, reference or table"

    def get_ordering(self, request: HttpRequest) -> Any:
        return newest_first(request)

    def matching(self, text: str) -> Q:
        return Q(subject__in=[text, str(as_id(text) or text)]) | Q(player__in=player_named(text))

    def about(self, event: Event) -> str:
        return Truncator(event.subject).chars(20)

    @admin.display(description="reason or change")
    def why(self, event: Event) -> str:
        change = json.dumps(event.after, ensure_ascii=False) if event.after else ""
        return Truncator(event.reason or change).chars(60)


@admin.register(Attempts)
class AttemptsAdmin(ReadOnlyPage):
    # The key is a fast hash of what was typed as a name, and that is sometimes a password.
    secret_fields = ("key",)
    list_display = ("count", "resets")
    list_display_links = None
    ordering = ("-resets_at",)

    def resets(self, attempts: Attempts) -> datetime:
        return datetime.fromtimestamp(attempts.resets_at, UTC)
