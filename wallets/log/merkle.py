"""RFC 6962's Merkle tree: its hashes, which of them a proof holds, and how a proof is checked.

A node is named by its span: the range of the leaves beneath it. Nothing here needs a database.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import sha256

EMPTY_ROOT = sha256().digest()


def leaf(content: bytes) -> bytes:
    return sha256(b"\0" + content).digest()


def parent(left: bytes, right: bytes) -> bytes:
    return sha256(b"\1" + left + right).digest()


def children(span: range) -> tuple[range, range]:
    """The left child takes the largest power of two that leaves some leaves for the right.

    >>> children(range(7))
    (range(0, 4), range(4, 7))
    """
    width = 1 << ((len(span) - 1).bit_length() - 1)
    return span[:width], span[width:]


def inclusion_path(index: int, size: int) -> list[range]:
    """The nodes that lead from a leaf to the root, starting with the leaf's sibling.

    >>> inclusion_path(2, 7)
    [range(3, 4), range(0, 2), range(4, 7)]
    """
    span, siblings = range(size), []
    while len(span) > 1:
        left, right = children(span)
        span, sibling = (left, right) if index in left else (right, left)
        siblings.append(sibling)
    return siblings[::-1]


def consistency_path(old_size: int, size: int) -> list[range]:
    """The largest node that ends where the old tree did, and then the nodes from it to the root.

    If that node is the whole of the old tree it is left out, since the verifier has its hash.

    >>> consistency_path(3, 7)
    [range(2, 3), range(3, 4), range(0, 2), range(4, 7)]
    """
    span, siblings = range(size), []
    while old_size and span.stop != old_size:
        left, right = children(span)
        span, sibling = (left, right) if old_size <= left.stop else (right, left)
        siblings.append(sibling)
    return ([span] if span.start else []) + siblings[::-1]


def includes(size: int, root: bytes, index: int, content: bytes, hashes: Sequence[bytes]) -> bool:
    """Whether the hashes prove that the tree has a leaf with this content at this index."""
    path = inclusion_path(index, size)
    if index not in range(size) or len(hashes) != len(path):
        return False
    reached = leaf(content)
    for span, sibling in zip(path, hashes, strict=True):
        reached = parent(sibling, reached) if span.start < index else parent(reached, sibling)
    return reached == root


def extends(
    size: int, root: bytes, old_size: int, old_root: bytes, hashes: Sequence[bytes]
) -> bool:
    """Whether the hashes prove that the tree begins with exactly the leaves of the old tree."""
    if old_size > size or len(hashes) != len(path := consistency_path(old_size, size)):
        return False
    if old_size == 0:
        return old_root == EMPTY_ROOT and (size > 0 or root == EMPTY_ROOT)
    steps = list(zip(path, hashes, strict=True))
    old = new = steps.pop(0)[1] if path and path[0].stop == old_size else old_root
    for span, sibling in steps:
        if span.start < old_size:
            old, new = parent(sibling, old), parent(sibling, new)
        else:
            new = parent(new, sibling)
    return (old, new) == (old_root, root)


@dataclass
class Edge:
    """A tree's frontier: the hashes of its complete subtrees, largest first.

    They are all that is needed to grow it. A tree of 7 leaves has three, over 4, 2 and 1 leaves.
    """

    size: int = 0
    hashes: list[bytes] = field(default_factory=list)

    def add(self, content: bytes) -> list[bytes]:
        """Add a leaf. Return the hashes of the nodes that it completes, by height from 0."""
        self.size += 1
        completed = [leaf(content)]
        while self.size % (1 << len(completed)) == 0:
            completed.append(parent(self.hashes.pop(), completed[-1]))
        self.hashes.append(completed[-1])
        return completed

    def root(self) -> bytes:
        *lefts, reached = self.hashes or [EMPTY_ROOT]
        for left in reversed(lefts):
            reached = parent(left, reached)
        return reached
