"""The catalogue of error codes agrees with the source, the manual and the views' descriptions."""

import ast
import re

import pytest

from casino import refusals
from casino.api import codes
from tests.harness.processes import ROOT
from tests.releases.promises import codes as promised
from tests.releases.promises import source
from tests.releases.release import RELEASES

STATUS = {code: status for status, group in codes.BY_STATUS.items() for code in group}
# For the calls that are not a `Refusal`: the place of the code among the arguments.
FIELD_ERRORS = {"ValidationError": 1, "ErrorDetail": 1, "AmountError": 0}
# No route answers with these. Only the admin and commands meet them.
OUTSIDE_THE_API = (
    *("already_decided", "out_of_date", "own_request", "permission_denied"),
    *("account_unconfirmed", "no_password", "password_unchanged", "jobs_unavailable"),
    *("locked_out", "password_is_name", "ambiguous"),
)


@pytest.fixture(scope="module")
def trees():
    return source.trees()


@pytest.fixture(scope="module")
def calls(trees):
    """Each call by its name. A class's call of `super().__init__` is named after its base too."""
    found = []
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.Call):
            found.append((getattr(node.func, "id", getattr(node.func, "attr", "")), node))
        elif isinstance(node, ast.ClassDef) and node.bases:
            name = node.name if hasattr(refusals, node.name) else ast.unparse(node.bases[0])
            inside = [it for it in ast.walk(node) if isinstance(it, ast.Call)]
            found += [(name, it) for it in inside if getattr(it.func, "attr", "") == "__init__"]
    return found


def texts(nodes):
    return {it.value for node in nodes for it in ast.walk(node) if isinstance(it, ast.Constant)}


def test_every_code_that_is_raised_is_in_the_catalogue_under_its_status(calls):
    raised = set()
    for name, call in calls:
        status = getattr(getattr(refusals, name, None), "status", None)
        if status and len(call.args) > 1:
            raised |= {(code, status) for code in texts(call.args[:1])}
        elif name in FIELD_ERRORS:
            given = [it for it in call.args[FIELD_ERRORS[name] :][:1] if type(it) is ast.Constant]
            raised |= {(code, 400) for code in texts(given)}
    assert {("not_sealed_yet", 409), ("throttled", 429), ("duplicate_field", 400)} <= raised
    unlisted = raised - STATUS.items()
    # A 0 is the index in an expression that works a code out.
    assert {code for code, _ in unlisted if code} == set(OUTSIDE_THE_API)


def test_every_code_in_the_catalogue_is_given_somewhere(trees):
    refused = RELEASES[-1].read("sqlite/scenes.json")["refusals"]
    by_proxy = re.findall(r'"code": "(\w+)"', (ROOT / "deploy/nginx.conf").read_text())
    assert promised.gone(STATUS.keys() - set(by_proxy), refused, trees) == []


def test_the_manual_lists_the_catalogue():
    manual = (ROOT / "docs/api.md").read_text("utf-8")
    listed = set()
    for statuses, cell in re.findall(r"^\| (\d{3}[, \d]*) \|.*\|(.*)\|$", manual, re.MULTILINE):
        for code in re.findall(r"`([a-z_]+)`", cell):
            assert str(STATUS.get(code)) in statuses, code
            listed.add(code)
    assert STATUS.keys() - listed == set()


def test_views_declare_every_403_and_409_and_each_code_under_its_status(trees):
    declared = {
        (code, status.value)
        for tree in trees
        for node in ast.walk(tree)
        if isinstance(node, ast.Dict)
        for status, answer in zip(node.keys, node.values, strict=True)
        if isinstance(answer, ast.Call) and ast.unparse(answer.func) == "refusals"
        for code in texts(answer.args)
    }
    assert declared - STATUS.items() == set()
    undeclared = {code for code, status in STATUS.items() - declared if status in (403, 409)}
    assert undeclared == {"scope_missing"}  # The schema adds it to every route of the operator.
