"""Serves the browser client's page. Its scripts get everything else from the public API."""

from typing import Any

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

import casino
from casino import database
from casino.database import deadlines
from casino.operators import logos
from casino.operators.models import HOUSE, Logo, Operator
from casino.operators.origins import as_sources
from client import assets

POLICY = "; ".join(
    [
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self'",
        "img-src 'self'",
        "connect-src 'self'",
        "base-uri 'none'",
        "form-action 'none'",
        # With these two, the browser refuses to parse any string as HTML.
        "require-trusted-types-for 'script'",
        "trusted-types 'none'",
    ]
)

MAIN, LINKED_ROUND = "js/main.js", "js/linked-round/main.js"
TABLE = ("js/screens/table.js", "js/table/pay-table.js", "js/table/room.js")
ENGLISH = "js/languages/en.js"
UNNAMED_HOUSE = "House"  # The name that a migration gave it. Players see "Casino" instead.


@require_safe
@gzip_page
def page(request: HttpRequest) -> HttpResponse:
    try:
        with deadlines.within(deadlines.PING):
            house = Operator.objects.get(slug=HOUSE)
            logo = logos.find(house)
    except Error as fault:
        if not database.is_away(fault):
            raise
        # The page can tell the player that the casino is away, and carry on when it is back.
        house, logo = Operator(slug=HOUSE, name=UNNAMED_HOUSE), None
    return _render(request, house, logo, origins=[], signs_in=True)


@require_safe
@gzip_page
@xframe_options_exempt  # That header cannot name sites, and the policy takes its place.
def operators_page(request: HttpRequest, slug: str) -> HttpResponse:
    operator = get_object_or_404(Operator, slug=slug)
    logo = logos.find(operator)
    return _render(request, operator, logo, origins=operator.frame_origins)


@require_safe
@gzip_page
def linked_round(request: HttpRequest, slug: str) -> HttpResponse:
    operator = get_object_or_404(Operator, slug=slug)
    return _render(request, operator, logos.find(operator), origins=[], script=LINKED_ROUND)


def _render(
    request: HttpRequest,
    operator: Operator,
    logo: Logo | None,
    *,
    origins: list[str],
    signs_in: bool = False,
    script: str = MAIN,
) -> HttpResponse:
    is_unnamed = (operator.slug, operator.name) == (HOUSE, UNNAMED_HOUSE)
    shown = {
        "slug": operator.slug,
        "name": "Casino" if is_unnamed else operator.name,
        "colour": operator.colour or None,
        "logo": logo and logo.url,
        "origins": origins,
        "signs_in": signs_in,
        "registration": signs_in and settings.REGISTRATION_OPEN,
        "owns_limits": operator.owns_limits,
        "notices": operator.notices,
        "version": f"{casino.__version__} ({assets.version()})",
    }
    response = render(request, "client/page.html", {"operator": shown} | _scripts(request, script))
    response["Content-Security-Policy"] = f"{POLICY}; frame-ancestors {as_sources(origins)}"
    response["Cache-Control"] = "no-cache"
    return response


def _scripts(request: HttpRequest, script: str) -> dict[str, Any]:
    """What to fetch ahead. The language is a guess, since the page makes the choice."""
    locale = request.GET.get("locale") or request.headers.get("Accept-Language", "")
    phrases = f"js/languages/{locale[:2].lower()}.js"
    first = assets.with_imports(script, phrases if phrases in assets.files() else ENGLISH)
    later = [it for it in assets.with_imports(*TABLE) if it not in first and script == MAIN]
    imports = {
        module: [it for it in assets.with_imports(f"js/{module}") if it not in first + later]
        for module in ("screens/lobby.js", "deck/face.js")
    }
    return {
        "assets": assets.url(),
        "script": script,
        "needed_first": first[1:],
        "needed_next": later,
        "imports": imports,
    }
