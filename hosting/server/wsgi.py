"""Turns aiohttp's requests into WSGI calls to Django, and collects the responses."""

import io
import sys
from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIEnvironment

from aiohttp import web
from corsheaders.middleware import CorsMiddleware
from django.core.handlers.wsgi import WSGIRequest

from casino.api import errors
from casino.refusals import Invalid, Refusal
from casino.wsgi import django_application
from hosting.request_log import observe

CHUNK_BYTES = 32 * 1024


class Answer(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    content: Any  # Bytes, or a response that streams.


def environ_of(request: web.Request) -> WSGIEnvironment:
    path, query = (
        part.encode(errors="surrogateescape")
        for part in (request.rel_url.raw_path, request.rel_url.raw_query_string)
    )
    environ: WSGIEnvironment = {
        "REQUEST_METHOD": request.method,
        "PATH_INFO": unquote_to_bytes(path).decode("latin-1"),
        "QUERY_STRING": query.decode("latin-1"),
        "REMOTE_ADDR": request.remote or "",
        "SERVER_NAME": "localhost",
        "SERVER_PORT": "80",
        "wsgi.errors": sys.stderr,
        "wsgi.input": io.BytesIO(),
        "wsgi.url_scheme": "http",
    }
    for name, value in request.raw_headers:
        if b"_" in name:  # X_Forwarded_For could pass for the header that a proxy wrote.
            continue
        key, text = name.decode("latin-1").upper().replace("-", "_"), value.decode("latin-1")
        key = key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{key}"
        between = "; " if key == "HTTP_COOKIE" else ","
        environ[key] = f"{environ[key]}{between}{text}" if key in environ else text
    return environ


def answer(environ: WSGIEnvironment) -> Answer:
    head: list[Any] = []
    start_response: Any = lambda *started: head.extend(started)  # noqa: E731
    try:
        response: Any = django_application(environ, start_response)
    except (LookupError, ValueError):
        # Django turns later errors into responses, so this one came from parsing Content-Type.
        raise Invalid("bad_request", "This header cannot be read.", "Content-Type") from None
    if response.streaming:
        return Answer(response.status_code, head[1], response)
    response.close()
    return Answer(response.status_code, head[1], response.content)


def refuse(environ: WSGIEnvironment, refusal: Refusal) -> Answer:
    """Build a refusal with a request id, a log line and CORS headers, as Django's would have.

    This runs on the event loop, so it must stay quick.
    """
    refusing: Any = CorsMiddleware(lambda request: errors.refuse(refusal))
    response = observe(refusing)(WSGIRequest(environ | {"CONTENT_TYPE": ""}))
    return Answer(response.status_code, list(response.items()), response.content)


def next_chunk(parts: Iterator[bytes]) -> bytes:
    """Join a streaming response's parts, which may be single rows, into one chunk to send."""
    chunk = bytearray()
    for part in parts:
        chunk += part
        if len(chunk) >= CHUNK_BYTES:
            break
    return bytes(chunk)
