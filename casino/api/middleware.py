"""Middleware for every route: it checks the URL, and applies the database's deadlines."""

import re
from collections.abc import Iterator
from typing import Any, cast

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse

from casino.api.errors import refuse
from casino.api.proxies import Handler
from casino.database import deadlines, standby
from casino.refusals import Invalid, NotFound

PROBES = ("/healthz", "/readyz", "/metrics")
SLASH_OPTIONAL = ("/api/", *PROBES)
# Reports and a player's export, which may take long. deploy/nginx.conf repeats this.
REPORTS = re.compile(r"/((api/v1/operator|admin)/reports/|(api/v1|admin/players)/.+/export/?$)")


def check_address(get_response: Handler) -> Handler:
    """Refuses a URL that no view should see, and drops the optional trailing slash."""

    def middleware(request: HttpRequest) -> HttpResponse:
        # A balancer or a monitor asks each node by its own address, or names no host at all.
        # These routes make no link from the host, so a forged one can do no harm.
        if request.path_info.removesuffix("/") in PROBES:
            request.META["HTTP_HOST"] = "localhost"
        try:
            request.get_host()
        except DisallowedHost:
            detail = (
                "This host name is not served. The operator can add it to CASINO_ALLOWED_HOSTS."
            )
            return refuse(Invalid("unknown_host", detail, "Host"))

        # PostgreSQL text cannot contain a NUL, not even as a value to search for.
        if "\0" in request.path_info:
            return refuse(NotFound("route"))
        for name, values in request.GET.lists():
            if any("\0" in value for value in values):
                return refuse(Invalid("invalid", "Null characters are not allowed.", name))

        # Strip the slash here, because a redirect would make some clients drop a POST's body.
        if request.path_info.startswith(SLASH_OPTIONAL):
            request.path_info = request.path_info.removesuffix("/")
        return get_response(request)

    return middleware


def keep_deadlines(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        is_report = REPORTS.match(request.path_info)
        with deadlines.within(deadlines.REPORT if is_report else deadlines.REQUEST):
            response: Any = get_response(request)
        if is_report and response.streaming:
            response.streaming_content = _with_deadlines(response.streaming_content)
        return cast(HttpResponse, response)

    return middleware


def _with_deadlines(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """An export's chunks are made after its view has returned, each perhaps on another thread."""
    while True:
        with deadlines.within(deadlines.REPORT), standby.reading():
            chunk = next(chunks, None)
        if chunk is None:
            return
        yield chunk
