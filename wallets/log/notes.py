"""Signed tree heads and proofs, as text in the C2SP formats. Reading one needs no database.

C2SP calls a signed head a checkpoint. Here that word is kept for the ledger's own checkpoints.
"""

import re
from base64 import b64decode, b64encode
from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple

from casino import signing
from wallets.log import merkle

LONGEST = 128 * 1024  # In characters. It has room for 16 of the largest signatures that C2SP names.
ED25519 = b"\x01"
DASH = "\N{EM DASH}"
PROOF_FORMAT = "c2sp.org/tlog-proof@v1"

HASH = "[A-Za-z0-9+/]{42}[AEIMQUYcgkosw048]="  # The one way to write 32 bytes in base64.
BASE64 = "(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/][AQgw]==|[A-Za-z0-9+/]{2}[AEIMQUYcgkosw048]=)?"
NUMBER = "0|[1-9][0-9]{0,17}"
NAME = r"[!-*,-~]{1,200}"  # Printable ASCII, with no space or plus, so it is safe to print.
HEAD = re.compile(
    rf"(?P<origin>{NAME})\n(?P<size>{NUMBER})\n(?P<root>{HASH})\n"
    rf"\n(?P<signatures>(?:{DASH} [^\s+]+ {BASE64}\n){{1,100}})"
)
PROOF = re.compile(
    rf"{re.escape(PROOF_FORMAT)}\nextra (?P<extra>{BASE64})\nindex (?P<index>{NUMBER})\n"
    rf"(?P<hashes>(?:{HASH}\n){{0,64}})\n(?P<head>.*)",
    re.DOTALL,
)


class Malformed(ValueError):
    pass


class Head(NamedTuple):
    """A signed tree head. Each signature is a key's name, then its id joined to the value."""

    origin: str
    size: int
    root: bytes
    signatures: tuple[tuple[str, bytes], ...] = ()

    @classmethod
    def read(cls, text: str) -> "Head":
        found = _match(HEAD, text, "a signed tree head, as GET /api/v1/log/checkpoint gives one")
        lines = [line.split(" ") for line in found["signatures"].splitlines()]
        signatures = tuple((name, b64decode(signature)) for _, name, signature in lines)
        return cls(found["origin"], int(found["size"]), b64decode(found["root"]), signatures)

    @property
    def body(self) -> str:
        return f"{self.origin}\n{self.size}\n{in_base64(self.root)}\n"

    def __str__(self) -> str:
        lines = [f"{DASH} {name} {in_base64(signature)}\n" for name, signature in self.signatures]
        return "".join([self.body, "\n", *lines])

    def signed(self) -> "Head":
        """Sign with every key that the house holds, so that watchers can follow a change of key."""
        signatures = signing.sign_with_each_key(self.body.encode())
        lines = [(self.origin, self._id_of(key) + value) for key, value in signatures.items()]
        return self._replace(signatures=tuple(lines))

    def signers(self, public_keys: Iterable[str]) -> list[str]:
        """Those of these keys that signed it. Any other signature, as a witness's, is ignored."""
        return [key for key in dict.fromkeys(public_keys) if self._is_signed_by(key)]

    def _is_signed_by(self, key: str) -> bool:
        own = self.origin, self._id_of(key)
        values = {it[4:] for name, it in self.signatures if (name, it[:4]) == own}
        # Ed25519 gives one signature for one text, so a second that differs is false.
        return len(values) == 1 and signing.verify_bytes(key, self.body.encode(), values.pop())

    def _id_of(self, public_key: str) -> bytes:
        named = f"{self.origin}\n".encode() + ED25519 + bytes.fromhex(public_key)
        return sha256(named).digest()[:4]


class Proof(NamedTuple):
    """Shows that one entry is in the log. `extra` is the preimage of the entry's hash."""

    extra: bytes
    place: int  # The leaf's index, which is the entry's position less one.
    hashes: list[bytes]
    head: Head

    @classmethod
    def read(cls, text: str) -> "Proof":
        found = _match(PROOF, text, f"a proof in the format {PROOF_FORMAT}, with an extra line")
        hashes = [b64decode(line) for line in found["hashes"].split()]
        return cls(b64decode(found["extra"]), int(found["index"]), hashes, Head.read(found["head"]))

    def __str__(self) -> str:
        lines = [PROOF_FORMAT, f"extra {in_base64(self.extra)}", f"index {self.place}"]
        return "\n".join([*lines, *map(in_base64, self.hashes), "", str(self.head)])

    def reaches_root(self) -> bool:
        entry_hash = sha256(self.extra).digest()
        return merkle.includes(self.head.size, self.head.root, self.place, entry_hash, self.hashes)


def in_base64(content: bytes) -> str:
    return b64encode(content).decode()


def as_sent(text: str) -> str:
    """Undo what an editor or a shell does to line ends, and to the space around the lines."""
    return "".join(f"{line.strip()}\n" for line in text.strip().splitlines())


def _match(pattern: re.Pattern[str], text: str, what: str) -> re.Match[str]:
    if len(text) > LONGEST or not (found := pattern.fullmatch(text)):
        raise Malformed(f"It is not {what}.")
    return found
