import hashlib

import pytest

from tests.wallets.log.oracle import Oracle
from wallets.log import merkle, tree

LARGEST = 300
CONTENTS = [hashlib.sha256(b"%d" % number).digest() for number in range(LARGEST)]


@pytest.fixture(scope="module")
def oracle():
    return Oracle(CONTENTS)


@pytest.fixture
def nodes():
    """The product's reader, over rows in memory."""
    edge, stored = merkle.Edge(), {0: dict(enumerate(CONTENTS)), 4: {}, 8: {}}
    for content in CONTENTS:
        for node in tree.add(edge, content):
            stored[node.height][node.number] = node.hash
    reader = tree.Nodes()
    reader.children = lambda height, parent: stored[height]
    return reader


def test_roots_agree_at_every_size(oracle):
    edge = merkle.Edge()
    assert edge.root() == oracle.root(0)
    for content in CONTENTS:
        edge.add(content)
        assert edge.root() == oracle.root(edge.size)


def places(size):
    """Every place in a small tree. In a larger one: both ends, the boundaries, and a moving few."""
    chosen = {0, 15, 16, 17, 255, 256, 257, size - 2, size - 1, *range(size % 41, size, 41)}
    return [it for it in range(size) if size <= 40 or it in chosen]


def test_proofs_agree_at_every_size(oracle, nodes):
    for size in range(1, LARGEST + 1):
        root = oracle.root(size)
        for index in places(size):
            hashes = nodes.hashes(merkle.inclusion_path(index, size))
            assert hashes == oracle.inclusion(index, size)
            assert merkle.includes(size, root, index, CONTENTS[index], hashes)
            old = index + 1
            hashes = nodes.hashes(merkle.consistency_path(old, size))
            assert hashes == oracle.consistency(old, size)
            assert merkle.extends(size, root, old, oracle.root(old), hashes)


def spoiled(hashes):
    wrong = [[*hashes[:at], bytes(32), *hashes[at + 1 :]] for at in range(len(hashes))]
    return [*wrong, [*hashes, bytes(32)], *([hashes[:-1], hashes[1:]] if hashes else [])]


@pytest.mark.parametrize("size", [1, 2, 7, 8, 13])
def test_no_wrong_proof_passes(oracle, size):
    root, other = oracle.root(size), bytes(32)
    for index in range(size):
        content, hashes = CONTENTS[index], oracle.inclusion(index, size)
        assert not any(merkle.includes(size, root, index, content, it) for it in spoiled(hashes))
        assert not merkle.includes(size, root, index, other, hashes)
        elsewhere = set(range(-1, size + 2)) - {index}
        assert not any(merkle.includes(size, root, it, content, hashes) for it in elsewhere)

        old = index + 1
        old_root, hashes = oracle.root(old), oracle.consistency(old, size)
        assert not any(merkle.extends(size, root, old, old_root, it) for it in spoiled(hashes))
        assert not merkle.extends(size, root, old, other, hashes)
        assert not merkle.extends(size, other, old, old_root, hashes)
    assert merkle.extends(size, root, 0, merkle.EMPTY_ROOT, [])
    assert not merkle.extends(size, root, 0, other, [])
    assert not merkle.extends(size, root, size + 1, root, [])
