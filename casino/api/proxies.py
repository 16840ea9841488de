"""The caller's address and scheme. A forwarding header counts only if a trusted proxy sent it."""

import re
from collections.abc import Callable
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]

# Some balancers add the caller's port: 203.0.113.7:51234, or [2001:db8::7]:51234.
WITH_PORT = re.compile(r"([0-9.]+):[0-9]+|\[(.+)\](?::[0-9]+)?")


def client_address(request: HttpRequest) -> str:
    """The caller's address, or for IPv6 its /64 network, since one subscriber holds a whole /64."""
    address = _parse(request.META.get("REMOTE_ADDR", ""))
    # Each proxy appends its caller's address, so read from the right and stop at the first address
    # that is not a trusted proxy. The caller could have forged anything to the left of that.
    hops = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")
    while hops and _is_trusted(address) and (earlier := _parse(hops.pop())):
        address = earlier
    if isinstance(address, IPv6Address):
        return str(IPv6Network((int(address), 64), strict=False))
    return str(address or "unknown")


def forwarded_scheme(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        scheme = request.META.get("HTTP_X_FORWARDED_PROTO")
        if scheme == "https" and _is_trusted(_parse(request.META.get("REMOTE_ADDR", ""))):
            request.META["wsgi.url_scheme"] = scheme
        return get_response(request)

    return middleware


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    text = text.strip()
    if found := WITH_PORT.fullmatch(text):
        text = found[1] or found[2]
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _is_trusted(address: IPv4Address | IPv6Address | None) -> bool:
    return address is not None and any(address in network for network in settings.TRUSTED_PROXIES)
