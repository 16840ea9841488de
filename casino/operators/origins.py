"""Turns the sites that people type into origins that are safe in a Content-Security-Policy."""

import re
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError

USUAL_PORTS = {"http": 80, "https": 443}
LABEL = r"(?!-)[a-z0-9_-]+(?<!-)"
HOST = re.compile(rf"({LABEL}\.)*(?![^.]*_){LABEL}")
# They all go into one header, and nginx by default takes 4 KB of headers.
MAX_CHARACTERS = 2000


def clean(typed: object) -> list[str]:
    """Each origin once, from a text or a list of texts. Spaces or commas may separate them."""
    texts: list[Any] = typed if isinstance(typed, list) else [typed or ""]
    if not all(isinstance(text, str) for text in texts):
        raise ValidationError("Give a list of sites, such as https://www.example.com.")
    words = " ".join(texts).replace(",", " ").split()
    origins = list(dict.fromkeys(map(_origin, words)))
    if len(" ".join(origins)) > MAX_CHARACTERS:
        raise ValidationError(f"Together they may have at most {MAX_CHARACTERS} characters.")
    return origins


def as_sources(origins: list[str]) -> str:
    """The value of `frame-ancestors`.

    A policy cannot name a host with an underscore, so a wildcard stands for that part of it. The
    page then checks for itself which site has framed it: see operator.js.
    """
    return " ".join(re.sub(r"//.*_[^.]*", "//*", origin) for origin in origins) or "'none'"


def _origin(word: str) -> str:
    if "*" in word:
        raise ValidationError(f"{word!r} has a wildcard. Name each site.")
    not_a_site = ValidationError(f"{word!r} is not a site, such as https://www.example.com.")
    try:
        url = urlsplit(word if "://" in word else f"//{word}")
        port, host = url.port, (url.hostname or "").encode("idna")
        # Python and browsers encode a few letters, such as ß, as different sites.
        if not word.isascii() and host.decode("idna") != url.hostname:
            raise ValidationError(f"Give {word!r} as a browser sends it, with xn--.")
    except ValueError:
        raise not_a_site from None
    scheme = url.scheme or "https"
    if scheme not in USUAL_PORTS or not HOST.fullmatch(host.decode()):
        raise not_a_site
    if "@" in url.netloc or ";" in word or port == 0:
        raise not_a_site
    if not url.scheme and (port or b"." not in host):
        raise ValidationError(f"Begin {word!r} with https:// or http://.")
    end = "" if port in (None, USUAL_PORTS[scheme]) else f":{port}"
    return f"{scheme}://{host.decode()}{end}"
