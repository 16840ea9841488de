"""What an auditor kept outside the database: checkpoints of either kind, and tree heads."""

from collections.abc import Sequence
from typing import Any

from django.core.management import CommandError

from audit.checks.keys import FOREIGN_KEY, TrustedKeys
from audit.checks.reading import load_leniently
from audit.report import Report
from casino import saved_files, signing
from casino.event_log import event_seals
from casino.event_log.models import EventCheckpoint
from wallets import checkpoints
from wallets.log import notes
from wallets.models import Checkpoint

Kept = dict[str, Any] | notes.Head


def read(path: str) -> Sequence[Kept]:
    """A file holds a tree head, a checkpoint, or a page of checkpoints."""
    text = saved_files.read_text(path)
    refusal = CommandError(
        f"{path} holds no checkpoint. Save one from /log/checkpoint, /operator/checkpoints or "
        "/operator/event-checkpoints."
    )
    if not text.lstrip().startswith(("{", "[")):
        try:
            return [notes.Head.read(notes.as_sent(text))]
        except notes.Malformed:
            raise refusal from None
    match saved_files.as_json(text, path):
        case {"results": list(kept)} | list(kept):
            pass
        case one:
            kept = [one]
    for checkpoint in kept or [None]:
        match checkpoint:
            case {"number": int(), "position": int(), "signature": {"public_key": str()}}:
                pass
            case _:
                raise refusal
    return kept


def check(kept: Sequence[Kept], keys: TrustedKeys, report: Report) -> list[notes.Head]:
    """Return the genuine tree heads, which can be checked only once the tree is rebuilt."""
    heads = []
    for each in kept:
        with report.catch_unreadable(name_of(each)):
            if problem := _signature_problem(each, keys):
                report.find(name_of(each), problem)
            elif isinstance(each, notes.Head):
                heads.append(each)
            else:
                _check_stored(each, report)
    return heads


def _signature_problem(kept: Kept, keys: TrustedKeys) -> str | None:
    """The key must be trusted already, since the file may have been saved from forged books."""
    if isinstance(kept, notes.Head):
        if kept.signers(keys.until):
            return None
        return "No key of the house's signed it: the file has been altered, or is another's."
    purpose = event_seals.PURPOSE if _is_of_events(kept) else checkpoints.PURPOSE
    if not signing.verify(purpose, _signed_part(kept), kept["signature"]):
        return "Its signature does not match its contents: the file has been altered."
    return None if kept["signature"]["public_key"] in keys.until else FOREIGN_KEY


def _check_stored(kept: dict[str, Any], report: Report) -> None:
    """The database must hold the same checkpoint. Other checks compare the books with that."""
    if _is_of_events(kept):
        log, rows = "event log", EventCheckpoint.objects.filter(number=kept["number"])
        stored = [event_seals.signed_part(it) for it in load_leniently(rows)]
    else:
        log, found = "ledger", load_leniently(Checkpoint.objects.filter(number=kept["number"]))
        stored = [checkpoints.signed_part(it) for it in found]
    if not stored:
        problem = f"The database does not have it: the end of the {log} has been cut off."
        report.find(name_of(kept), problem)
    elif stored != [_signed_part(kept)]:
        rewritten = f"the {log} up to position {kept['position']} has been rewritten"
        report.find(name_of(kept), f"The database has another: {rewritten}.")


def name_of(kept: Kept) -> str:
    if isinstance(kept, notes.Head):
        return f"kept tree head of size {kept.size}"
    return f"kept {'event ' * _is_of_events(kept)}checkpoint {kept['number']}"


def _is_of_events(kept: dict[str, Any]) -> bool:
    return "events_hash" in kept


def _signed_part(kept: dict[str, Any]) -> dict[str, Any]:
    return {field: value for field, value in kept.items() if field != "signature"}
