"""Transfers with their calls, what staff can do about one that is owed, and the wallets."""

from datetime import datetime
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import formats

from casino.admin.pages import BY_TIME, IndexedAdmin, ReadOnlyAdmin, newest_first
from casino.admin.row_actions import RowAction
from casino.event_log.models import Event
from casino.outbound.addresses import origin_of
from casino.players import accounts
from games.models import Round
from seamless import finding, staff_actions
from seamless.models import OF_GRANTS, OWING, Kind, Launch, OperatorWallet, State, Transfer
from seamless.protocol import Outcome
from wallets.models import Currency, Entry


class TransferAction(RowAction):
    permission = "seamless.change_transfer"

    @classmethod
    def applies_to(cls, row: Transfer) -> bool:
        return row.state in OWING


class Resend(TransferAction):
    slug, title = "resend", "Resend"
    explanation = "Sends it again with the same id, so the wallet cannot take it twice."

    @classmethod
    def applies_to(cls, row: Transfer) -> bool:
        return super().applies_to(row) and row.kind != Kind.CORRECTION

    def do(self) -> str:
        staff_actions.resend(self.row.id, **self.who_and_why)
        if _held_up_by(self.row):
            return "It will be sent once the round's earlier transfers are settled."
        return "It will be sent within seconds. Open this page again for the answer."


class Settle(TransferAction):
    slug, title = "settle", "Settle by hand"
    explanation = (
        "Says that the operator has made it good in some other way. It moves no money. Ask the "
        "operator first whether its wallet has this id: a call with no answer may have arrived."
    )

    def question(self) -> str:
        amount = self.row.currency.format_with_code(abs(self.row.amount))
        if self.row.amount > 0:
            done = f"has given {self.row.player} the {amount} that was due"
        elif self.row.amount < 0:
            done = f"has taken back from {self.row.player} the {amount} that was due"
        else:
            done = f"has closed the {'round' if self.row.kind == Kind.FINISH else 'issue'}"
        return f"The operator {done}, and this is never sent again. It cannot be undone."

    def do(self) -> str:
        staff_actions.settle(self.row.id, **self.who_and_why)
        return "The transfer is settled by hand."


def _held_up_by(transfer: Transfer) -> Transfer | None:
    """The earlier transfer that must be settled first. A round's transfers are sent in order."""
    return finding.of_round(transfer.round).filter(id__lt=transfer.id, state__in=OWING).first()


class StateFilter(admin.SimpleListFilter):
    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("unsettled", "Unsettled"), *State.choices]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Transfer]) -> QuerySet[Transfer]:
        state = self.value()
        if state == "unsettled":
            return queryset.filter(finding.unsettled())
        return queryset.filter(finding.in_state(state)) if state else queryset


@admin.register(Transfer)
class TransferAdmin(IndexedAdmin):
    list_display = (
        *("created_at", "player", "external_id", "kind", "to_the_player", "state", "tries"),
        *("id_provider", "id_operator"),
    )
    list_filter = (StateFilter, "kind", "created_at")
    list_select_related = ()
    lookups = ("player", "operator", "state", "kind__exact", *BY_TIME)
    search_help_text = "Our id, round id, username or external id"
    change_form_template = "seamless/transfer.html"
    row_actions = (Resend, Settle)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Transfer]:
        return Transfer.objects.prefetch_related("player", "currency")

    def get_ordering(self, request: HttpRequest) -> tuple[str, ...]:
        return newest_first(request)

    def matching(self, text: str) -> Q:
        if players := accounts.named(text):
            return finding.having(player__in=players)
        return finding.by_id(text)

    def details(self, request: HttpRequest, row: Transfer) -> dict[str, Any]:
        ours = str(row.id_provider)
        of_round = list(finding.of_round(row.round))
        return {
            "calls": [it | {"at": datetime.fromisoformat(it["at"])} for it in row.calls],
            "arrived_late": row.state == State.SETTLED_BY_HAND
            and any(it["outcome"] == Outcome.DONE for it in row.calls),
            "is_of_grant": row.kind in OF_GRANTS,
            "was_dealt": Round.objects.filter(id=row.round).exists(),
            "transfers": of_round,
            "undone": next(
                (it for it in of_round if it.id_provider == row.original_id_provider), None
            ),
            "held_up_by": _held_up_by(row) if row.state in OWING else None,
            "entry": Entry.objects.filter(reference=ours, reference_owner=row.operator_id).first(),
            "events": Event.objects.filter(subject=ours, action__startswith="transfer_").order_by(
                "id"
            ),
        }

    def external_id(self, row: Transfer) -> str | None:
        return row.player.external_id

    def to_the_player(self, row: Transfer) -> str:
        currency: Currency = row.currency
        return currency.format_with_code(row.amount)


@admin.register(OperatorWallet)
class OperatorWalletAdmin(ReadOnlyAdmin):
    secret_fields = ("url", "secret", "old_secret")  # The URL's path may hold a token.
    list_display = fields = readonly_fields = ("origin", "operator", "overlap")

    def origin(self, wallet: OperatorWallet) -> str:
        return origin_of(wallet.url)

    @admin.display(description="old secret holds until")
    def overlap(self, wallet: OperatorWallet) -> str:
        return str(formats.localize(wallet.old_secret_until)) if wallet.overlaps() else "-"


@admin.register(Launch)
class LaunchAdmin(ReadOnlyAdmin):
    secret_fields = ("path", "demo")  # A return URL may hold a token.
    list_display = ("digest", "operator", "expires_at")
