"""Limits the admin to one operator: a confined member's own, or the one chosen in the switcher."""

import re
from typing import Any, cast

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme

from casino.api.proxies import Handler
from casino.ids import as_id
from casino.operators import isolation
from casino.operators.models import Operator

SESSION_KEY = "operator"
ROW_OR_FORM = re.compile(r"/admin/\w+/\w+/.+")


def narrow(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path_info.startswith("/admin/"):
            return get_response(request)
        operator = confinement(request) or (None if _ignores_switcher(request) else chosen(request))
        with isolation.confined_to(operator):
            return isolation.keep_while_streaming(get_response(request))

    return middleware


def confinement(request: HttpRequest) -> str | None:
    """The only operator that this member may see, if they are confined to one."""
    return getattr(request.user, "operator_id", None)


def chosen(request: HttpRequest) -> str | None:
    return cast(str | None, request.session.get(SESSION_KEY))


def _ignores_switcher(request: HttpRequest) -> bool:
    """A page about given rows must open from a colleague's link, or from another tab's form."""
    names_a_player = "wallet" in request.GET or as_id(request.GET.get("player", ""))
    return bool(names_a_player or ROW_OR_FORM.fullmatch(request.path_info))


def switchable(request: HttpRequest) -> list[Operator]:
    """The operators that this member can switch between. There are none if they see only one."""
    if confinement(request) or not admin.site.has_permission(request):
        return []
    with isolation.unconfined():
        operators = list(Operator.objects.all())
    return operators if len(operators) > 1 else []


def context(request: HttpRequest) -> dict[str, Any]:
    """What every page needs for the switcher."""
    return {"operators": switchable(request), "chosen_operator": chosen(request)}


def choose(request: HttpRequest) -> HttpResponse:
    """Remember the switcher's choice, and go on to the page that `next` names."""
    slug = request.GET.get("operator")
    request.session[SESSION_KEY] = slug if slug in [it.slug for it in switchable(request)] else None
    page = request.GET.get("next", "")
    is_ours = page.startswith("/admin/") and url_has_allowed_host_and_scheme(page, None)
    return redirect(page if is_ours else "admin:index")


def operator_of(row: Model) -> str | None:
    if not isinstance(row, isolation.Owned) or isinstance(row, Operator):
        return None
    *steps, last = row.path_to_operator.split("__")
    for step in steps:
        row = getattr(row, step)
    return str(row.serializable_value(last))
