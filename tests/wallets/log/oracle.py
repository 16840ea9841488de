"""RFC 6962 and the C2SP formats, by code that shares nothing with the product's."""

import base64
import hashlib

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from pymerkle import InmemoryTree


class Oracle:
    """Roots and inclusion proofs are pymerkle's. Its consistency proofs are in a form of its own,
    so those follow section 2.1.2 of the RFC, over pymerkle's roots."""

    def __init__(self, contents):
        self.contents, self.tree, self.roots = contents, _tree(contents), {}

    def root(self, size):
        return self.tree.get_root(size)

    def inclusion(self, index, size):
        proof = self.tree.prove_inclusion(index + 1, size)
        path = list(proof.path)
        path.remove(self.tree.get_leaf(index + 1))
        return path

    def consistency(self, m, n, start=0, whole=True):
        if m == n:
            return [] if whole else [self._subroot(start, start + n)]
        k = max(2**power for power in range(n.bit_length()) if 2**power < n)
        if m <= k:
            return [*self.consistency(m, k, start, whole), self._subroot(start + k, start + n)]
        return [*self.consistency(m - k, n - k, start + k, False), self._subroot(start, start + k)]

    def _subroot(self, start, end):
        if (start, end) not in self.roots:
            self.roots[start, end] = _tree(self.contents[start:end]).get_root()
        return self.roots[start, end]


def _tree(contents):
    tree = InmemoryTree(algorithm="sha256")
    for content in contents:
        tree.append_entry(content)
    return tree


def open_note(note, public_key):
    """Check a checkpoint's first signature, and return its origin, size and root."""
    text, signatures = note.split("\n\n")
    origin, size, root = text.split("\n")
    dash, name, signature = signatures.split("\n")[0].split(" ")
    key, signature = bytes.fromhex(public_key), base64.b64decode(signature)
    assert (dash, name, note[-1]) == ("\u2014", origin, "\n")
    assert signature[:4] == hashlib.sha256(name.encode() + b"\n\x01" + key).digest()[:4]
    Ed25519PublicKey.from_public_bytes(key).verify(signature[4:], text.encode() + b"\n")
    return origin, int(size), base64.b64decode(root)
