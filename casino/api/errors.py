"""Gives every error the same JSON shape, whether it came from a view, the router or a crash."""

import logging
import sys
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from drf_standardized_errors.handler import exception_handler
from rest_framework.exceptions import UnsupportedMediaType
from rest_framework.renderers import JSONRenderer

from casino import database
from casino.database import standby
from casino.refusals import Invalid, NotFound, Refusal, Unavailable

logger = logging.getLogger(__name__)


def handle(fault: Exception, context: Any) -> HttpResponse | None:
    if database.is_away(fault):
        fault = database_away(fault)
    if isinstance(fault, Refusal):
        return refuse(fault)
    if isinstance(fault, UnsupportedMediaType):
        fault = UnsupportedMediaType("", "Send JSON, with 'Content-Type: application/json'.")
    return exception_handler(fault, context)


def refuse(refusal: Refusal) -> JsonResponse:
    error: dict[str, Any] = {"code": refusal.code, "detail": refusal.detail, "attr": refusal.attr}
    if refusal.meta:
        error["meta"] = refusal.meta
    answer = _answer(refusal.status, error)
    if refusal.status == 401:
        answer["WWW-Authenticate"] = "Bearer"
    if refusal.wait:
        answer["Retry-After"] = refusal.wait
    return answer


def first_error(faults: Any, path: tuple[str, ...] = ()) -> str:
    """The first of DRF's errors, after the name of its field, where there is room for only one."""
    if isinstance(faults, dict):
        name, inner = next(iter(faults.items()))
        return first_error(inner, path if name == "non_field_errors" else (*path, name))
    return f"{'.'.join(map(str, path))}: {faults[0]}".removeprefix(": ")


def database_away(fault: Exception | None = None) -> Unavailable:
    if fault:
        logger.error("The database is away: %s", fault)
    detail = "The database did not answer in time, or takes no writes. Try again shortly."
    if isinstance(fault, standby.Behind):
        detail = str(fault)
    return Unavailable("database_unavailable", detail)


def bad_request(request: HttpRequest, exception: Exception) -> JsonResponse:
    return refuse(Invalid("bad_request", "The request is malformed, or has too many fields."))


def no_such_route(request: HttpRequest, exception: Exception) -> JsonResponse:
    return refuse(NotFound("route. The routes are listed at /api/docs"))


def crash(request: HttpRequest) -> JsonResponse:
    if database.is_away(sys.exception()):
        return refuse(database_away())
    return _answer(500, {"code": "error", "detail": "Server Error (500)", "attr": None})


def type_of(status: int) -> str:
    if status == 400:
        return "validation_error"
    return "server_error" if status >= 500 else "client_error"


def _answer(status: int, error: dict[str, Any]) -> JsonResponse:
    # DRF's encoder writes a time as every other answer does. Django's would drop the microseconds.
    body = {"type": type_of(status), "errors": [error]}
    return JsonResponse(body, JSONRenderer.encoder_class, status=status)
