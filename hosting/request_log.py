"""Gives each request an id, a log line and a place in the latency histogram."""

import logging
import random
import re
import time
from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from prometheus_client import Counter, Histogram

from casino.api.proxies import Handler
from hosting import logs

logger = logging.getLogger("casino.requests")

LATENCY = Histogram(
    "casino_request_seconds",
    "The time taken to answer a request.",
    ["method", "route", "status"],
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
DROPPED = Counter("casino_log_lines_dropped", "Not written, since nobody read standard error.")
METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}
REQUEST_ID = re.compile(r"[\w.-]{1,48}", re.ASCII)


def observe(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        offered = request.META.get("HTTP_X_REQUEST_ID", "")
        request_id = offered if REQUEST_ID.fullmatch(offered) else random.randbytes(8).hex()
        started = time.perf_counter()
        logs.request_id.set(request_id)

        response = get_response(request)

        response["X-Request-ID"] = request_id
        seconds, status = time.perf_counter() - started, response.status_code
        # Labels come from closed sets, so that a caller cannot make the metrics grow.
        method = request.method if request.method in METHODS else "other"
        route = request.resolver_match.route if request.resolver_match else "other"
        route = "admin" if route.startswith("admin") else route
        # Workers write their metrics to files. A failure to write one must not fail the request.
        with suppress(OSError):
            LATENCY.labels(method, route, status).observe(seconds)
            if dropped := logs.Handler.dropped:
                logs.Handler.dropped -= dropped
                DROPPED.inc(dropped)
        fields = {"status": status, "ms": round(seconds * 1000, 1)}
        logger.info("%s %.200s %s", method, request.path, status, extra={"fields": fields})
        return response

    return middleware
