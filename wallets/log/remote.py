"""Asks a casino for its log over HTTP. No answer is trusted to be small, quick or well formed."""

import asyncio
import json
import re
from base64 import b64decode
from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
from aiohttp.http_exceptions import HttpProcessingError

from casino import signing
from wallets.log import notes

DEADLINE_SECONDS = 10  # For the whole of one answer.
ADDRESS = re.compile(r"(https?://[^\s?#]+?)(/api/v1(/log(/checkpoint)?)?)?/?", re.IGNORECASE)


class NoAnswer(Exception):
    """The casino did not give what was asked for."""


class Casino:
    def __init__(self, url: str) -> None:
        """Takes the address of the casino, of its API or of its tree head."""
        if not (found := ADDRESS.fullmatch(url.strip())):
            raise NoAnswer("Give the casino's address, such as https://casino.example.com.")
        self.api = f"{found[1]}/api/v1/"

    def head(self) -> notes.Head:
        try:
            return notes.Head.read(self._get("log/checkpoint").decode())
        except ValueError:
            raise self._unexpected("log/checkpoint", "a signed tree head") from None

    def signing_keys(self) -> list[str]:
        """Its public keys, less any that it has withdrawn."""
        match self._json("signing-keys"):
            case {"results": list(listed)} if all(isinstance(it, dict) for it in listed):
                keys = [it.get("public_key") for it in listed if it.get("last_checkpoint") is None]
                if all(map(signing.is_public_key, keys)):
                    return keys
        raise self._unexpected("signing-keys", "a list of keys")

    def consistency(self, old_size: int, size: int) -> list[bytes]:
        route = f"log/consistency?from={old_size}&to={size}"
        match self._json(route):
            case {"hashes": list(hashes)} if all(map(_is_hash, hashes)):
                return [b64decode(it) for it in hashes]
        raise self._unexpected(route, "a list of hashes")

    def _json(self, route: str) -> Any:
        try:
            return json.loads(self._get(route))
        except (RecursionError, ValueError):
            raise self._unexpected(route, "JSON") from None

    def _get(self, route: str) -> bytes:
        url = self.api + route
        try:
            return asyncio.run(_fetch(url))
        except TimeoutError:
            raise NoAnswer(f"{url} did not answer within {DEADLINE_SECONDS} seconds.") from None
        except aiohttp.ClientHttpProxyError as fault:  # Its text has the proxy's password.
            raise NoAnswer(f"Cannot fetch {url}: the proxy answered {fault.status}.") from None
        except (aiohttp.ClientError, HttpProcessingError, ValueError) as fault:
            # The error may quote the answer, which must not reach the terminal raw.
            raise NoAnswer(f"Cannot fetch {url}: {str(fault)[:200]!a}") from None

    def _unexpected(self, route: str, what: str) -> NoAnswer:
        return NoAnswer(f"The answer of {self.api}{route} is not {what}.")


def _is_hash(text: Any) -> bool:
    return isinstance(text, str) and bool(re.fullmatch(notes.HASH, text))


async def _fetch(url: str) -> bytes:
    """A compressed answer is not unpacked, and a redirect is not followed."""
    # With `trust_env`, aiohttp would find the proxy, but would also send passwords from ~/.netrc.
    parts = urlsplit(url)
    proxy = None if proxy_bypass(parts.hostname or "") else getproxies().get(parts.scheme)
    async with (
        asyncio.timeout(DEADLINE_SECONDS),
        aiohttp.ClientSession(auto_decompress=False, proxy=proxy) as session,
        session.get(url, headers={"Accept-Encoding": "identity"}, allow_redirects=False) as answer,
    ):
        if answer.status != 200:
            hint = " It redirects: give the final address." * (300 <= answer.status < 400)
            raise NoAnswer(f"{url} answered {answer.status}.{hint}")
        content = b""
        async for chunk in answer.content.iter_chunked(notes.LONGEST):
            content += chunk
            if len(content) > notes.LONGEST:
                raise NoAnswer(f"The answer of {url} is larger than {notes.LONGEST // 1024} KiB.")
        return content
