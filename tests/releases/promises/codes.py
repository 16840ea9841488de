"""Error codes. The recorded refusals prove most of them, and the source must name the rest."""

import ast
import re

from tests.harness.processes import ROOT

DESCRIBERS = ("extend_schema", "refusals")


def offered():
    """Those in the manual's table of errors."""
    manual = (ROOT / "docs/api.md").read_text("utf-8")
    rows = "".join(re.findall(r"^\| [45]\d\d\b.*", manual, re.MULTILINE))
    documented = re.findall(r"`([a-z_]+)`", rows)
    assert documented, "docs/api.md has no table of errors."
    return sorted(set(documented))


def gone(codes, refused, trees):
    """`refused` are the recorded exchanges, which another test sends again."""
    proven = {error["code"] for it in refused for error in it["answer"]["body"]["errors"]}
    # A code that is left only in a route's description is no longer given.
    descriptions = [it for it in _nodes(trees, ast.Call) if ast.unparse(it.func) in DESCRIBERS]
    constants = set(_nodes(trees, ast.Constant)) - set(_nodes(descriptions, ast.Constant))
    named = {node.value for node in constants}
    by_proxy = re.findall(r'"code": "(\w+)"', (ROOT / "deploy/nginx.conf").read_text())
    return sorted(set(codes) - proven - named - set(by_proxy))


def _nodes(trees, kind):
    return [node for tree in trees for node in ast.walk(tree) if isinstance(node, kind)]
