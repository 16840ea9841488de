"""The list of actions, against the code that records them and the documents that explain them."""

import ast
import re
from pathlib import Path

from django.apps import apps
from django.contrib import admin
from django.test import RequestFactory

from casino.admin.edits import EditableAdmin
from casino.event_log.actions import ACTIONS
from casino.event_log.models import TEXT_ERASED
from casino.staff.models import Staff
from wallets.models.books import PAYMENTS

ROOT = Path(__file__).parents[3]
PACKAGES = (
    *("backoffice", "casino", "client", "games", "odds"),
    *("audit", "free_bets", "hosting", "integrations", "play", "seamless", "wallets"),
)


def edits():
    """The actions that EditableAdmin makes from the names of models."""
    request = RequestFactory().get("/")
    request.user = Staff(is_superuser=True)
    for model in filter(admin.site.is_registered, apps.get_models()):
        page = admin.site.get_model_admin(model)
        if isinstance(page, EditableAdmin):
            name = (page.logged_as or model._meta.verbose_name).replace(" ", "_")
            if page.has_add_permission(request):
                yield f"{name}_added"
            if page.has_change_permission(request):
                yield f"{name}_changed"


def spelled(action):
    """The names that an argument can be. One that is worked out gives its own source instead."""
    if isinstance(action, ast.IfExp):
        return spelled(action.body) | spelled(action.orelse)
    return {action.value if isinstance(action, ast.Constant) else ast.unparse(action)}


def recorded_in(source):
    """The actions given to `events.record`, to a function that passes one on to it, or to Edit."""
    tree = ast.parse(source)
    recorders = {"events.record": 0, "record": 0}  # Which of its arguments is the action.
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and "events.record(action" in ast.unparse(node):
            names = [it.arg for it in node.args.args if it.arg != "self"]
            place = names.index("action") if "action" in names else 0
            recorders |= {node.name: place, f"self.{node.name}": place}
    found = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and ast.unparse(node.func) in recorders:
            named = [it.value for it in node.keywords if it.arg == "action"]
            found |= spelled(named[0] if named else node.args[recorders[ast.unparse(node.func)]])
        elif isinstance(node, ast.Call) and ast.unparse(node.func) == "Edit":
            found |= spelled(node.args[1])
    return found - {"action", "self.action"}


def test_the_list_has_exactly_the_actions_that_the_code_records():
    worked_out = {
        "backoffice/erasure.py": [TEXT_ERASED],
        "casino/admin/edits.py": edits(),
        "wallets/payments.py": [*PAYMENTS, "reversal"],
    }
    recorded = {"free_bets_granted"}  # These are made many at a time.
    for path in (path for package in PACKAGES for path in (ROOT / package).rglob("*.py")):
        source = path.read_text()
        found = recorded_in(source) if re.search(r"record\(|Edit\(", source) else set()
        if names := worked_out.get(path.relative_to(ROOT).as_posix()):
            found = {*filter(str.isidentifier, found), *names}
        recorded |= found
    assert recorded == set(ACTIONS)


def test_the_schema_explains_each_action_and_takes_any(operator):
    paths = operator.get("/api/schema?format=json").expect(200)["paths"]
    (path,) = (it for it in paths if it.endswith("/reports/events"))
    (action,) = (it for it in paths[path]["get"]["parameters"] if it["name"] == "action")
    assert dict(re.findall(r"- `(\w+)`: (.+)\.", action["description"])) == ACTIONS
    assert "enum" not in action["schema"]
