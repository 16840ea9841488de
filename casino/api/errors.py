"""Gives every error the same JSON shape, whether it came from a view, the router or a crash."""

import logging
import sys
from dataclasses import asdict
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from drf_standardized_errors.handler import exception_handler
from drf_standardized_errors.types import Error, ErrorResponse
from rest_framework.exceptions import UnsupportedMediaType

from casino import database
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
    answer = _answer(refusal.status, Error(refusal.code, refusal.detail, refusal.attr))
    if refusal.status == 401:
        answer["WWW-Authenticate"] = "Bearer"
    if refusal.wait:
        answer["Retry-After"] = refusal.wait
    return answer


def database_away(fault: Exception | None = None) -> Unavailable:
    if fault:
        logger.error("The database is away: %s", fault)
    detail = "The database did not answer in time, or takes no writes. Try again shortly."
    return Unavailable("database_unavailable", detail)


def bad_request(request: HttpRequest, exception: Exception) -> JsonResponse:
    return refuse(Invalid("bad_request", "The request is malformed, or has too many fields."))


def no_such_route(request: HttpRequest, exception: Exception) -> JsonResponse:
    return refuse(NotFound("route. The routes are listed at /api/docs"))


def crash(request: HttpRequest) -> JsonResponse:
    if database.is_away(sys.exception()):
        return refuse(database_away())
    return _answer(500, Error("error", "Server Error (500)", None))


def _answer(status: int, error: Error) -> JsonResponse:
    kind: Any = "server_error" if status >= 500 else "client_error"
    body = ErrorResponse("validation_error" if status == 400 else kind, [error])
    return JsonResponse(asdict(body), status=status)
