"""Rebuilds the log's tree from the entries, and compares it with the stored one and kept heads.

Each part of the audit builds the subtrees that lie within its positions, and `join` does the rest.
"""

from collections.abc import Iterable, Sequence
from typing import Any, TypedDict

from audit.checks import kept_files
from audit.checks.chains import Line
from audit.checks.reading import BATCH
from audit.report import Json, Report
from wallets.log import merkle, tree
from wallets.log.notes import Head
from wallets.models import Log, LogNode

Node = tuple[int, int]  # The position of its last leaf, and its height.


class StoredLog(TypedDict):
    size: int
    edge: Any
    wound_back: bool  # It has nodes past its size.


class KeptHead(TypedDict):
    name: str
    size: int
    root: str
    restored: bool  # The log has been renamed since, as it is at a restore.


def stored_log() -> StoredLog:
    log = Log.objects.get()
    ahead = LogNode.objects.filter(height=tree.LEVELS, number__gte=log.size >> tree.LEVELS)
    # An edge is a flat list of hashes. Anything else is wrong, and may not survive being saved.
    is_flat = isinstance(log.edge, list) and all(isinstance(it, str) for it in log.edge)
    return StoredLog(size=log.size, edge=log.edge if is_flat else None, wound_back=ahead.exists())


def kept_head(head: Head) -> KeptHead:
    restored = not Log.objects.filter(origin=head.origin).exists()
    name = kept_files.name_of(head)
    return KeptHead(name=name, size=head.size, root=head.root.hex(), restored=restored)


class Subtrees:
    """The largest complete subtrees over a run of leaves, from left to right."""

    def __init__(self, end: int = 0, tops: Iterable[tuple[int, bytes]] = ()) -> None:
        self.end = end  # The position of the last leaf.
        self.tops = list(tops)  # The height and the hash of each.
        self.built: dict[Node, bytes] = {}  # New nodes, of the heights that are stored.

    def add(self, height: int, hash: bytes) -> None:
        self.end += 1 << height
        # It joins the subtree before it if that is as high, and it is itself a right child.
        while self.tops and self.tops[-1][0] == height and not (self.end >> height) % 2:
            height, hash = height + 1, merkle.parent(self.tops.pop()[1], hash)
            if height % tree.LEVELS == 0:
                self.built[self.end, height] = hash
        self.tops.append((height, hash))

    def add_all(self, tops: Iterable[tuple[int, str]]) -> "Subtrees":
        for height, hash in tops:
            self.add(height, bytes.fromhex(hash))
        return self

    def as_json(self) -> list[tuple[int, str]]:
        return [(height, hash.hex()) for height, hash in self.tops]

    def take_differing(self, log: StoredLog | None) -> list[Node]:
        """Compare the new nodes with those that the log should hold, and forget them."""
        built = {node: it for node, it in self.built.items() if log and node[0] <= log["size"]}
        self.built, stored = {}, {}
        for height in {height for _, height in built}:
            numbers = [(end >> height) - 1 for end, its_height in built if its_height == height]
            rows = LogNode.objects.filter(height=height, number__range=(numbers[0], numbers[-1]))
            for number, hash in rows.values_list("number", "hash"):
                stored[(number + 1) << height, height] = hash
        return [node for node in built if stored.get(node) != built[node]]


class Branch:
    """Builds the subtrees over one part's entries. It stops at a gap, where no root can be had."""

    def __init__(self, after: int, log: StoredLog | None, heads: Sequence[KeptHead]) -> None:
        self.after, self.log, self.subtrees = after, log, Subtrees(after)
        self.sizes = {it["size"] for it in (log, *heads) if it}
        self.at_sizes: list[tuple[int, Any]] = []  # The subtrees as they were at each of `sizes`.
        self.differing: list[Node] = []

    def check(self, lines: Sequence[Line]) -> None:
        subtrees = self.subtrees
        for line in lines:
            if line.position != subtrees.end + 1:
                break
            subtrees.add(0, merkle.leaf(tree.content_of(line.state.hash)))
            if subtrees.end in self.sizes:
                self.at_sizes.append((subtrees.end, subtrees.as_json()))
        if len(subtrees.built) > 4 * BATCH:
            self._compare()

    def _compare(self) -> None:
        self.differing = (self.differing + self.subtrees.take_differing(self.log))[:1]

    def finish(self) -> Json:
        self._compare()
        ends = {"after": self.after, "tops": self.subtrees.as_json()}
        return ends | {"at_sizes": self.at_sizes, "differing": self.differing}


def join(
    branches: Iterable[Json], log: StoredLog | None, heads: Sequence[KeptHead], report: Report
) -> None:
    """Join the parts' branches into the whole tree, and check the stored log and kept heads."""
    whole, edges = Subtrees(), {0: merkle.Edge()}
    differing: list[Node] = []
    for branch in sorted(branches, key=lambda it: it["after"]):
        if branch["after"] != whole.end:
            break
        for size, tops in branch["at_sizes"]:
            then = Subtrees(whole.end, whole.tops).add_all(tops)
            edges[size] = merkle.Edge(size, [hash for _, hash in then.tops])
        differing += [(end, height) for end, height in branch["differing"]]
        differing += whole.add_all(branch["tops"]).take_differing(log)

    cut_off = f"but the ledger is cut off after position {whole.end}."
    for head in heads:
        size, restored = head["size"], " It is from before a restore." * head["restored"]
        if size not in edges:
            report.find(head["name"], f"It covers {size} entries, {cut_off}{restored}")
        elif edges[size].root().hex() != head["root"]:
            problem = f"The ledger up to position {size} has been rewritten."
            report.find(head["name"], problem + restored)
    if log is None:
        return
    report.leaves += max(min(whole.end, log["size"]), 0)
    if differing:  # Report only the first. After a rewritten entry, all may differ.
        end, height = min(differing)
        node = LogNode(height=height, number=(end >> height) - 1)
        report.find("the log", f"Its hash of {node} is not that of those entries.")
    if log["size"] not in edges:
        report.find("the log", f"It has size {log['size']}, {cut_off}")
    elif [it.hex() for it in edges[log["size"]].hashes] != log["edge"]:
        report.find("the log", "Its root is not that of the sealed entries.")
    elif log["wound_back"]:
        problem = f"It has nodes past its size of {log['size']}: it has been wound back."
        report.find("the log", problem)
