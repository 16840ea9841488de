"""Reads each request and writes each answer on the event loop, so a slow client holds no thread.

A request goes through these steps:

1. This module reads all of it, and `lanes` chooses the thread pool for its kind of work.
2. `caller_lookup` finds its operator and player.
3. It waits in `caller_queues` behind that caller's earlier requests.
4. It waits for a thread of its lane, which `fair_pool` shares among operators. A move, or a request
   for balances, waits for a place in the next batch of a `batch_thread` instead.
5. `wsgi` runs it through Django, and this module writes the answer.
"""

import asyncio
import io
import logging
import re
import socket
import struct
from collections import Counter
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import Any
from wsgiref.types import WSGIEnvironment

from aiohttp import HttpVersion11, web
from aiohttp.http import HttpProcessingError

from casino.api import sizes
from casino.refusals import Invalid, Refusal, TooSlow
from hosting.server import lanes, wsgi
from hosting.server.batch_thread import BatchThread, PausableItem
from hosting.server.caller_lookup import CallerLookup
from hosting.server.caller_queues import CallerQueues, queue_key
from hosting.server.lanes import Lane, Lanes, WorkItem, busy

logger = logging.getLogger(__name__)

HEADER_SECONDS = 30  # For a request's headers, and so for an idle connection too.
STALL_SECONDS = 15  # For a whole body to arrive, and for each chunk of an answer to be taken.
MAX_EXPORTS = 16  # For each operator.
MAX_UPLOADS = 8  # Each is held in memory, and is read before its sender is known.
MAX_EXPORT_SLEEP_SECONDS = 1  # Between two chunks.

# The routes whose views pause. See `casino/pausing.py`.
MOVES = re.compile(r"/api/v1/rounds(/[^/]+/actions)?/?")
BALANCES = re.compile(r"/api/v1/(wallets(/[^/]+)?|operator/players/[^/]+/wallets)/?")


def runner(threads: int) -> web.AppRunner:
    gateway, application = Gateway(threads), web.Application()
    application.router.add_route(
        "*", r"/{path:[\s\S]*}", gateway.handle, expect_handler=_expect_continue
    )
    application.on_shutdown.append(gateway.stop_reading)
    logging.getLogger("aiohttp.server").addFilter(_is_our_fault)
    return web.AppRunner(
        application,
        access_log=None,
        auto_decompress=False,
        keepalive_timeout=HEADER_SECONDS,
        # aiohttp refuses an oversized header with a bare 400. Its limits are set above ours, so
        # that `sizes` usually refuses first and says what is wrong.
        max_line_size=4 * sizes.MAX_HEAD_BYTES,
        max_field_size=4 * sizes.MAX_HEAD_BYTES,
        max_headers=100,
    )


async def _expect_continue(request: web.Request) -> None:
    """Answers `Expect: 100-continue`, unless the body would be refused."""
    fits = (request.content_length or 0) <= sizes.max_body(request.path)
    if fits and request.version == HttpVersion11 and request.transport:
        request.transport.write(b"HTTP/1.1 100 Continue\r\n\r\n")


def _is_our_fault(record: logging.LogRecord) -> bool:
    """Drop aiohttp's logs of malformed requests, whose tracebacks quote the caller's headers."""
    faults = HttpProcessingError | web.RequestPayloadError
    return not (record.exc_info and isinstance(record.exc_info[1], faults))


class Gateway:
    def __init__(self, threads: int) -> None:
        self.lanes = Lanes(threads)
        # Balances have their own thread, since on SQLite a batch of moves may wait to write.
        self.moves, self.balances = BatchThread("moves"), BatchThread("balances")
        self.callers, self.queues = CallerLookup(), CallerQueues()
        self.exports, self.uploads = Counter[tuple[str, bool]](), 0
        self.body_timeouts: set[asyncio.Timeout] = set()

    async def handle(self, request: web.Request) -> web.StreamResponse:
        environ = wsgi.environ_of(request)
        is_upload = request.body_exists and bool(sizes.UPLOADS.match(request.path))
        self.uploads += is_upload
        try:
            sizes.check_head(environ)
            if is_upload and self.uploads > MAX_UPLOADS:
                raise busy()
            body = await self._read_body(request)
            environ |= {"wsgi.input": io.BytesIO(body), "CONTENT_LENGTH": str(len(body))}
            lane, since = self.lanes.of(request.method, environ["PATH_INFO"], body), monotonic()
            caller = await self.callers.find(environ, body, lane, since)
            work = partial(_answer_if_connected, request, environ)
            if thread := self._batch_thread(request.method, environ["PATH_INFO"], lane):
                item: WorkItem[Any] = PausableItem(thread, work, lane, caller.operator, since=since)
            else:
                item = WorkItem(work, lane, caller.operator, since=since)
            answer = await self.queues.run(item, queue_key(caller, environ, body))
            if not isinstance(answer.content, bytes):
                return await self._stream(request, answer, lane, caller.operator)
        except Refusal as refusal:
            answer = wsgi.refuse(environ, refusal)
        finally:
            self.uploads -= is_upload
        response = web.Response(status=answer.status, headers=answer.headers, body=answer.content)
        try:
            await _begin(request, response)
            await _end(response)
        except (ConnectionError, TimeoutError):
            _reset(request)
        return response

    def _batch_thread(self, method: str, path: str, lane: Lane) -> BatchThread | None:
        if lane is self.lanes.reports:  # Its longer deadlines would apply to the whole batch.
            return None
        if method == "POST":
            return self.moves if MOVES.fullmatch(path) else None
        return self.balances if BALANCES.fullmatch(path) else None

    async def _read_body(self, request: web.Request) -> bytes:
        sizes.check_body(request.content_length or 0, request.path)
        # Usually the whole body has arrived already.
        if request.content.is_eof() and request.content_length:
            return await request.content.read()
        body, timeout = bytearray(), asyncio.timeout(STALL_SECONDS)
        try:
            async with timeout:
                self.body_timeouts.add(timeout)
                while chunk := await request.content.readany():
                    body += chunk
                    sizes.check_body(len(body), request.path)
        except TimeoutError:
            if timeout not in self.body_timeouts:  # The server is stopping.
                raise busy() from None
            detail = f"The body did not arrive within {STALL_SECONDS} seconds."
            raise TooSlow("request_timeout", detail) from None
        except (ConnectionError, HttpProcessingError, web.RequestPayloadError):
            raise Invalid("bad_request", "The body was cut short, or is malformed.") from None
        finally:
            self.body_timeouts.discard(timeout)
        return bytes(body)

    async def stop_reading(self, application: web.Application) -> None:
        """End the waits for request bodies, because aiohttp delivers no more data once it stops."""
        while self.body_timeouts:
            if not (timeout := self.body_timeouts.pop()).expired():
                timeout.reschedule(monotonic())

    async def _stream(
        self, request: web.Request, answer: wsgi.Answer, lane: Lane, operator: str
    ) -> web.StreamResponse:
        """Stream a file or an export. A thread makes each chunk, but never waits for the client."""
        response = web.StreamResponse(status=answer.status, headers=answer.headers)
        next_chunk = partial(wsgi.next_chunk, iter(answer.content))
        is_export = lane is self.lanes.reports
        # Players' own exports are counted apart, so that they cannot crowd out their operator's.
        owner = operator, request.path.startswith("/api/v1/me/")
        if is_export and self.exports[owner] >= MAX_EXPORTS:
            lane.pool.submit(operator, answer.content.close)
            raise busy()
        self.exports[owner] += is_export
        try:
            # Shrink the send buffer, or the kernel would queue megabytes for a stalled client.
            _set_option(request, socket.SO_SNDBUF, 4 * wsgi.CHUNK_BYTES)
            # HTTP/1.0 has no chunks, so only closing the connection can mark the end.
            if request.version < HttpVersion11:
                response.force_close()
            await _begin(request, response)
            while request.method != "HEAD" and (
                chunk := await lanes.run(next_chunk, lane, operator, since=(began := monotonic()))
            ):
                # An export shares the GIL with play, so it backs off while play has work.
                if is_export and self.lanes.play.has_work():
                    await asyncio.sleep(min(3 * (monotonic() - began), MAX_EXPORT_SLEEP_SECONDS))
                async with asyncio.timeout(STALL_SECONDS):
                    await response.write(chunk)
            await _end(response)
        except (ConnectionError, TimeoutError):
            _reset(request)
        except Exception:
            logger.exception("An answer was cut short.")
            _reset(request)
        finally:
            self.exports[owner] -= is_export
            lane.pool.submit(operator, answer.content.close)
        return response


def _answer_if_connected(request: web.Request, environ: WSGIEnvironment) -> wsgi.Answer:
    if request.transport is None:  # The client disconnected while the request was queued.
        raise busy()
    return wsgi.answer(environ)


async def _begin(request: web.Request, response: web.StreamResponse) -> None:
    if request.transport is None:
        raise ConnectionResetError
    # With no write buffer, a write waits until the kernel has all the data. So the write's timeout
    # covers every byte.
    request.transport.set_write_buffer_limits(high=0)
    if not request.content.is_eof():
        response.force_close()
    response.headers["Server"] = "casino"
    await response.prepare(request)


async def _end(response: web.StreamResponse) -> None:
    async with asyncio.timeout(STALL_SECONDS):
        await response.write_eof()


def _reset(request: web.Request) -> None:
    """Close with a TCP reset, so that a client cannot take a partial answer for a whole one."""
    _set_option(request, socket.SO_LINGER, struct.pack("ii", 1, 0))
    if request.transport:
        request.transport.abort()


def _set_option(request: web.Request, option: int, value: int | bytes) -> None:
    if connection := request.get_extra_info("socket"):
        with suppress(OSError):  # The client has gone.
            connection.setsockopt(socket.SOL_SOCKET, option, value)
