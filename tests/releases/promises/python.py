"""The promises in the offered Python modules. A name is written `module:attribute`."""

import ast
import enum
import inspect
import pkgutil
import typing
from importlib import import_module
from inspect import Parameter

from django.conf import settings
from django.db import models

from tests.releases.promises import promise, source

# Each with all the modules below it. Models and jobs are offered too. docs/upgrading.md lists them.
OFFERED = """
    backoffice.approvals backoffice.audit.full backoffice.roles
    casino.celery casino.settings casino.urls casino.wsgi
    casino.guards casino.ids casino.refusals casino.signing
    casino.players.accounts casino.players.events casino.players.passwords casino.players.tokens
    games.engine games.orders games.play games.receipts games.seeds games.voids
    odds.drift odds.rule_sets odds.sheet odds.simulation
    wallets.chain wallets.checkpoints wallets.grants wallets.ledger wallets.limits wallets.money
    wallets.payments wallets.sealer
"""
POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
NAMED = (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)


def offered_names():
    modules = [import_module(name) for name in OFFERED.split()]
    modules += [app.models_module for app in source.own_apps() if app.models_module]
    for package in [it for it in modules if hasattr(it, "__path__")]:
        below = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
        modules += [import_module(it.name) for it in below]
    jobs = [":".join(job.rsplit(".", 1)) for job in settings.JOBS]
    return sorted({*jobs, *(name for module in modules for name in own_names(module))})


def own_names(module):
    """The public names that a module defines or lists in `__all__`, and not those it imports."""
    defined = _defined(ast.parse(inspect.getsource(module)).body, module)
    return [f"{module.__name__}:{name}" for name in (*defined, *getattr(module, "__all__", ()))]


def describe(names):
    """Names are looked up as a program would, so one that has moved and is re-exported counts."""
    found = {}
    for name in names:
        try:
            found[name] = _promise_of(pkgutil.resolve_name(name))
        except (AttributeError, ImportError):
            if _is_instance_attribute(name):
                found[name] = promise()
    return found


def _defined(statements, owner):
    names = []
    for node in statements:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.append(node.name)
        if isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            names += [it.id for each in targets for it in ast.walk(each) if _is_set(it, ast.Name)]
        if isinstance(node, ast.ClassDef) and node.name != "Meta":
            cls = getattr(owner, node.name)
            members = [*_defined(node.body, cls), *_set_on_self(node), *_relations(cls)]
            names += [f"{node.name}.{member}" for member in members]
    return [it for it in names if it != "Meta" and not it.startswith("_") and "._" not in it]


def _is_set(node, kind):
    return isinstance(node, kind) and isinstance(node.ctx, ast.Store)


def _set_on_self(tree):
    stores = [it for it in ast.walk(tree) if _is_set(it, ast.Attribute)]
    return [it.attr for it in stores if ast.unparse(it.value) == "self"]


def _relations(cls):
    """Such as `Player.tokens`, which another model's foreign key puts there."""
    if not issubclass(cls, models.Model):
        return []
    reverse = [it for it in cls._meta.get_fields() if it.auto_created and not it.concrete]
    return [it.get_accessor_name() for it in reverse if source.is_own(it.related_model.__module__)]


def _is_instance_attribute(name):
    owner, _, attribute = name.rpartition(".")
    if ":" not in owner:
        return False
    try:
        classes = inspect.getmro(pkgutil.resolve_name(owner))
    except (AttributeError, ImportError):
        return False
    return any(
        attribute in inspect.get_annotations(cls) or attribute in _set_on_self(source.tree_of(cls))
        for cls in classes
    )


def _promise_of(thing):
    if isinstance(thing, enum.Enum):
        return promise([f"value {thing.value}"])
    if inspect.isclass(thing):
        return _class(thing) if source.is_own(thing.__module__) else promise()
    is_type_alias = typing.get_origin(thing) is not None
    return promise(*_arguments(thing)) if callable(thing) and not is_type_alias else promise()


def _class(cls):
    if issubclass(cls, models.Model):
        needs = [it.name for it in cls._meta.get_fields() if it.concrete and _must_be_given(it)]
        return promise([f"model {cls._meta.label}"], needs)
    if typing.Protocol in cls.__bases__:
        # Programs implement a protocol, so a new member is a new demand on them.
        members = [*dir(cls), *typing.get_type_hints(cls)]
        return promise(needs=[name for name in members if not name.startswith("_")])
    if typing.is_typeddict(cls) or issubclass(cls, enum.Enum):
        return promise()  # Their members have promises of their own.
    # Programs catch an exception by its base.
    bases = [f"is a {it.__name__}" for it in cls.__mro__[1:] if issubclass(it, Exception)]
    has, needs = _arguments(cls)
    return promise([*bases, *has], needs)


def _must_be_given(field):
    has_default = field.get_default() is not None or field.db_default is not models.NOT_PROVIDED
    return not (has_default or field.null or field.blank)


def _arguments(function):
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # A subclass of a built-in, with no constructor of its own.
        return [], []
    has, needs = ["can be called"], []
    for place, it in enumerate(parameters):
        if it.kind in POSITIONAL:
            has.append(f"{it.name} in place {place}")
        if it.kind in NAMED:
            has.append(f"{it.name} by name")
        if it.kind not in POSITIONAL + NAMED:
            has.append(f"{it.kind.description} arguments")
        elif it.default is it.empty:
            needs.append(it.name)
    return has, needs
