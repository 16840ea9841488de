"""The parameters of the reports, which the API and the admin share."""

from datetime import UTC, datetime, timedelta, tzinfo
from typing import Any
from uuid import UUID

from django.db.models import Max, Q, QuerySet
from django.utils import timezone
from rest_framework.exceptions import ValidationError
from rest_framework.fields import UUIDField

from backoffice import rates
from casino.api.fields import Input, Name, OneOf, Text
from casino.api.paging import PageQuery
from casino.api.times import EXAMPLE, FOREVER, moment, period, zone_named
from casino.database import standby
from casino.event_log.actions import ACTIONS
from casino.operators import isolation
from casino.players import accounts
from casino.players.models import Player
from casino.refusals import Conflict, Invalid
from casino.staff import permissions
from casino.staff.models import Staff
from games.engine import GAMES
from games.lookup import table_named
from seamless.reconciling.models import Reconciliation
from wallets.models import Currency, Entry
from wallets.totals import TestPlayers

Params = dict[str, Any]  # A validated query.
AS_OF = "~"  # In a cursor, it comes before what says which state the first page showed.


def bad_cursor() -> Invalid:
    return Invalid("invalid", "Follow the `next` link of a page.", "cursor")


class Query(Input):
    operator = Name(
        required=False,
        help_text="An operator's slug, or `all`. It needs a key of house with the scope `brands`.",
    )
    time_zone = Name(default="utc", help_text="Such as Europe/London. UTC by default.")
    currency = Name(required=False, help_text="All by default.")
    test_players = OneOf(
        TestPlayers.values,
        default=TestPlayers.INCLUDE.value,
        help_text="Whether test players are counted. They are by default.",
    )
    base = Name(
        required=False,
        help_text="Also give the amounts in this currency, at my rates of each UTC day.",
    )
    format = OneOf(["json", "csv"], required=False, help_text="CSV has every row, unpaged.")

    def known_staff(self) -> QuerySet[Staff]:
        return permissions.known_staff(isolation.current(), self.context.get("visible_events", Q()))

    def validate_time_zone(self, name: str) -> tzinfo:
        return zone_named(name)

    def validate_currency(self, code: str) -> Currency:
        return Currency.named(code)

    def validate_base(self, code: str) -> str:
        return rates.base_code(code)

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


class PlayersQuery(PagedRangeQuery):
    game = OneOf(list(GAMES), required=False, help_text="All by default.")
    table = Name(required=False, help_text="All by default.")
    cursor = Text(required=False, max_length=128, help_text="Comes with the `next` link.")

    def validate_table(self, slug: str) -> str:
        return table_named(slug).slug

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """The first page fixes the moment at which the books are read, and its cursor keeps it."""
        cursor, _, as_of = attrs.get("cursor", "").partition(AS_OF)
        fixed = moment(as_of, UTC, "cursor") if as_of else _after_every_entry()
        return super().validate(attrs) | {"cursor": cursor, "as_of": fixed}


@isolation.unconfined()
@standby.reading()
def _after_every_entry() -> datetime:
    """A clock may have been set back, or another node's may be ahead."""
    now = timezone.now()
    newest: datetime = Entry.objects.aggregate(at=Max("created_at", default=now))["at"]
    return max(now, newest) + timedelta.resolution


class StatementQuery(RangeQuery, PageQuery):
    player = Text(max_length=150, help_text="An id, a username or an external id.")
    currency = Name()
    test_players = None  # type: ignore[assignment]


class EventQuery(RangeQuery, PageQuery):
    base = currency = test_players = None  # type: ignore[assignment]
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


class DifferenceQuery(Query, PageQuery):
    base = currency = test_players = None  # type: ignore[assignment]
    reconciliation = UUIDField()

    def validate_reconciliation(self, id: UUID) -> Reconciliation:
        if upload := Reconciliation.objects.filter(id=id).first():
            return upload
        raise ValidationError("There is no such reconciliation.", "does_not_exist")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        cursor, _, run = attrs.get("cursor", "0").partition(AS_OF)
        latest = str(attrs["reconciliation"].run)
        if not cursor.isdecimal() or len(cursor) > 18:
            raise bad_cursor()
        if run not in ("", latest):
            detail = "The file has been compared again. Begin at the first page."
            raise Conflict("cursor_expired", detail, "cursor")
        return attrs | {"cursor": cursor, "as_of": latest}
