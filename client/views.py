"""Serves the browser client's one page. Its scripts get everything else from the public API."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from casino.players.models import HOUSE, Operator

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


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    return _render(request, HOUSE, frame_origins=[])


@require_safe
@xframe_options_exempt  # That header cannot name sites, and the policy takes its place.
def operators_page(request: HttpRequest, slug: str) -> HttpResponse:
    operator = get_object_or_404(Operator, slug=slug)
    return _render(request, operator.slug, frame_origins=operator.frame_origins)


def _render(request: HttpRequest, operator: str, *, frame_origins: list[str]) -> HttpResponse:
    response = render(request, "client/page.html", {"operator": operator})
    ancestors = " ".join(frame_origins) or "'none'"
    response["Content-Security-Policy"] = f"{POLICY}; frame-ancestors {ancestors}"
    response["Cache-Control"] = "no-cache"
    return response
