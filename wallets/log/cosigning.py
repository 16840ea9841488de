"""Asks witnesses to cosign a head, by C2SP's tlog-witness protocol. No answer is trusted."""

import re
import time
from collections.abc import Sequence
from concurrent.futures import Future
from typing import NamedTuple

from casino.outbound import calls
from wallets.log import notes, tree
from wallets.log.notes import Cosignature, Head
from wallets.models import Witness

ANSWER_SECONDS = 5
CLOCK_SECONDS = 10 * 60  # How far a cosignature's time may be from ours.
SIZE = re.compile(rf"({notes.NUMBER})\n?".encode())

FORKED = (
    "It says that the log contradicts a head that it has cosigned. If that lasts, run the audit."
)
REFUSALS = {
    403: "It does not know the key that signs this log. Give its operator the log's vkey.",
    404: "It does not know this log, or its URL is wrong. Give its operator the log's vkey.",
    409: FORKED,
    422: FORKED,
}


class Reply(NamedTuple):
    size: int  # Of the last head that the witness has cosigned, by its own word.
    cosignature: Cosignature | None = None
    error: str = ""


def ask(witnesses: Sequence[Witness], head: Head) -> dict[Witness, Reply]:
    """Ask all at once. One that knows another size than we thought is asked once more."""
    sizes = {it: it.size if it.size <= head.size else 0 for it in witnesses}
    replies = _ask_each(sizes, head)
    corrected = {
        witness: reply.size
        for witness, reply in replies.items()
        if reply.error and sizes[witness] != reply.size <= head.size
    }
    return replies | _ask_each(corrected, head)


def request(old_size: int, proof: Sequence[bytes], head: Head) -> bytes:
    return "\n".join([f"old {old_size}", *map(notes.in_base64, proof), "", str(head)]).encode()


def _ask_each(sizes: dict[Witness, int], head: Head) -> dict[Witness, Reply]:
    begun = {witness: _send(witness, size, head) for witness, size in sizes.items()}
    return {witness: _reply(witness, sizes[witness], head, call) for witness, call in begun.items()}


def _send(witness: Witness, old_size: int, head: Head) -> Future[calls.Answer]:
    body = request(old_size, tree.prove_consistency(old_size, head.size), head)
    url, headers = f"{witness.url}/add-checkpoint", {"Content-Type": "text/plain; charset=utf-8"}
    return calls.start(calls.post(url, body, headers, seconds=ANSWER_SECONDS))


def _reply(witness: Witness, old_size: int, head: Head, call: Future[calls.Answer]) -> Reply:
    try:
        status, body, _ = call.result()
    except calls.Failed as fault:
        return Reply(old_size, error=str(fault))
    if status == 200:
        if not (found := _cosignature_in(body or b"", witness, head)):
            return Reply(old_size, error="Its answer has no valid cosignature by its key.")
        if abs(found.time - time.time()) > CLOCK_SECONDS:
            return Reply(head.size, error=f"It gave the time {found.when}. Check both clocks.")
        return Reply(head.size, found)
    known = SIZE.fullmatch(body or b"") if status == 409 else None
    error = f"It answered {status}. {REFUSALS.get(status, '')}".strip()
    return Reply(int(known[1]) if known else old_size, error=error)


def _cosignature_in(lines: bytes, witness: Witness, head: Head) -> Cosignature | None:
    try:
        return Head.read(f"{head.body}\n{lines.decode()}").cosignature(witness.key)
    except ValueError:
        return None
