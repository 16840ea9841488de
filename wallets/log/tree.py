"""The log's tree in the database: growing it over the sealed entries, and reading proofs from it.

Only every fourth level of nodes is stored, and the leaves are the entries' own hashes. So the tree
takes one row for every 15 entries, and any other node is worked out from at most 16 stored hashes.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from django.db import transaction

from wallets.chain import Movement, WalletState, preimage
from wallets.log import merkle
from wallets.log.notes import Head, Proof
from wallets.models import Entry, Log, LogNode, PublishedHead, Seal

BATCH = 20_000
LEVELS = 4  # From one stored level to the next.
FAN_OUT = 2**LEVELS
# Stands in for a hash that someone has removed from the database, so that the log can go on. The
# audit reports the loss.
MISSING = bytes(32)


def head() -> Head:
    """The tree as it stands, which no witness may have seen yet."""
    log = Log.objects.get()
    return Head(log.origin, log.size, _edge_of(log).root()).signed()


def served_heads() -> list[Head]:
    """The heads that may be handed out, smallest first. The last never shrinks."""
    # In this order, or the first published head could be smaller than one that was served.
    newest, published = head(), PublishedHead.objects.all()
    return [it.head(newest.origin).signed() for it in published] or [newest]


def _edge_of(log: Log) -> merkle.Edge:
    return merkle.Edge(log.size, [bytes.fromhex(it) for it in log.edge])


def grow() -> int:
    """Add up to BATCH sealed entries to the tree, and return how many were added."""
    log = Log.objects.get()
    edge, contents = _edge_of(log), _contents(range(log.size, log.size + BATCH))
    if not contents:
        return 0
    indexes = range(log.size, max(contents) + 1)
    nodes = [node for index in indexes for node in add(edge, contents.get(index, MISSING))]
    with transaction.atomic():
        # Save only if no other run has grown the tree meanwhile.
        if Log.objects.filter(size=log.size).update(
            size=edge.size, edge=[it.hex() for it in edge.hashes]
        ):
            LogNode.objects.bulk_create(nodes, batch_size=300)
    return len(indexes)


def add(edge: merkle.Edge, content: bytes) -> list[LogNode]:
    """Add a leaf to the edge, and return the nodes that are then to be stored."""
    completed = edge.add(content)
    return [
        LogNode(height=height, number=(edge.size >> height) - 1, hash=completed[height])
        for height in range(LEVELS, len(completed), LEVELS)
    ]


def content_of(entry_hash: str) -> bytes:
    """A leaf holds the 32 bytes of its entry's hash."""
    try:
        return bytes.fromhex(entry_hash)
    except (TypeError, ValueError):
        return MISSING


def prove_consistency(old_size: int, size: int) -> list[bytes]:
    """The sizes must be in order, and no larger than the tree."""
    return Nodes().hashes(merkle.consistency_path(old_size, size))


def prove_inclusion(entries: Sequence[Entry]) -> list[Proof] | None:
    """A proof for each entry, all under one head. None until a head holds every one of them.

    Of the heads that do, it takes the one with the most cosigners, and then the newest.
    """
    heads, nodes = served_heads(), Nodes()
    seals = Seal.objects.filter(entry__in=entries, position__lte=heads[-1].size)
    indexes = {id: position - 1 for id, position in seals.values_list("entry", "position")}
    if len(indexes) < len(entries):
        return None
    holding = [it for it in heads if all(index < it.size for index in indexes.values())]
    signed = max(holding, key=lambda it: (len(it.cosigners), it.size))
    return [
        Proof(extra, index, nodes.hashes(merkle.inclusion_path(index, signed.size)), signed)
        for extra, index in zip(
            _preimages(entries), (indexes[it.id] for it in entries), strict=True
        )
    ]


class Nodes:
    """Reads the hashes of nodes. It keeps what it has read, since proofs share most of them."""

    def __init__(self) -> None:
        self.children = cache(_children)

    def hashes(self, spans: Iterable[range]) -> list[bytes]:
        return [self._hash(span) for span in spans]

    def _hash(self, span: range) -> bytes:
        height = len(span).bit_length() - 1
        if len(span) != 1 << height or height % LEVELS:
            return merkle.parent(*self.hashes(merkle.children(span)))
        number = span.start >> height
        stored = self.children(height, number // FAN_OUT).get(number, MISSING)
        return stored if height else merkle.leaf(stored)


def _children(height: int, parent: int) -> dict[int, bytes]:
    """The hashes beneath one stored node, by their numbers. At height 0, the leaves' contents."""
    numbers = range(parent * FAN_OUT, (parent + 1) * FAN_OUT)
    if height == 0:
        return _contents(numbers)
    nodes = LogNode.objects.filter(height=height, number__range=(numbers[0], numbers[-1]))
    return {number: bytes(hash) for number, hash in nodes.values_list("number", "hash")}


def _contents(indexes: range) -> dict[int, bytes]:
    seals = Seal.objects.filter(position__gt=indexes.start, position__lte=indexes.stop)
    rows = seals.values_list("position", "entry__hash")
    return {position - 1: content_of(entry_hash) for position, entry_hash in rows}


def _preimages(entries: Sequence[Entry]) -> Iterator[bytes]:
    earlier = Entry.objects.filter(
        wallet__in={it.wallet_id for it in entries}, number__in={it.number - 1 for it in entries}
    )
    hashes = {(it[0], it[1]): it[2] for it in earlier.values_list("wallet", "number", "hash")}
    for entry in entries:
        yield preimage(
            hashes.get((entry.wallet_id, entry.number - 1), ""),
            (entry.wallet.player_id, entry.wallet.currency_id),
            WalletState.of(entry)[:-1],
            Movement(*(getattr(entry, field) for field in Movement._fields)),
            entry.created_at,
        )
