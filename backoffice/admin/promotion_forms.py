"""The forms with which staff grant free bets: to one player, or to a list."""

from collections.abc import Sequence
from datetime import UTC, datetime, time, timedelta
from functools import cached_property
from typing import Any
from uuid import UUID, uuid4, uuid5

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from unfold.widgets import TEXTAREA_CLASSES

from backoffice import promotions
from backoffice.admin.decisions import show_outcome
from casino.admin import narrowing
from casino.admin.forms import ChoiceCheckboxesField
from casino.admin.rendering import url_of
from casino.admin.row_actions import RowAction
from casino.api.times import FOREVER
from casino.operators.models import Operator
from casino.players import accounts
from casino.players.models import Player
from casino.refusals import Conflict, Refusal
from free_bets import id_lists, terms
from free_bets.models import MAX_COUNT, Promotion
from free_bets.promotions import grant_next, in_batches, sort_out
from games.models import Table
from spreadsheets.faults import quoted
from wallets.forms import AmountField, CurrencyField, own_currency, read_amount
from wallets.money import MAX_AMOUNT

FIELDS = ("reference", "currency", "amount", "count", "expires_at")
NAMED = 10  # Of the players who are left out for one cause.
AT_OPERATOR = (
    "Each player's total goes to the operator's wallet, as an issue that the operator did not "
    "make. Be sure that its wallet takes those."
)


class PromotionForm(RowAction):
    slug, title, permission = "free-bets", "Grant free bets", "free_bets.add_promotion"
    explanation = "The house stakes each round, and the player keeps what it wins, as cash."
    safe_to_repeat = True

    key = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)
    shown = forms.IntegerField(required=False, widget=forms.HiddenInput)  # The cost.
    reference = forms.CharField(
        label="Name", max_length=128, help_text="Nobody gets a promotion of one name twice."
    )
    currency = CurrencyField()
    amount = AmountField(help_text="Of each bet.")
    count = forms.IntegerField(min_value=1, max_value=MAX_COUNT, help_text="For each player.")
    expires_at = forms.DateField(
        label="Last day",
        widget=forms.DateInput({"type": "date"}),
        help_text="They can be played until it ends, in UTC.",
    )
    tables = ChoiceCheckboxesField(help_text="These share the count.")

    def __init__(self, request: HttpRequest, row: Any) -> None:
        super().__init__(request, row)
        field: Any = self.fields["tables"]
        field.choices = {it.slug: it.display_name for it in Table.objects.order_by("id")}

    def addressed_to(self) -> object:
        raise NotImplementedError

    def recipients(self) -> tuple[Operator, Sequence[Player], Sequence[str]]:
        """The operator, its players, and the ids that name none."""
        raise NotImplementedError

    def clean_reference(self) -> str:
        if not self.cleaned_data["reference"].isprintable():
            raise forms.ValidationError("Invisible characters are not allowed.")
        return str(self.cleaned_data["reference"])

    def clean_expires_at(self) -> datetime:
        day = min(self.cleaned_data["expires_at"], FOREVER.date())
        return datetime.combine(day, time(), UTC) + timedelta(days=1)

    def clean(self) -> None:
        read_amount(self, "amount", self.cleaned_data.get("currency"))
        if self.errors or self.earlier:
            return
        try:
            self.draft, self.left_out = self._draft()
        except Refusal as refusal:
            self.add_error(refusal.attr if refusal.attr in self.fields else None, refusal.detail)

    @cached_property
    def promotion_id(self) -> UUID:
        """The same for a form that is sent twice, but not for one that is changed after Back."""
        asked = [self.cleaned_data[it] for it in (*FIELDS, "tables")], self.addressed_to()
        return uuid5(self.cleaned_data["key"], repr(asked))

    @cached_property
    def earlier(self) -> Promotion | None:
        """What this form made, if it has been sent before."""
        return Promotion.objects.filter(id=self.promotion_id).first()

    def question(self) -> str | None:
        if self.earlier:
            return None
        draft = self.draft
        self.data = self.request.POST.copy()
        self.data["shown"] = str(draft.max_cost)
        lines = [
            f"{draft}, at {', '.join(draft.tables)}, until {draft.expires_at:%Y-%m-%d %H:%M} UTC.",
            f"The most that it could cost is {draft.currency.format_with_code(draft.max_cost)}.",
            *self.left_out,
        ]
        lines += [AT_OPERATOR] * (draft.operator.seamless and not draft.currency.play_money)
        lines += ["Another member of staff must approve it."] * promotions.needs_approval(draft)
        return "\n".join(lines)

    def do(self) -> HttpResponse:
        if not (promotion := self.earlier):
            if self.draft.max_cost > (self.cleaned_data["shown"] or MAX_AMOUNT):
                raise Conflict("out_of_date", "It could cost more by now. Look at it again.")
            promotion = promotions.submit(self.draft, reason=self.cleaned_data["reason"])
            grant_next(promotion.id)  # A short list need not wait for the job.
        show_outcome(self.request, promotion)
        return redirect(url_of(promotion))

    def _draft(self) -> tuple[Promotion, list[str]]:
        """The promotion, and lines that say who is left out of it."""
        cleaned, (operator, players, unknown) = self.cleaned_data, self.recipients()
        draft = Promotion(
            id=self.promotion_id,
            operator=operator,
            asked_by=self.member,
            tables=sorted(set(cleaned["tables"])),
            **{name: cleaned[name] for name in FIELDS},
        )
        tables = terms.tables_of(draft)
        terms.require_playable(draft, tables, timezone.now())
        promotions.require_same_terms(draft)

        causes = sort_out(draft, players)
        draft.players = [str(it.id) for it in causes.pop(None, [])]
        draft.size = len(draft.players)
        draft.max_cost = draft.size * terms.max_cost(draft, tables)
        left_out = [_left_out("No such player", unknown)] * bool(unknown)
        for cause, some in causes.items():
            left_out.append(_left_out(cause, [it.external_id or it.username for it in some]))
        if not draft.size:
            raise forms.ValidationError(["Nobody would get these.", *left_out])
        if draft.max_cost > MAX_AMOUNT:
            raise forms.ValidationError("So many could cost more than a balance holds.")
        return draft, left_out


def _left_out(cause: str | None, names: Sequence[str]) -> str:
    more = f" and {len(names) - NAMED:,} more" * (len(names) > NAMED)
    return f"Left out. {cause}: {', '.join(map(quoted, names[:NAMED]))}{more}."


class GrantToPlayer(PromotionForm):
    def __init__(self, request: HttpRequest, row: Player) -> None:
        super().__init__(request, row)
        self.initial = {"currency": own_currency(row.id), "reference": f"staff-{uuid4().hex[:8]}"}

    def addressed_to(self) -> object:
        return self.row.id

    def recipients(self) -> tuple[Operator, Sequence[Player], Sequence[str]]:
        return self.row.operator, [self.row], []


class GrantToList(PromotionForm):
    operator = forms.ModelChoiceField[Operator](None)
    ids = forms.CharField(
        label="External ids",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6, "class": " ".join(TEXTAREA_CLASSES)}),
        help_text=f"One on each line, up to {id_lists.MAX_IDS:,}.",
    )
    file = forms.FileField(
        label="Or a file",
        required=False,
        help_text="CSV or .xlsx. If it has several columns, head this one external_id.",
    )
    field_order = ("operator", "ids", "file")

    def __init__(self, request: HttpRequest, row: str) -> None:
        super().__init__(request, row)
        field: Any = self.fields["operator"]
        field.queryset = operators = Operator.objects.all()
        field.initial = operators[0] if len(operators) == 1 else narrowing.chosen(request)

    def clean(self) -> None:
        pasted, file = self.cleaned_data.get("ids", ""), self.cleaned_data.get("file")
        if bool(pasted.strip()) == bool(file) and not self.errors.keys() & {"ids", "file"}:
            self.add_error("ids", "Either paste the ids, or choose a file.")
        else:
            try:
                self.listed = id_lists.read(file.read() if file else f"{pasted}\n".encode())
            except ValueError as fault:
                self.add_error("file" if file else "ids", str(fault))
        super().clean()

    def addressed_to(self) -> object:
        return self.cleaned_data["operator"].slug, self.listed

    def recipients(self) -> tuple[Operator, Sequence[Player], Sequence[str]]:
        operator, found = self.cleaned_data["operator"], dict[str, Player]()
        for batch in in_batches(self.listed):
            found |= accounts.with_external_ids(operator.slug, batch)
        return operator, list(found.values()), [it for it in self.listed if it not in found]

    def question(self) -> str | None:
        if question := super().question():  # A browser does not send a file a second time.
            self.data["ids"] = id_lists.as_text(self.listed)  # type: ignore[index]
        return question
