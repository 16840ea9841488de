import json
from typing import Any

from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest
from django.utils.text import Truncator

from casino.admin.pages import BY_TIME, IndexedAdmin, newest_first
from casino.ids import as_id
from casino.players import accounts
from casino.players.models import Event


@admin.register(Event)
class EventAdmin(IndexedAdmin):
    list_display = ("created_at", "action", "actor", "player", "about", "why")
    fields = ("created_at", "action", "actor", "player", "subject", "reason", "before", "after")
    list_filter = ("created_at",)
    list_select_related = ("player",)
    lookups = ("player", *BY_TIME)
    search_help_text = "Username, round id, reference or table"

    def get_ordering(self, request: HttpRequest) -> Any:
        return newest_first(request)

    def matching(self, text: str) -> Q:
        return Q(subject__in=[text, str(as_id(text) or text)]) | Q(player__in=accounts.named(text))

    def about(self, event: Event) -> str:
        return Truncator(event.subject).chars(20)

    @admin.display(description="reason or change")
    def why(self, event: Event) -> str:
        change = json.dumps(event.after, ensure_ascii=False) if event.after else ""
        return Truncator(event.reason or change).chars(60)
