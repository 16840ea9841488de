"""Checks the proofs that a receipt's entries are in the log. docs/fairness.md has the method."""

import json
from collections.abc import Collection, Iterator
from typing import Any

from games.deal_hashes import deal_hash
from games.receipts.document import Field, Step, Unreadable, quote
from wallets import money
from wallets.chain import PREIMAGE
from wallets.log.notes import Head, Key, Malformed, Proof, as_sent, in_base64

# These are written the same way in a receipt's entry and in the preimage of its hash.
SHARED_FIELDS = (
    *("player", "currency", "kind", "house_account"),
    *("round", "box", "spot", "reference", "reverses"),
)


def is_proof(document: Any) -> bool:
    return isinstance(document, dict) and "receipt" in document


def steps(document: Field, keys: Collection[str], witnesses: Collection[Key]) -> Iterator[Step]:
    """One of `keys`, or else the key that signed the receipt, must have signed the tree head."""
    receipt = document["receipt"]
    # Refuse a round's fields at the top level, or a forged round could pass as the proved one.
    if beside := sorted(document.value.keys() & receipt.value.keys() - {"entries"}):
        raise Unreadable(f"{beside[0]} stands beside the receipt, where no proof has it.")
    entries, texts = receipt["entries"].items(), document["entries"].items()
    if len(texts) != len(entries):
        raise Unreadable(f"entries has {len(texts)} proofs for {len(entries)} ledger entries.")
    proofs = {text.path: _read(text) for text in texts}

    notes, faults = [], []
    for entry, (path, proof) in zip(entries, proofs.items(), strict=True):
        faults += _differences(receipt, entry, _preimage(proof, path))
        if not proof.reaches_root():
            faults.append(f"{path} does not lead from its entry to the root of its tree head.")
        bet = f"box {entry['box'].value} {entry['spot'].value}"
        notes.append(f"Position {proof.place + 1}: the {entry['kind'].value} of {bet}.")
    yield Step("Entries in the log", notes, faults)
    yield _head(proofs, keys or [receipt["signature"]["public_key"].value])
    head = next(iter(proofs.values())).head
    if witnesses or head.cosigners:
        yield _cosignatures(head, witnesses)


def _read(text: Field) -> Proof:
    try:
        return Proof.read(as_sent(text.matching(r"(?s).*", "text")))
    except Malformed as fault:
        raise Unreadable(f"{text.path}: {fault}") from None


def _preimage(proof: Proof, path: str) -> Field:
    """The items of the proof's extra line, by name."""
    try:
        return Field(dict(zip(PREIMAGE, json.loads(proof.extra), strict=True)), f"{path}.extra")
    except (RecursionError, TypeError, ValueError):
        raise Unreadable(f"{path}: its extra line does not hold a ledger entry.") from None


def _differences(receipt: Field, entry: Field, preimage: Field) -> list[str]:
    digits = receipt["staked"].decimal_places()
    due = {name: entry[name].value for name in SHARED_FIELDS}
    due |= {it: entry[it].units(digits, least=-money.MAX_AMOUNT) for it in ("amount", "balance")}
    due["created_at"] = entry["created_at"].time().isoformat(timespec="microseconds")
    faults = preimage.differences_from(due, f"{entry.path} has")
    if due["kind"] == "stake":
        # This hash ties the cards to the log: it fixes the rules and both seeds at the stake.
        seeds = [receipt["fairness"][it].value for it in ("commitment", "client_seed")]
        hashed = deal_hash(receipt["game"].value, receipt["rules"].value, *seeds)
        faults += preimage["terms"].differences_from(
            hashed, "the receipt's seeds and rules hash to"
        )
    return faults


def _head(proofs: dict[str, Proof], keys: Collection[str]) -> Step:
    head = next(iter(proofs.values())).head
    notes = [f"At size {head.size}, the log {head.origin} has the root {in_base64(head.root)}."]
    faults = [
        f"{path} has another tree head than entries.0."
        for path, proof in proofs.items()
        if proof.head != head
    ]
    if signers := head.signers(keys):
        notes.append(f"Signed by {signers[0]}.")
    else:
        faults.append(f"The tree head of entries.0 is not signed by {' or '.join(keys)}.")
    return Step("Tree head", notes, faults)


def _cosignatures(head: Head, witnesses: Collection[Key]) -> Step:
    notes, faults = [], []
    for witness in witnesses:
        if found := head.cosignature(witness):
            notes.append(f"Cosigned by {witness.name}, at {found.when}, as {head.origin}.")
        else:
            faults.append(f"The tree head has no valid cosignature by {witness.name}.")
    for name in sorted({*head.cosigners} - {it.name for it in witnesses}):
        notes.append(f"NOT CHECKED: a cosignature by {quote(name)}. Pass its key as --witness.")
    return Step("Witnesses", notes, faults)
