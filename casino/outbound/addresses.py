"""Where the service may call: a public address over HTTPS, or one in CASINO_OUTBOUND_NETWORKS.

Operators choose the URLs, so without this rule they could reach the house's own network.
"""

import socket
from concurrent.futures import ThreadPoolExecutor
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from django.conf import settings

from casino.refusals import Invalid

RULE = "Calls go only to public addresses over HTTPS, or to CASINO_OUTBOUND_NETWORKS."
LOOKUP_SECONDS = 3
GLOBAL_UNICAST = ip_network("2000::/3")
# Some versions of Python take these for global.
NOT_PUBLIC = [
    ip_network("168.63.129.16/32"),  # Azure's services for its own machines.
    ip_network("192.0.0.0/24"),  # Protocol assignments.
    ip_network("192.88.99.0/24"),  # 6to4 relays.
    ip_network("2001::/23"),  # Protocol assignments, with Teredo.
    ip_network("2002::/16"),  # 6to4, which can wrap any IPv4 address.
    ip_network("3fff::/20"),  # Documentation.
]


def is_allowed(host: str, *, https: bool) -> bool:
    """Whether this numeric address may be called."""
    address = ip_address(host)
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or address
    listed = any(address in network for network in settings.OUTBOUND_NETWORKS)
    return listed or (https and _is_public(address))


def _is_public(address: IPv4Address | IPv6Address) -> bool:
    unicast = address in GLOBAL_UNICAST if address.version == 6 else not address.is_multicast
    return unicast and address.is_global and not any(address in it for it in NOT_PUBLIC)


def require_allowed(url: str, attr: str = "url") -> None:
    """Refuse a URL that could not be called now. This asks DNS, so hold no lock."""

    def refusal(detail: str) -> Invalid:
        return Invalid("url_not_allowed", detail, attr)

    malformed = refusal("Send a URL such as https://example.com/path.")
    try:
        parts = urlsplit(url)
        host, port = parts.hostname, parts.port
    except ValueError:
        raise malformed from None
    is_plain = url.isprintable() and not set(url) & set(" \\")
    if parts.scheme not in ("http", "https") or not host or port == 0 or not is_plain:
        raise malformed
    if "@" in parts.netloc:
        raise refusal("Leave the name and password out of the URL. Each call is signed instead.")
    # Unknown and forbidden hosts get the same refusal, or a caller could probe our internal names.
    found = _look_up(host)
    if not found or not all(is_allowed(it, https=parts.scheme == "https") for it in found):
        raise refusal(f"This host was not found, or may not be called. {RULE}")


def _look_up(host: str) -> list[str]:
    # The system's resolver takes no deadline, so it gets a thread that can be left behind.
    pool = ThreadPoolExecutor(1)
    lookup = pool.submit(socket.getaddrinfo, host, None, type=socket.SOCK_STREAM)
    pool.shutdown(wait=False)
    try:
        return [str(address[0]) for *_, address in lookup.result(LOOKUP_SECONDS)]
    except (OSError, UnicodeError):
        return []


def origin_of(url: str) -> str:
    """The part of a URL that may be logged. Its path or its query may hold a token."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}"
