"""The parameters of the reports, which the API and the admin share."""

from datetime import tzinfo
from typing import Any

from django.db.models import Q, QuerySet
from rest_framework.exceptions import ValidationError

from casino.api.fields import Input, Name, OneOf, Text
from casino.api.paging import PageQuery
from casino.api.times import EXAMPLE, FOREVER, moment, period, zone_named
from casino.event_log.actions import ACTIONS
from casino.operators import isolation
from casino.players import accounts
from casino.players.models import Player
from casino.refusals import Invalid
from casino.staff import permissions
from casino.staff.models import Staff
from wallets.models import Currency
from wallets.totals import TestPlayers

Params = dict[str, Any]  # A validated query.


def bad_cursor() -> Invalid:
    return Invalid("invalid", "Follow the `next` link of a page.", "cursor")


class Query(Input):
    time_zone = Name(default="utc", help_text="Such as Europe/London. UTC by default.")
    currency = Name(required=False, help_text="All by default.")
    test_players = OneOf(
        TestPlayers.values,
        default=TestPlayers.INCLUDE.value,
        help_text="Whether test players are counted. They are by default.",
    )
    format = OneOf(["json", "csv"], required=False, help_text="CSV has every row, unpaged.")

    def known_staff(self) -> QuerySet[Staff]:
        return permissions.known_staff(isolation.current(), self.context.get("visible_events", Q()))

    def validate_time_zone(self, name: str) -> tzinfo:
        return zone_named(name)

    def validate_currency(self, code: str) -> Currency:
        return Currency.named(code)

    def validate_test_players(self, choice: str) -> TestPlayers:
        return TestPlayers(choice)

    def validate_player(self, text: str) -> Player:
        players = accounts.named(text)
        if len(players) != 1:
            detail = (
                "Several players go by this. Give the id." if players else "No player goes by this."
            )
            raise ValidationError(detail, "does_not_exist")
        return players[0]


class MomentQuery(Query):
    at = Text(required=False, max_length=40, help_text=f"Just before {EXAMPLE}. Now by default.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        at = moment(attrs["at"], attrs["time_zone"], "at") if "at" in attrs else FOREVER
        return attrs | {"at": at}


class RangeQuery(Query):
    def get_fields(self) -> dict[str, Any]:
        return {  # `from` is a keyword.
            "from": Text(required=False, max_length=40, help_text=f"Included: {EXAMPLE}."),
            "to": Text(required=False, max_length=40, help_text="Not included."),
        } | super().get_fields()

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return attrs | period(attrs)


class PagedRangeQuery(RangeQuery, PageQuery):
    pass


class StatementQuery(RangeQuery, PageQuery):
    player = Text(max_length=150, help_text="An id, a username or an external id.")
    currency = Name()
    test_players = None  # type: ignore[assignment]


class EventQuery(RangeQuery, PageQuery):
    currency = test_players = None  # type: ignore[assignment]
    player = Text(required=False, max_length=150, help_text="An id, a username or an external id.")
    staff = Text(required=False, max_length=150, help_text="The username of who did it.")
    # Any name is accepted, since a stored log may hold actions that this list lacks.
    action = Name(
        required=False,
        help_text="The casino records these:\n\n"
        + "\n".join(f"- `{action}`: {meaning}." for action, meaning in ACTIONS.items()),
    )

    def validate_staff(self, name: str) -> str:
        if not self.known_staff().filter(username=name).exists():
            raise ValidationError("No member of staff has this username.", "does_not_exist")
        return name
