"""Reads each request and writes each answer on the event loop, so a slow client holds no thread.

Django gets a request only once all of it has arrived. The request then waits for its caller's
earlier requests (see `turns`), and runs in the thread pool for its kind of work (see `lanes`),
where operators take turns (see `callers` and `pool`).
"""

import asyncio
import io
import logging
import socket
import struct
from collections import Counter
from contextlib import suppress
from functools import partial
from wsgiref.types import WSGIEnvironment

from aiohttp import HttpVersion11, web
from aiohttp.http import HttpProcessingError

from casino.api import sizes
from casino.refusals import Invalid, Refusal, TooSlow
from hosting.server import lanes, wsgi
from hosting.server.callers import Callers
from hosting.server.lanes import Lane, Lanes, Later, Ticket, busy, now
from hosting.server.turns import Turns, line_of

logger = logging.getLogger(__name__)

HEAD_SECONDS = 30  # For a request's headers, and so for an idle connection too.
STALL_SECONDS = 15  # For a whole body to arrive, and for each piece of an answer to be taken.
MOST_EXPORTS = 16  # For each operator.
LONGEST_REST_SECONDS = 1  # Of an export, between two pieces.


def runner(threads: int) -> web.AppRunner:
    gateway, application = Gateway(threads), web.Application()
    application.router.add_route("*", r"/{path:[\s\S]*}", gateway.handle, expect_handler=_invite)
    application.on_shutdown.append(gateway.stop_reading)
    logging.getLogger("aiohttp.server").addFilter(_is_our_fault)
    return web.AppRunner(
        application,
        access_log=None,
        auto_decompress=False,
        keepalive_timeout=HEAD_SECONDS,
        # aiohttp refuses an oversized header with a bare 400. Its limits are set above ours, so
        # that `sizes` usually refuses first and says what is wrong.
        max_line_size=4 * sizes.MAX_HEAD_BYTES,
        max_field_size=4 * sizes.MAX_HEAD_BYTES,
        max_headers=100,
    )


async def _invite(request: web.Request) -> None:
    """Answers `Expect: 100-continue`, unless the body would be refused."""
    fits = (request.content_length or 0) <= sizes.MAX_BODY_BYTES
    if fits and request.version == HttpVersion11 and request.transport:
        request.transport.write(b"HTTP/1.1 100 Continue\r\n\r\n")


def _is_our_fault(record: logging.LogRecord) -> bool:
    """Drop aiohttp's logs of malformed requests, whose tracebacks quote the caller's headers."""
    faults = HttpProcessingError | web.RequestPayloadError
    return not (record.exc_info and isinstance(record.exc_info[1], faults))


class Gateway:
    def __init__(self, threads: int) -> None:
        self.lanes = Lanes(threads)
        self.callers, self.turns = Callers(), Turns()
        self.exports = Counter[str]()
        self.reading: set[asyncio.Timeout] = set()

    async def handle(self, request: web.Request) -> web.StreamResponse:
        environ = wsgi.environ_of(request)
        try:
            sizes.check_head(environ)
            body = await self._read_body(request)
            environ |= {"wsgi.input": io.BytesIO(body), "CONTENT_LENGTH": str(len(body))}
            lane, since = self.lanes.of(request.method, environ["PATH_INFO"], body), now()
            caller = await self.callers.of(environ, body, lane, since)
            work = partial(_answer_if_awaited, request, environ)
            ticket: Ticket[wsgi.Answer] = Ticket(work, lane, caller.operator, since=since)
            answer = await self.turns.run(ticket, line_of(caller, environ, body))
            if not isinstance(answer.content, bytes):
                return await self._stream(request, answer, lane, caller.operator)
        except Refusal as refusal:
            answer = wsgi.refuse(environ, refusal)
        response = web.Response(status=answer.status, headers=answer.headers, body=answer.content)
        try:
            await _begin(request, response)
            await _end(response)
        except (ConnectionError, TimeoutError):
            _drop(request)
        return response

    async def _read_body(self, request: web.Request) -> bytes:
        sizes.check_body(request.content_length or 0)
        # Usually the whole body has arrived already.
        if request.content.is_eof() and request.content_length:
            return await request.content.read()
        body, timeout = bytearray(), asyncio.timeout(STALL_SECONDS)
        try:
            async with timeout:
                self.reading.add(timeout)
                while piece := await request.content.readany():
                    body += piece
                    sizes.check_body(len(body))
        except TimeoutError:
            if timeout not in self.reading:  # The server is stopping.
                raise busy() from None
            detail = f"The body did not arrive within {STALL_SECONDS} seconds."
            raise TooSlow("request_timeout", detail) from None
        except (ConnectionError, HttpProcessingError, web.RequestPayloadError):
            raise Invalid("bad_request", "The body was cut short, or is malformed.") from None
        finally:
            self.reading.discard(timeout)
        return bytes(body)

    async def stop_reading(self, application: web.Application) -> None:
        """End the waits for request bodies, because aiohttp delivers no more data once it stops."""
        while self.reading:
            if not (timeout := self.reading.pop()).expired():
                timeout.reschedule(now())

    async def _stream(
        self, request: web.Request, answer: wsgi.Answer, lane: Lane, operator: str
    ) -> web.StreamResponse:
        """Stream a file or an export. A thread makes each piece, but never waits for the client."""
        response = web.StreamResponse(status=answer.status, headers=answer.headers)
        next_piece = partial(wsgi.next_piece, iter(answer.content))
        is_export = lane is self.lanes.reports
        if is_export and self.exports[operator] >= MOST_EXPORTS:
            lane.pool.submit(operator, answer.content.close)
            raise busy()
        self.exports[operator] += is_export
        try:
            # Shrink the send buffer, or the kernel would queue megabytes for a stalled client.
            _set_option(request, socket.SO_SNDBUF, 4 * wsgi.PIECE_BYTES)
            # HTTP/1.0 has no chunks, so only closing the connection can mark the end.
            if request.version < HttpVersion11:
                response.force_close()
            await _begin(request, response)
            while request.method != "HEAD" and (
                piece := await lanes.run(next_piece, lane, operator, since=(began := now()))
            ):
                # An export shares the interpreter with play, which would fall ever further behind.
                if is_export and self.lanes.play.lengths.total():
                    await asyncio.sleep(min(3 * (now() - began), LONGEST_REST_SECONDS))
                async with asyncio.timeout(STALL_SECONDS):
                    await response.write(piece)
            await _end(response)
        except (ConnectionError, TimeoutError):
            _drop(request)
        except Exception:
            logger.exception("An answer was cut short.")
            _drop(request)
        finally:
            self.exports[operator] -= is_export
            lane.pool.submit(operator, answer.content.close)
        return response


def _answer_if_awaited(
    request: web.Request, environ: WSGIEnvironment
) -> wsgi.Answer | Later[wsgi.Answer]:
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


def _drop(request: web.Request) -> None:
    """Close with a TCP reset, so that a client cannot take a partial answer for a whole one."""
    _set_option(request, socket.SO_LINGER, struct.pack("ii", 1, 0))
    if request.transport:
        request.transport.abort()


def _set_option(request: web.Request, option: int, value: int | bytes) -> None:
    if connection := request.get_extra_info("socket"):
        with suppress(OSError):  # The client has gone.
            connection.setsockopt(socket.SOL_SOCKET, option, value)
