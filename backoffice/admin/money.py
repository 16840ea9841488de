"""The forms with which staff move money, and the page where a second member approves."""

from typing import Any, ClassVar
from uuid import UUID, uuid4

from django import forms
from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from backoffice import approvals, search
from backoffice.admin.decisions import Decision, show_outcome
from backoffice.models import MoneyRequest
from casino.admin.pages import IndexedAdmin
from casino.admin.rendering import link_to, url_of
from casino.admin.row_actions import RowAction
from casino.event_log.models import Event
from casino.players.models import Player
from games.models import Round
from wallets import ledger
from wallets.admin import money
from wallets.chain import FREE_BETS
from wallets.forms import AmountField, CurrencyField, own_currency, read_amount
from wallets.models import Currency, Entry, Kind

Status = MoneyRequest.Status
AT_OPERATOR = "The operator holds this player's real money, so only its own wallet can move it."
BY_HAND = " If the operator has been sent the total, any change to it must be settled by hand."


def author_of(request: MoneyRequest) -> str:
    key = request.asked_by_key
    return f"the key {key} of {key.operator_id}" if key else str(request.asked_by)


def effect_of_void(round_id: UUID | str, currency: Currency) -> str:
    entries = list(Entry.objects.filter(round=round_id).select_related("wallet"))
    change = -sum(entry.amount for entry in entries)
    if any(entry.house_account == FREE_BETS for entry in entries):
        won = sum(entry.amount for entry in entries if entry.house_account == FREE_BETS)
        effect = (
            f"They get the free bet back, and lose the {currency.format_with_code(won)} it won."
        )
        return effect + BY_HAND * entries[0].wallet.clearing
    if not change:
        return "Their balance stays as it is."
    effect = f"{'rises' if change > 0 else 'falls'} by {currency.format_with_code(abs(change))}"
    if entries[0].wallet.clearing:
        return f"Their balance at the operator {effect}, once its wallet takes the rollbacks."
    return f"Their balance {effect}."


class MoneyAction(RowAction):
    kind: ClassVar[str]
    safe_to_repeat = True

    key = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)

    def request_fields(self) -> dict[str, Any]:
        """The request's player, currency, amount and subject."""
        raise NotImplementedError

    def draft(self) -> MoneyRequest:
        return MoneyRequest(
            key=self.cleaned_data["key"],
            kind=self.kind,
            reason=self.cleaned_data["reason"],
            asked_by=self.member,
            **self.request_fields(),
        )

    def question(self) -> str:
        draft = self.draft()
        waits = " Another member of staff must approve it." * approvals.needs_approval(draft)
        return f"{draft}.{waits}"

    def do(self) -> HttpResponse:
        show_outcome(self.request, approvals.submit(self.draft()))
        return redirect(url_of(self.row))


class Payment(MoneyAction):
    permission = "backoffice.pay"
    least: ClassVar[int | None] = 1

    currency = CurrencyField()
    amount = AmountField()
    reference = forms.CharField(
        required=False,
        max_length=128,
        help_text="The bank's or the provider's, if there is one. Each can be used once.",
    )

    def __init__(self, request: HttpRequest, row: Player) -> None:
        super().__init__(request, row)
        self.initial["currency"] = own_currency(row.id)
        if row.operator.seamless:
            self.initial["currency"] = None
            self.fields["currency"].help_text = "Play money only: the operator holds the rest."

    def clean(self) -> None:
        currency = self.cleaned_data.get("currency")
        if currency and ledger.is_held_by_operator(self.row, currency):
            self.add_error("currency", AT_OPERATOR)
        if read_amount(self, "amount", currency, least=self.least) == 0:
            self.add_error("amount", "Type an amount other than zero.")
        if not self.cleaned_data.get("reference", "").isprintable():
            self.add_error("reference", "Invisible characters are not allowed.")

    def request_fields(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        return {
            "player": self.row,
            "currency": cleaned["currency"],
            "amount": cleaned["amount"],
            "subject": cleaned["reference"] or f"staff-{cleaned['key'].hex}",
        }


class Deposit(Payment):
    slug, title, kind = "deposit", "Deposit", "deposit"
    explanation = "Money that the player has paid in. Their deposit limits apply."


class Withdraw(Payment):
    slug, title, kind = "withdraw", "Withdraw", "withdrawal"
    explanation = "Real money that is paid out to the player."

    currency = CurrencyField()
    currency.queryset = Currency.objects.filter(play_money=False).order_by("code")
    currency.error_messages["invalid_choice"] = "Only real money can be withdrawn."

    @classmethod
    def applies_to(cls, row: Player) -> bool:
        return not row.operator.seamless


class Adjust(Payment):
    slug, title, kind, permission = "adjust", "Adjust", "adjustment", "backoffice.adjust"
    explanation = "A correction or a gift. Type a minus sign to take money away: -5.00."
    least = None


class Reverse(MoneyAction):
    slug, title, kind, permission = "reverse", "Reverse", "reversal", "backoffice.pay"
    explanation = "Undoes the payment with a new entry: for a failed transfer, or a chargeback."

    @classmethod
    def applies_to(cls, row: Entry) -> bool:
        is_payment = row.kind in (Kind.DEPOSIT, Kind.WITHDRAWAL)
        return is_payment and not Entry.objects.filter(reverses=row).exists()

    def clean(self) -> None:
        if self.row.kind not in (Kind.DEPOSIT, Kind.WITHDRAWAL):
            raise forms.ValidationError("Only a deposit or a withdrawal can be reversed.")

    def request_fields(self) -> dict[str, Any]:
        return {
            "player": self.row.wallet.player,
            "currency": self.row.currency,
            "amount": -self.row.amount,
            "subject": self.row.reference,
        }


class VoidRound(MoneyAction):
    slug, title, kind, permission = "void", "Void", "void", "backoffice.void"
    explanation = "Every stake goes back and every payout is taken back. It cannot be undone."

    @classmethod
    def applies_to(cls, row: Round) -> bool:
        return bool(row.status != Round.Status.VOID)

    def request_fields(self) -> dict[str, Any]:
        return {
            "player": self.row.player,
            "currency": self.row.currency,
            "amount": approvals.size_of_void(self.row.id),
            "subject": str(self.row.id),
        }

    def question(self) -> str:
        return f"{super().question()} {effect_of_void(self.row.id, self.row.currency)}"


class MoneyDecision(Decision):
    @classmethod
    def allowed(cls, request: HttpRequest) -> bool:
        return any(request.user.has_perm(it.permission) for it in (Deposit, Adjust, VoidRound))

    def clean(self) -> None:
        if not self.member.has_perms(self.row.permissions):
            raise forms.ValidationError(
                f"Your roles do not let you decide on this {self.row.kind}."
            )

    def decide(self, reason: str) -> MoneyRequest:
        return approvals.decide(self.row, self.member, approve=self.approves, reason=reason)


class Approve(MoneyDecision):
    slug, title, approves = "approve", "Approve", True
    explanation = "The money moves at once."

    def question(self) -> str:
        asked = f"{self.row}, which {author_of(self.row)} asked for."
        # The round may have been played further since the request, so show the current effect.
        if self.row.kind == MoneyRequest.Kind.VOID:
            return f"{asked} {effect_of_void(self.row.subject, self.row.currency)}"
        return asked


class Decline(MoneyDecision):
    slug, title, approves = "decline", "Decline", False


@admin.register(MoneyRequest)
class MoneyRequestAdmin(IndexedAdmin):
    list_display = ("created_at", "kind", "player", money("amount"), "asker", "status")
    fields = readonly_fields = (
        *list_display,
        *("about", "reason", "decided_by", "decided_at", "their_reason", "refusal"),
    )
    list_filter = ("status",)
    list_select_related = ("player", "currency", "asked_by", "asked_by_key")
    lookups = ("status__exact",)
    search_help_text = "Username, external id, reference or round id"
    row_actions = (Approve, Decline)

    def matching(self, text: str) -> Q:
        return search.by_subject_or_player(text)

    def their_reason(self, request: MoneyRequest) -> str:
        """A decision's reason is kept only in the event log, so that erasing it leaves no copy."""
        if request.decided_by is None:
            return "-"
        decisions = Event.objects.filter(
            action="approval_declined" if request.status == Status.DECLINED else "approval_given",
            player=request.player_id,
            subject=request.subject,
            created_at__gte=request.decided_at,  # A reference may have had earlier requests.
        )
        decision = decisions.order_by("id").first()
        return decision.reason if decision else "-"

    @admin.display(description="asked by")
    def asker(self, request: MoneyRequest) -> str:
        return author_of(request)

    @admin.display(description="reference or round")
    def about(self, request: MoneyRequest) -> str:
        if request.kind != MoneyRequest.Kind.VOID:
            return request.subject
        return link_to(Round(id=request.subject))
