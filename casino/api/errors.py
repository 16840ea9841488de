"""Every error leaves in one shape, whether a view, the router or a crash produced it."""

import logging
import sys
from dataclasses import asdict
from typing import Any

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from drf_standardized_errors.handler import exception_handler
from drf_standardized_errors.types import Error, ErrorResponse
from rest_framework.exceptions import UnsupportedMediaType

from casino.refusals import Invalid, NotFound, Refusal, Unavailable

logger = logging.getLogger(__name__)


def handle(fault: Exception, context: Any) -> HttpResponse | None:
    if isinstance(fault, InterfaceError | OperationalError):
        logger.error("The database is away: %s", fault)
        fault = database_away()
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


def database_away() -> Unavailable:
    return Unavailable("database_unavailable", "The database is not answering. Try again shortly.")


def bad_request(request: HttpRequest, exception: Exception) -> JsonResponse:
    return refuse(Invalid("bad_request", "The request is malformed, or has too many fields."))


def no_such_route(request: HttpRequest, exception: Exception) -> JsonResponse:
    return refuse(NotFound("route. The routes are listed at /api/docs"))


def crash(request: HttpRequest) -> JsonResponse:
    if isinstance(sys.exception(), InterfaceError | OperationalError):
        return refuse(database_away())
    return _answer(500, Error("error", "Server Error (500)", None))


def _answer(status: int, error: Error) -> JsonResponse:
    kind: Any = "server_error" if status >= 500 else "client_error"
    body = ErrorResponse("validation_error" if status == 400 else kind, [error])
    return JsonResponse(asdict(body), status=status)
