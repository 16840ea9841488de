"""Signed tree heads and proofs, as text in the C2SP formats. Reading one needs no database.

C2SP calls a signed head a checkpoint. Here that word is kept for the ledger's own checkpoints.
"""

import re
from base64 import b64decode, b64encode
from collections.abc import Iterable
from datetime import UTC, datetime
from hashlib import sha256
from typing import NamedTuple

from casino import signing
from wallets.log import merkle

LONGEST = 128 * 1024  # In characters. It has room for 16 of the largest signatures that C2SP names.
ED25519, COSIGNATURE = b"\x01", b"\x04"  # The kinds of key: the log's, and a witness's.
LAST_SECOND = 253_402_300_799  # Of the year 9999. A cosignature may claim a later one.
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
VKEY = re.compile(rf"(?P<name>{NAME})\+(?P<id>[0-9a-fA-F]{{8}})\+(?P<key>[A-Za-z0-9+/]{{44}})")
PROOF = re.compile(
    rf"{re.escape(PROOF_FORMAT)}\nextra (?P<extra>{BASE64})\nindex (?P<index>{NUMBER})\n"
    rf"(?P<hashes>(?:{HASH}\n){{0,64}})\n(?P<head>.*)",
    re.DOTALL,
)


class Malformed(ValueError):
    pass


class Key(NamedTuple):
    """A named Ed25519 public key. Its text is what C2SP calls a verifier key, or vkey."""

    name: str
    kind: bytes
    public_key: str  # In hex.

    @classmethod
    def read(cls, text: str) -> "Key":
        found = _match(VKEY, text, "the vkey of an Ed25519 key, which is NAME+ID+KEY")
        content = b64decode(found["key"])
        key = cls(found["name"], content[:1], content[1:].hex())
        if key.id != bytes.fromhex(found["id"]):
            raise Malformed("Its id does not fit its name and key, so it was copied wrongly.")
        return key

    @property
    def id(self) -> bytes:
        return sha256(f"{self.name}\n".encode() + self._content).digest()[:4]

    def __str__(self) -> str:
        return f"{self.name}+{self.id.hex()}+{in_base64(self._content)}"

    @property
    def _content(self) -> bytes:
        return self.kind + bytes.fromhex(self.public_key)


class Cosignature(NamedTuple):
    """A witness's word that at this time, a head extended every other that it had seen."""

    witness: Key
    time: int  # In seconds since 1970.
    value: bytes

    @property
    def line(self) -> tuple[str, bytes]:
        return self.witness.name, self.witness.id + self.time.to_bytes(8) + self.value

    @property
    def when(self) -> str:
        return f"{datetime.fromtimestamp(min(self.time, LAST_SECOND), UTC):%Y-%m-%d %H:%M:%S} UTC"

    def message(self, body: str) -> bytes:
        return f"cosignature/v1\ntime {self.time}\n{body}".encode()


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
        lines = [(self.origin, self.key(key).id + value) for key, value in signatures.items()]
        cosignatures = [it for it in self.signatures if it[0] != self.origin]
        return self._replace(signatures=(*lines, *cosignatures))

    def key(self, public_key: str) -> Key:
        """One of the house's keys, under this log's name."""
        return Key(self.origin, ED25519, public_key)

    def signers(self, public_keys: Iterable[str]) -> list[str]:
        """Those of these keys that signed it. Any other signature, as a witness's, is ignored."""
        return [key for key in dict.fromkeys(public_keys) if self._is_signed_by(key)]

    def cosignature(self, witness: Key) -> Cosignature | None:
        """The newest of this witness's that holds, if there is one."""
        found = [Cosignature(witness, int.from_bytes(it[:8]), it[8:]) for it in self._by(witness)]
        for it in sorted(found, reverse=True):
            if signing.verify_bytes(witness.public_key, it.message(self.body), it.value):
                return it
        return None

    @property
    def cosigners(self) -> list[str]:
        """The names under it besides the log's own. This checks nothing."""
        return sorted({name for name, _ in self.signatures} - {self.origin})

    def _is_signed_by(self, key: str) -> bool:
        values = self._by(self.key(key))
        # Ed25519 gives one signature for one text, so a second that differs is false.
        return len(values) == 1 and signing.verify_bytes(key, self.body.encode(), values.pop())

    def _by(self, key: Key) -> set[bytes]:
        own = key.name, key.id
        return {it[4:] for name, it in self.signatures if (name, it[:4]) == own}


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


def witness_key(typed: str) -> Key:
    key = Key.read(typed.strip().strip("\"'"))
    if key.kind != COSIGNATURE:
        raise Malformed(
            "It is not a witness's key for cosignature/v1, whose last part begins with B."
        )
    return key


def in_base64(content: bytes) -> str:
    return b64encode(content).decode()


def as_sent(text: str) -> str:
    """Undo what an editor or a shell does to line ends, and to the space around the lines."""
    return "".join(f"{line.strip()}\n" for line in text.strip().splitlines())


def _match(pattern: re.Pattern[str], text: str, what: str) -> re.Match[str]:
    if len(text) > LONGEST or not (found := pattern.fullmatch(text)):
        raise Malformed(f"It is not {what}.")
    return found
