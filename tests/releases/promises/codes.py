"""Error codes. The recorded refusals prove most of them, and the source must name the rest."""

import ast
import re

from casino import refusals
from tests.harness.processes import ROOT
from tests.releases.promises import source

DESCRIBERS = ("extend_schema", "refusals")


def offered():
    """Those in the manual's table of errors, and those that only Python programs meet."""
    manual = (ROOT / "docs/api.md").read_text("utf-8")
    rows = "".join(re.findall(r"^\| [45]\d\d\b.*", manual, re.MULTILINE))
    documented = re.findall(r"`([a-z_]+)`", rows)
    assert documented, "docs/api.md has no table of errors."
    raised = [
        call.args[0].value
        for call in _nodes(source.trees(), ast.Call)
        if hasattr(refusals, ast.unparse(call.func))
        and len(call.args) > 1
        and isinstance(call.args[0], ast.Constant)
    ]
    return sorted({*documented, *raised})


def gone(codes, refused, trees):
    """`refused` are the recorded exchanges, which another test sends again."""
    proven = {error["code"] for it in refused for error in it["answer"]["body"]["errors"]}
    # A code that is left only in a route's description is no longer given.
    descriptions = [it for it in _nodes(trees, ast.Call) if ast.unparse(it.func) in DESCRIBERS]
    constants = set(_nodes(trees, ast.Constant)) - set(_nodes(descriptions, ast.Constant))
    named = {node.value for node in constants}
    return sorted(set(codes) - proven - named)


def _nodes(trees, kind):
    return [node for tree in trees for node in ast.walk(tree) if isinstance(node, kind)]
