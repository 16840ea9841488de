from functools import cache
from typing import Any

from django.apps import apps
from django.contrib.auth.backends import ModelBackend

from casino.operators.isolation import Owned
from casino.operators.models import HOUSE

# What all operators share, and a confined member may look at.
SHARED = {
    *("games.view_table", "games.view_tier", "games.view_tierlimit", "games.view_ruleset"),
    *("games.view_closure", "wallets.view_currency"),
}
# A confined member may not set up operators, even their own.
OPERATOR_SET_UP = {"players.add_operator", "players.change_operator"}


class Backend(ModelBackend):
    """Expands `view_everything`, and denies a confined member whatever spans operators."""

    def get_all_permissions(self, user_obj: Any, obj: Any = None) -> set[str]:
        granted = super().get_all_permissions(user_obj, obj)
        if "backoffice.view_everything" in granted:
            granted = granted | _every_view()
        if not granted or user_obj.operator_id is None:
            return granted
        if user_obj.operator_id == HOUSE:  # A key of the house reaches what all operators share.
            granted = granted - {"players.add_operatorkey"}
        return granted & _within_one_operator()


@cache
def _every_view() -> set[str]:
    models = [model._meta for model in apps.get_models()]
    views = {f"{model.app_label}.view_{model.model_name}" for model in models}
    return views | {"backoffice.view_reports"}


@cache
def _within_one_operator() -> set[str]:
    """All that a confined member can be allowed. A new model is in it only if it is `Owned`."""
    allowed = set(SHARED)
    for meta in (model._meta for model in apps.get_models() if issubclass(model, Owned)):
        names = [f"{verb}_{meta.model_name}" for verb in ("view", *meta.default_permissions)]
        allowed |= {f"{meta.app_label}.{name}" for name in (*names, *dict(meta.permissions))}
    return allowed - OPERATOR_SET_UP
