import json
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import pluralize
from django.utils.text import Truncator

from backoffice import erasure, search
from backoffice.admin.staff import SuperuserAction
from casino.admin.pages import BY_TIME, IndexedAdmin, newest_first
from casino.event_log import actions, events
from casino.event_log.models import Event
from casino.staff.permissions import known_staff, signed_in, visible_events


class StaffFilter(admin.SimpleListFilter):
    """Its choices come from the staff, because finding the log's actors would read all of it."""

    title, parameter_name = "member of staff", "staff"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        member = signed_in(request)
        known = known_staff(member.operator_id, visible_events(member))
        return list(known.values_list("username", "username"))

    def queryset(self, request: HttpRequest, queryset: QuerySet[Event]) -> QuerySet[Event]:
        name = self.value()
        return queryset.filter(actor=events.staff_named(name)) if name else queryset


class ActionFilter(admin.SimpleListFilter):
    title = parameter_name = "action"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return actions.choices()

    def queryset(self, request: HttpRequest, queryset: QuerySet[Event]) -> QuerySet[Event]:
        return queryset.filter(action=self.value()) if self.value() else queryset


class EraseText(SuperuserAction):
    slug, title = "erase", "Erase text"
    explanation = (
        "Removes this event's reason and address for good, with any copies of that reason. Who did "
        "what stays. The erasure is logged, so do not name the person in your own reason."
    )

    @classmethod
    def applies_to(cls, row: Event) -> bool:
        return bool(row.reason or row.address)

    def question(self) -> str:
        return f"Erase “{self.row.reason or self.row.address}”. It cannot be undone."

    def do(self) -> str:
        erased = erasure.erase_text(Event.objects.filter(pk=self.row.pk), **self.who_and_why)
        return f"The text is erased from {erased} event{pluralize(erased)}."


@admin.register(Event)
class EventAdmin(IndexedAdmin):
    list_display = ("created_at", "what", "actor", "player", "about", "why")
    fields = readonly_fields = (
        *("created_at", "action", "meaning", "actor", "player"),
        *("subject", "reason", "before", "after", "sealed"),
    )
    list_filter = ("created_at", StaffFilter, ActionFilter)
    list_select_related = ("player",)
    lookups = ("player", "staff", "action", *BY_TIME)
    search_help_text = "Username, round id, reference or table"
    row_actions = (EraseText,)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Event]:
        return Event.objects.filter(visible_events(signed_in(request)))

    def get_ordering(self, request: HttpRequest) -> Any:
        return newest_first(request)

    def matching(self, text: str) -> Q:
        return search.by_subject_or_player(text)

    @admin.display(description="action")
    def what(self, event: Event) -> str:
        return actions.in_words(event.action)

    def meaning(self, event: Event) -> str:
        return actions.ACTIONS.get(event.action, "-")

    def sealed(self, event: Event) -> str:
        if event.position is None:
            return "Not yet"
        erased = "" if event.salt else ". Its text has been erased"
        return f"At position {event.position}{erased}"

    def about(self, event: Event) -> str:
        return Truncator(event.subject).chars(20)

    @admin.display(description="reason or change")
    def why(self, event: Event) -> str:
        change = json.dumps(event.after, ensure_ascii=False) if event.after else ""
        return Truncator(event.reason or change).chars(60)
