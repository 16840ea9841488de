"""Calls an operator's server. All calls share one thread, so a slow one holds only its socket.

A call follows no redirect, uses no proxy, keeps no cookie and reads a bounded answer. The address
is checked as each socket is made, so a name that has since been pointed elsewhere gains nothing.
"""

import asyncio
import atexit
import errno
import os
import socket
import string
from collections.abc import Coroutine, Mapping
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cache, partial
from threading import Thread
from typing import Any, NamedTuple, TypeVar
from urllib.parse import quote, urlsplit

import aiohttp
from aiohttp.http_exceptions import HttpProcessingError
from yarl import URL

from casino.outbound import addresses

T = TypeVar("T")

MAX_ANSWER_BYTES = 64 * 1024
MAX_HEADER_BYTES = 32 * 1024  # A site's cookies or security policy may pass aiohttp's 8 KB.
LOOKUP_THREADS = 256  # For DNS. Each starts when it is needed, and a slow lookup holds one.


class Answer(NamedTuple):
    status: int
    body: bytes | None  # None if it was longer than MAX_ANSWER_BYTES.
    retry_after: str


class Failed(Exception):
    """No answer came. The message is fit to show to the operator, and never quotes the URL."""


def start(work: Coroutine[Any, Any, T]) -> Future[T]:
    """Run `post`, or a coroutine that awaits it, on the outbound thread. It must not block."""
    return asyncio.run_coroutine_threadsafe(work, _loop(os.getpid()))


async def post(url: str, body: bytes, headers: Mapping[str, str], *, seconds: float) -> Answer:
    """`seconds` is for the whole call, from looking up the name to the answer's last byte."""
    session = _session(asyncio.get_running_loop(), https=urlsplit(url).scheme == "https")
    try:
        async with (
            asyncio.timeout(seconds),
            session.post(
                _encoded(url), data=body, headers=headers, allow_redirects=False
            ) as response,
        ):
            retry_after = response.headers.get("Retry-After", "").strip()
            try:
                await response.content.readexactly(MAX_ANSWER_BYTES + 1)
            except asyncio.IncompleteReadError as whole:
                return Answer(response.status, whole.partial, retry_after)
            return Answer(response.status, None, retry_after)
    except TimeoutError:
        raise Failed(f"It did not answer within {seconds:g} s.") from None
    except (aiohttp.ClientError, HttpProcessingError, OSError, ValueError) as fault:
        raise Failed(_describe(fault)) from None


def _encoded(url: str) -> URL:
    """Escape only what a URL cannot hold. aiohttp would undo escapes too, and so break a token."""
    parts = urlsplit(url)
    target = f"{parts.path}?{parts.query}" if parts.query else parts.path
    origin = URL(addresses.origin_of(url))  # This spells a host in any script as DNS does.
    return URL(f"{origin}{quote(target, safe=string.punctuation)}", encoded=True)


def _describe(fault: Exception) -> str:
    match fault:
        case aiohttp.ClientConnectorDNSError():
            return "Its host was not found."
        case aiohttp.ClientConnectorCertificateError():
            return "Its certificate has expired, is not trusted, or is for another name."
        case aiohttp.ClientSSLError():
            return "The TLS handshake failed."
        case aiohttp.ClientConnectorError(errno=errno.EACCES):
            return f"Its address is not allowed. {addresses.RULE}"
        case aiohttp.ClientConnectorError():
            return "It could not be connected to."
    return f"It gave no valid answer ({type(fault).__name__})."


@cache
def _loop(process: int) -> asyncio.AbstractEventLoop:
    """The cache is by process id, because a fork copies no threads."""
    loop = asyncio.SelectorEventLoop()  # uvloop would look up only four names at once.
    loop.set_default_executor(ThreadPoolExecutor(LOOKUP_THREADS))
    Thread(target=loop.run_forever, name="outbound", daemon=True).start()
    return loop


@cache
def _session(loop: asyncio.AbstractEventLoop, *, https: bool) -> aiohttp.ClientSession:
    # Callers bound their own calls. A shared limit would let dead servers use up every connection.
    connector = aiohttp.TCPConnector(limit=0, socket_factory=partial(_checked_socket, https=https))
    session = aiohttp.ClientSession(
        connector=connector,
        cookie_jar=aiohttp.DummyCookieJar(),
        headers={"Accept-Encoding": "identity", "User-Agent": "casino"},
        auto_decompress=False,
        trust_env=False,
        max_line_size=MAX_HEADER_BYTES,
        max_field_size=MAX_HEADER_BYTES,
    )
    # aiohttp logs an error for a session that is left open.
    atexit.register(lambda: wait([asyncio.run_coroutine_threadsafe(session.close(), loop)], 1))
    return session


def _checked_socket(target: aiohttp.AddrInfoType, *, https: bool) -> socket.socket:
    family, kind, protocol, _, address = target
    if not addresses.is_allowed(str(address[0]), https=https):
        raise PermissionError(errno.EACCES, addresses.RULE)
    return socket.socket(family, kind, protocol)
