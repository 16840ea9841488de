"""A player's page, and what staff can do from it."""

from datetime import timedelta
from typing import Any, ClassVar

from django import forms
from django.contrib import admin, messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils import timezone

from backoffice import erasure, player_export, reversals, search
from backoffice.admin.money import Adjust, Deposit, Withdraw
from backoffice.admin.promotion_forms import GrantToPlayer
from backoffice.models import MoneyRequest
from casino.admin.pages import IndexedAdmin
from casino.admin.rendering import render_secret, url_of
from casino.admin.row_actions import RowAction
from casino.api.times import FOREVER
from casino.event_log import events
from casino.operators.models import HOUSE
from casino.players import accounts, attempts, passwords, tokens
from casino.players.models import Player
from free_bets.models import Grant
from play import exclusions
from seamless import finding
from seamless.models import Transfer
from wallets import limits, lookup
from wallets.forms import AmountField, CurrencyField, own_currency, read_amount
from wallets.models import Limit

RECENT = 10


class PlayerAction(RowAction):
    permission = "players.change_player"


class SetPlayerFields(PlayerAction):
    change: ClassVar[dict[str, Any]]

    @classmethod
    def applies_to(cls, row: Player) -> bool:
        return any(getattr(row, name) != value for name, value in cls.change.items())

    def do(self) -> str:
        player = accounts.amend(self.row.id, **self.change, **self.who_and_why)
        return f"{player} is {player.status}, and {'a' if player.vip else 'not a'} VIP."


class Block(SetPlayerFields):
    slug, title, change = "block", "Block", {"status": "blocked"}
    explanation = "Stops deals and deposits. They can still finish a round and be paid out."


class Unblock(SetPlayerFields):
    slug, title, change = "unblock", "Unblock", {"status": "active"}


class MakeVIP(SetPlayerFields):
    slug, title, change = "make-vip", "Make VIP", {"vip": True}


class EndVIP(SetPlayerFields):
    slug, title, change = "end-vip", "End VIP", {"vip": False}


class SetLimit(PlayerAction):
    slug, title = "limit", "Set limit"
    explanation = (
        "The house's limit, at once. The player's own stands beside it: the stricter wins."
    )

    currency = CurrencyField()
    kind = forms.ChoiceField(choices=Limit.Kind.choices)
    period = forms.ChoiceField(choices=Limit.Period.choices)
    amount = AmountField(required=False, help_text="Leave it empty to lift the house's limit.")

    def __init__(self, request: HttpRequest, row: Player) -> None:
        super().__init__(request, row)
        self.initial["currency"] = own_currency(row.id)

    def clean(self) -> None:
        read_amount(self, "amount", self.cleaned_data.get("currency"))

    def do(self) -> str | HttpResponse:
        cleaned = self.cleaned_data
        changed = limits.set_limit(self.row.id, **cleaned, by=self.member.actor)
        currency, amount = cleaned["currency"], cleaned["amount"]
        limit = f"{currency} {cleaned['kind']} limit per {cleaned['period']} for {self.row}"
        if changed:
            most = currency.format_with_code(amount) if amount else "lifted"
            return f"The house's {limit} is {most}."
        if amount:
            fact = f"The house's {limit} is {currency.format_with_code(amount)} already."
        else:
            fact = f"The house has no {limit}, so there is none to lift."
        messages.warning(self.request, f"{fact} Nothing has changed.")
        return redirect(url_of(self.row))


class Exclude(PlayerAction):
    slug, title = "exclude", "Exclude"
    explanation = "Self-exclusion at the player's wish. It stops deals, deposits and free bets."

    days = forms.IntegerField(required=False, min_value=1, max_value=36500)
    indefinitely = forms.BooleanField(required=False)

    def clean(self) -> None:
        cleaned = self.cleaned_data
        if "days" in cleaned and bool(cleaned["days"]) == cleaned["indefinitely"]:
            raise forms.ValidationError("Give either a number of days, or tick Indefinitely.")

    def question(self) -> str:
        days = self.cleaned_data["days"]
        length = f"for {days} day{'s' * (days > 1)}" if days else "for ever"
        return f"Exclude {self.row} {length}. Nobody can shorten this."

    def do(self) -> str:
        days = self.cleaned_data["days"]
        asked = timezone.now() + timedelta(days=days) if days else FOREVER
        player = exclusions.exclude(self.row.id, asked, **self.who_and_why)
        # An exclusion that ends later is kept, so this may not be the length that was typed.
        until = player.excluded_until
        length = "indefinitely" if until == FOREVER else f"until {until:%Y-%m-%d %H:%M} UTC"
        return f"{self.row} is excluded {length}."


class SignOut(PlayerAction):
    slug, title = "sign-out", "Sign out everywhere"

    def do(self) -> str:
        tokens.revoke_all(self.row.id, **self.who_and_why)
        return f"{self.row} is signed out everywhere."


class PasswordAction(PlayerAction):
    """Only the house's players have passwords."""

    @classmethod
    def applies_to(cls, row: Player) -> bool:
        return row.operator_id == HOUSE

    def clean(self) -> None:
        # A lockout goes by name alone, so lifting it would lift that of a namesake at the house.
        if not self.applies_to(self.row):
            raise forms.ValidationError("This player signs in through the operator.")


class Unlock(PasswordAction):
    slug, title = "unlock", "Lift lockout"
    explanation = "Forgets their failed sign-ins."

    def do(self) -> str:
        attempts.PLAYER_SIGN_IN.reset(self.row.username_key)
        events.record("player_unlocked", player_id=self.row.id, **self.who_and_why)
        return f"{self.row} can try to sign in again."


class ResetPassword(PasswordAction):
    slug, title = "reset-password", "Reset password"
    explanation = "Makes a code with which they choose a new password. Be sure who is asking."
    if_sent_again = "Its code still works. If you did not copy it, reset the password again."

    def do(self) -> HttpResponse:
        code = passwords.allow_reset(self.row.id, **self.who_and_why)
        use = (
            f"It is good once, until {code.expires_at:%H:%M} UTC. Tell the player to press “Forgot "
            "password?” on the sign-in page, and to enter it there with a new password."
        )
        return render_secret(
            self.request, f"Reset code: {self.row}", code.token, use, url_of(self.row)
        )


class Export(PlayerAction):
    slug, title, safe_to_repeat = "export", "Download their data", True
    explanation = (
        "One JSON file with all that is kept of them, and no secret. It has staff's reasons, so "
        "read those before you pass it on."
    )

    def do(self) -> HttpResponseBase:
        return player_export.download(self.row.id, **self.who_and_why)


class Erase(PlayerAction):
    slug, title, permission = "erase", "Erase", "players.erase_player"
    explanation = (
        "Their name, external id and all text about them go for good. The books stay, and any "
        "exclusion, block and limits pass to a new player with the same external id."
    )

    def question(self) -> str:
        return f"Erase {self.row}? This cannot be undone."

    def do(self) -> str:
        erasure.erase_player(self.row.id, **self.who_and_why)
        return "The player is erased."


@admin.register(Player)
class PlayerAdmin(IndexedAdmin):
    secret_fields = ("password",)
    list_display = ("username", "external_id", "status_text", "vip", "created_at")
    list_filter = ("test",)
    lookups = ("test__exact",)
    search_help_text = search.HELP
    change_form_template = "backoffice/player.html"
    row_actions = (
        *(Deposit, Withdraw, Adjust, GrantToPlayer, SetLimit, Exclude, Block, Unblock),
        *(MakeVIP, EndVIP, SignOut, Unlock, ResetPassword, Export, Erase),
    )

    @admin.display(description="status")
    def status_text(self, player: Player) -> str:
        status = "Erased" if player.erased_at else player.get_status_display()
        return f"{status}, test player" if player.test else status

    def matching(self, text: str) -> Q:
        return search.by_name(text) | Q(pk__in=search.find(text).player_ids)

    def details(self, request: HttpRequest, row: Player) -> dict[str, Any]:
        now = timezone.now()
        wallets = lookup.all_wallets(row.id).order_by("currency__play_money", "id")
        waiting = MoneyRequest.objects.filter(player=row, status=MoneyRequest.Status.WAITING)
        transfers = Transfer.objects.filter(finding.having(player=row))
        # A void can still give an erased player money, which must then be paid out.
        payable = {"row_actions": [it for it in (Withdraw, Export) if it.offered(request, row)]}
        return (payable if row.erased_at else {}) | {
            "status_text": self.status_text(row),
            "excluded": row.is_excluded(now),
            "for_ever": row.excluded_until == FOREVER,
            "wallets": [
                (it, reversals.with_notes(it.entries.order_by("-number"))[:RECENT])
                for it in wallets
            ],
            "limits": [
                (limit, limit.in_force(now), limit.is_pending(now))
                for limit in limits.of_player(row.id, now).order_by("id")
            ],
            "rounds": row.rounds.order_by("-id").prefetch_related(
                "table", "currency", "void", "bets"
            )[:RECENT],
            "grants": Grant.objects.filter(player=row).order_by("-id")[:RECENT],
            "transfers": transfers.order_by("-id").prefetch_related("currency")[:RECENT],
            "unsettled": Transfer.objects.filter(
                finding.having(player=row, settled_at=None)
            ).count(),
            "events": row.events.order_by("-id")[:RECENT],
            "waiting": waiting.select_related("player", "currency"),
        }
