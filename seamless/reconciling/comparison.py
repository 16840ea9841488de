"""Compares each row of an operator's file with our transfer, and finds transfers that it lacks."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple
from uuid import UUID

from django.db import reset_queries
from django.db.models import Q

from casino.ids import as_id
from casino.players.external_ids import canonical
from seamless import books, periods
from seamless.models import UNSETTLED, Kind, State, Transfer
from seamless.reconciling.operator_file import BATCH, UNDONE, FileRow, OperatorFile
from spreadsheets.cell_text import MANGLED
from spreadsheets.faults import quoted

TRANSFER = (
    *("id_provider", "original_id_provider", "id_operator", "operator", "player__external_id"),
    *("currency", "round", "round_operator", "kind", "amount", "state", "created_at", "settled_at"),
)


class Verdict(StrEnum):
    MISSING = "missing"
    EXTRA = "extra"
    DIFFERENT = "different"
    DUPLICATED = "duplicated"
    NOTE = "note"  # The books agree, but something is left to do or to look at.


class Remark(NamedTuple):
    verdict: Verdict
    text: str


class Comparison:
    def __init__(self, file: OperatorFile, *, names_others: bool) -> None:
        """Without `names_others`, nothing that is said tells of another operator."""
        self.file, self.operator, self.names_others = file, file.operator, names_others
        self.progress = file.sheet.progress

    @property
    def start(self) -> datetime:
        return self.file.period.start

    @property
    def end(self) -> datetime:
        return self.file.period.end

    def remarks(self) -> Iterator[Remark]:
        """Call it once the file has been read."""
        for number, batch in enumerate(self.file.batches()):
            self.progress("comparing", number * BATCH, self.file.count)
            ours = _transfers([id for it in batch if (id := as_id(it.id_provider))])
            firsts = self.file.first_rows([it.id_provider for it in batch])
            for listed in batch:
                first, transfer = firsts[listed.id_provider], ours.get(listed.id_provider)
                for verdict, text in self._compare_row(listed, first, transfer):
                    yield Remark(verdict, f"Row {listed.row}, {text}")
        if self.file.period.is_known:
            for transfer in self._unlisted():
                for verdict, text in self._explain_absence(transfer):
                    yield Remark(verdict, f"{self._name(transfer)}: {text}")

    def leaves_days_out(self) -> bool:
        """Whether the file lacks a confirmed transfer outside the period that we inferred."""
        period, beyond = self.file.period, Q()
        if not period.asked_start:
            beyond |= Q(created_at__lt=self.start)
        if not period.asked_end:
            beyond |= Q(settled_at__gte=self.end)
        if not beyond:
            return False
        done = Transfer.objects.filter(beyond, operator=self.operator, state=State.DONE)
        rows = done.exclude(amount=0).order_by("id").values_list("id", "id_provider")
        last = 0
        while batch := dict(rows.filter(id__gt=last)[:BATCH]):
            self.progress("searching", 0, None)
            if len(self.file.first_rows(batch.values())) < len(batch):
                return True
            last = max(batch)
        return False

    def _unlisted(self) -> Iterator[Any]:
        for number, batch in enumerate(periods.ids_of(self.operator, self.start, self.end, BATCH)):
            self.progress("searching", number * BATCH, None)
            listed = self.file.first_rows(batch)
            yield from _transfers([it for it in batch if str(it) not in listed]).values()

    def _compare_row(self, listed: FileRow, first: FileRow, ours: Any) -> Iterator[Remark]:
        if listed != first:
            yield Remark(Verdict.DUPLICATED, f"{_name_of(listed)}: row {first.row} has its id too.")
        elif ours is None or (ours.operator != self.operator and not self.names_others):
            yield Remark(Verdict.EXTRA, f"{_name_of(listed)}: we have no such transaction.")
        elif ours.operator != self.operator:
            yield Remark(Verdict.EXTRA, f"{_name_of(listed)}: it is {ours.operator}'s.")
        elif problems := [
            *_detail_differences(listed, ours),
            *self._amount_differences(listed, ours),
        ]:
            yield Remark(Verdict.DIFFERENT, f"{self._name(ours)}: {'; '.join(problems)}.")
        elif problem := self._sign_difference(listed, ours):
            yield Remark(Verdict.DIFFERENT, f"{self._name(ours)}: {problem}")
        elif UNDONE.fullmatch(listed.status.lower()) and _is_in_force(ours):
            problem = f"the file has status {quoted(listed.status)}, and we did not roll it back."
            yield Remark(Verdict.DIFFERENT, f"{self._name(ours)}: {problem}")
        elif note := self._note_on(listed, ours):
            yield Remark(Verdict.NOTE, f"{self._name(ours)}: {note}")

    def _amount_differences(self, listed: FileRow, ours: Any) -> Iterator[str]:
        if listed.currency not in ("", ours.currency):
            return
        amount, theirs = abs(ours.amount), f"the file has amount {quoted(listed.amount)}"
        if ours.kind == Kind.ROLLBACK:
            if listed.units is None:  # The protocol gives a rollback no amount.
                return
            original = _transfer(ours.original_id_provider)
            if self._reached_wallet(original):
                if listed.units < amount and original.kind == Kind.WIN:
                    short = self._format(ours, amount - listed.units)
                    yield f"{theirs}, so {short} of the win was not taken back"
                elif listed.units != amount:
                    yield theirs
            # What was made before the period may be in an earlier file.
            elif listed.units and (original.created_at >= self.start or listed.units != amount):
                yield f"{theirs}, and no {original.kind} {original.id_provider} to reverse"
        elif ours.state == State.REFUSED:
            if listed.units:
                yield f"{theirs}, but the wallet refused it and nothing was dealt for it"
        elif listed.units != amount and (listed.units or ours.state != State.ROLLED_BACK):
            yield theirs

    def _sign_difference(self, listed: FileRow, ours: Any) -> str | None:
        """A file may sign amounts from either side, or not at all, but it must be consistent."""
        if not listed.units or ours.state != State.DONE:
            return None
        theirs, minuses = f"the file has amount {quoted(listed.amount)}", self.file.minuses
        if listed.negative != (minuses[ours.kind, ours.amount > 0] > 0):
            return f"{theirs}, and the other sign for another such {ours.kind}."
        if listed.negative and ours.kind == Kind.WIN and minuses[Kind.BET, False] > 0:
            return f"{theirs}, with the sign that it gives to bets."
        return None

    def _note_on(self, listed: FileRow, ours: Any) -> str | None:
        if ours.state == State.SETTLED_BY_HAND:
            return "it was also settled by hand. Check that it was not made twice."
        if ours.state in UNSETTLED:
            return f"it has arrived, but is still {ours.state} here."
        if ours.state == State.ROLLED_BACK and listed.units:
            rollback = _transfer(books.rollback_id(ours.id_provider))
            is_listed = self.file.first_rows([rollback.id_provider])
            if not is_listed and rollback.created_at >= self.end:
                return f"its rollback {rollback.id_provider} should be in a later file."
        return None

    def _explain_absence(self, ours: Any) -> Iterator[Remark]:
        if not ours.amount or ours.state in (State.REFUSED, State.ROLLED_BACK):
            return  # It need not have reached the operator's books.
        original = ours.original_id_provider and _transfer(ours.original_id_provider)
        if original and not self._reached_wallet(original):
            return  # There was nothing to reverse.
        if ours.state == State.SETTLED_BY_HAND:
            yield Remark(Verdict.NOTE, "it is not in the file, and was settled by hand.")
        elif ours.state in UNSETTLED:
            yield Remark(Verdict.NOTE, f"it is not in the file, and is still {ours.state}.")
        elif ours.settled_at >= self.end:
            yield Remark(Verdict.NOTE, "it was confirmed after the period. See a later file.")
        elif original:
            stands = f"so {original.kind} {original.id_provider} still stands"
            yield Remark(Verdict.MISSING, f"the wallet confirmed it. It is not listed, {stands}.")
        else:
            yield Remark(Verdict.MISSING, "the wallet confirmed it, and it is not in the file.")

    def _reached_wallet(self, original: Any) -> bool:
        """Whether the wallet confirmed it, or else the file shows that it arrived."""
        if original.state == State.DONE:
            return True
        return any(it.units for it in self.file.first_rows([original.id_provider]).values())

    def _name(self, ours: Any) -> str:
        account = quoted(ours.player__external_id) if ours.player__external_id else "erased"
        facts = self._format(ours, abs(ours.amount)), f"account {account}"
        when = f"{ours.created_at:%Y-%m-%dT%H:%M:%SZ}"
        id = quoted(ours.round_operator) if ours.kind == Kind.FREE_BETS else ours.id_provider
        return f"{ours.kind} {id} ({', '.join(facts)}, {when})"

    def _format(self, ours: Any, units: int) -> str:
        return self.file.currencies[ours.currency].format_with_code(units)


def _transfers(ids: Collection[UUID]) -> dict[str, Any]:
    reset_queries()  # With CASINO_DEBUG on, Django would keep thousands of long statements.
    found = Transfer.objects.filter(id_provider__in=ids).order_by("id")
    return {str(it.id_provider): it for it in found.values_list(*TRANSFER, named=True)}


def _transfer(id: UUID) -> Any:
    return _transfers([id])[str(id)]


def _is_in_force(ours: Any) -> bool:
    is_play = ours.kind != Kind.ROLLBACK and ours.state == State.DONE
    return is_play and not _transfers([books.rollback_id(ours.id_provider)])


def _name_of(listed: FileRow) -> str:
    shown = ("amount", "currency", "account_id", "time")
    facts = ", ".join(f"{it} {quoted(text)}" for it in shown if (text := getattr(listed, it)))
    id = as_id(listed.id_provider) or quoted(listed.id_provider)
    return f"{listed.type} {id} ({facts})" if facts else f"{listed.type} {id}"


def _detail_differences(listed: FileRow, ours: Any) -> Iterator[str]:
    """A detail is compared only if both sides have it."""
    details = {
        "type": ours.kind,
        "currency": ours.currency,
        "account_id": ours.player__external_id,
        "id": ours.id_operator,
        "original_id_provider": ours.original_id_provider,
    }
    # The operator may list its own id for the round, which only its answer would have told us.
    if not _is_same(listed.round_id, ours.round_operator) and ours.state == State.DONE:
        details["round_id"] = ours.round
    for column, value in details.items():
        text = getattr(listed, column)
        if text and value and not _is_same(text, value):
            yield f"the file has {column} {quoted(text)}, and we have {quoted(str(value))}"
            if MANGLED.fullmatch(text) or text == str(value).lstrip("+0"):
                yield "a spreadsheet may have changed it, so export that column as text"


def _is_same(text: str, ours: str | UUID) -> bool:
    if isinstance(ours, UUID):
        return as_id(text) == ours
    return text == ours or _normalized(text) == _normalized(ours)


def _normalized(id: str) -> str:
    """An id in one form, however a program wrote its accents, its GUID or its whole number."""
    return re.sub(r"^(\d+)[.,]0{1,2}$", r"\1", unicodedata.normalize("NFC", canonical(id)))
