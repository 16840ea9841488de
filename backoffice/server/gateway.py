"""Reads each request and writes each answer on the event loop, so a slow client holds no thread.

Django sees a request only when all of it has come, in the caller's turn, on a thread of its lane.
"""

import asyncio
import io
import logging
import socket
import struct
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIEnvironment

from aiohttp import web
from aiohttp.http import HttpProcessingError
from corsheaders.middleware import CorsMiddleware
from django.core.handlers.wsgi import WSGIRequest

from backoffice.observing import observe
from backoffice.server.lanes import Lane, Lanes, busy
from backoffice.server.turns import Turns
from casino.api import errors, sizes
from casino.refusals import Invalid, Refusal, TooSlow
from casino.wsgi import django_application

logger = logging.getLogger(__name__)

HEAD_SECONDS = 30  # For a request's headers, and so for an idle connection too.
STALL_SECONDS = 15  # For a whole body to arrive, and for each piece of an answer to be taken.
PIECE_BYTES = 64 * 1024
MOST_EXPORTS = 16


def runner(threads: int) -> web.AppRunner:
    application = web.Application()
    application.router.add_route("*", r"/{path:[\s\S]*}", Gateway(threads).handle)
    logging.getLogger("aiohttp.server").addFilter(_is_our_fault)
    return web.AppRunner(
        application,
        access_log=None,
        auto_decompress=False,
        keepalive_timeout=HEAD_SECONDS,
        # aiohttp refuses with a bare 400. Up to here, `sizes` can say what is wrong.
        max_line_size=4 * sizes.MAX_HEAD_BYTES,
        max_field_size=4 * sizes.MAX_HEAD_BYTES,
        max_headers=100,
    )


def _is_our_fault(record: logging.LogRecord) -> bool:
    """What is not HTTP gets a 400. Its traceback would quote the caller's headers."""
    faults = HttpProcessingError | web.RequestPayloadError
    return not (record.exc_info and isinstance(record.exc_info[1], faults))


class Gateway:
    def __init__(self, threads: int) -> None:
        self.lanes = Lanes(threads)
        self.turns = Turns(self.lanes.play)
        self.exports = 0

    async def handle(self, request: web.Request) -> web.StreamResponse:
        environ = _environ(request)
        try:
            sizes.check_head(environ)
            body = await _read_body(request)
            environ |= {"wsgi.input": io.BytesIO(body), "CONTENT_LENGTH": str(len(body))}
            since, lane = _now(), self.lanes.of(request.method, environ["PATH_INFO"], body)
            async with self.turns.take(lane, environ, body, since=since) as turn:
                status, headers, content = await lane.run(partial(_django, environ), since=since)
                turn.ended_in(status)
            if isinstance(content, bytes):
                response = web.Response(status=status, headers=headers, body=content)
            else:
                stream = web.StreamResponse(status=status, headers=headers)
                return await self._stream(request, stream, content, lane)
        except Refusal as refusal:
            response = _refusal(environ, refusal)
            if not request.content.is_eof():
                response.force_close()
        try:
            await _begin(request, response)
        except (ConnectionError, TimeoutError):
            _drop(request)
        return response

    async def _stream(
        self, request: web.Request, response: web.StreamResponse, content: Any, lane: Lane
    ) -> web.StreamResponse:
        """A file or an export. A thread makes each piece, and none waits for it to be read."""
        is_export, chunks = lane is self.lanes.reports, iter(content)
        if is_export and self.exports >= MOST_EXPORTS:
            raise busy()
        self.exports += is_export
        try:
            # Or the kernel would take megabytes for a reader who takes nothing.
            _set_option(request, socket.SO_SNDBUF, 2 * PIECE_BYTES)
            await _begin(request, response)
            while request.method != "HEAD" and (
                piece := await lane.run(partial(_next_piece, chunks), since=_now())
            ):
                async with asyncio.timeout(STALL_SECONDS):
                    await response.write(piece)
            async with asyncio.timeout(STALL_SECONDS):
                await response.write_eof()
        except (ConnectionError, TimeoutError):
            _drop(request)
        except Exception:
            logger.exception("An answer was cut short.")
            _drop(request)
        finally:
            self.exports -= is_export
            lane.threads.submit(content.close)
        return response


def _environ(request: web.Request) -> WSGIEnvironment:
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


async def _read_body(request: web.Request) -> bytes:
    sizes.check_body(request.content_length or 0)
    body = bytearray()
    try:
        async with asyncio.timeout(STALL_SECONDS):
            while piece := await request.content.readany():
                body += piece
                sizes.check_body(len(body))
    except TimeoutError:
        detail = f"The body did not arrive within {STALL_SECONDS} seconds."
        raise TooSlow("request_timeout", detail) from None
    except (ConnectionError, HttpProcessingError, web.RequestPayloadError):
        raise Invalid("bad_request", "The body was cut short, or is malformed.") from None
    return bytes(body)


def _django(environ: WSGIEnvironment) -> tuple[int, list[tuple[str, str]], Any]:
    """The status, the headers, and the content: bytes, or a response that streams."""
    started: list[Any] = []
    response: Any = django_application(environ, lambda *head: started.extend(head))  # type: ignore[arg-type]
    if response.streaming:
        return response.status_code, started[1], response
    response.close()
    return response.status_code, started[1], response.content


def _next_piece(chunks: Iterator[bytes]) -> bytes:
    piece = bytearray()
    for chunk in chunks:
        piece += chunk
        if len(piece) >= PIECE_BYTES // 2:
            break
    return bytes(piece)


def _refusal(environ: WSGIEnvironment, refusal: Refusal) -> web.Response:
    """With a request id, a log line and CORS headers, as if Django had refused."""
    request = WSGIRequest(environ | {"CONTENT_TYPE": ""})
    answering: Any = CorsMiddleware(lambda request: errors.refuse(refusal))
    answer = observe(answering)(request)
    return web.Response(
        status=answer.status_code, headers=dict(answer.items()), body=answer.content
    )


async def _begin(request: web.Request, response: web.StreamResponse) -> None:
    """Send the head, and the body too unless it streams."""
    if request.transport is None:
        raise ConnectionResetError
    # So that a write waits until the kernel has all of it, and nothing is left with no deadline.
    request.transport.set_write_buffer_limits(high=0)
    response.headers["Server"] = "casino"
    async with asyncio.timeout(STALL_SECONDS):
        await response.prepare(request)
        if isinstance(response, web.Response):
            await response.write_eof()


def _drop(request: web.Request) -> None:
    """With a reset, so that no client can take half an answer for the whole."""
    _set_option(request, socket.SO_LINGER, struct.pack("ii", 1, 0))
    if request.transport:
        request.transport.abort()


def _set_option(request: web.Request, option: int, value: int | bytes) -> None:
    if connection := request.get_extra_info("socket"):
        with suppress(OSError):  # The client has gone.
            connection.setsockopt(socket.SOL_SOCKET, option, value)


def _now() -> float:
    return asyncio.get_running_loop().time()
