"""Serves the page's scripts and styles compressed, under a path that changes whenever they do.

So a browser keeps them for good, and a page never mixes the modules of two releases.
"""

import hashlib
import posixpath
import re
from functools import cache
from pathlib import Path

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

FOLDER = Path(__file__).parent / "static/client"
TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
# These are served as one, in this order. Each game's own comes with its felt.
SHARED_STYLES = ("page", "bar", "lobby", "sheets", "pieces", "table", "felt", "fields", "rail")
IMPORT = re.compile(rb'^import\b[^;]*"(.+\.js)";', re.MULTILINE)


@cache
def files() -> dict[str, bytes]:
    paths = sorted(it for it in FOLDER.rglob("*") if it.suffix in TYPES)
    found = {path.relative_to(FOLDER).as_posix(): path.read_bytes() for path in paths}
    return found | {"css/all.css": b"".join(found[f"css/{it}.css"] for it in SHARED_STYLES)}


@cache
def version() -> str:
    return hashlib.sha256(repr(files()).encode()).hexdigest()[:12]


def url(name: str = "") -> str:
    return f"/assets/{version()}/{name}"


@cache
def with_imports(*modules: str) -> list[str]:
    """A browser that is told of them all at once saves a round trip for each level of imports."""
    found: list[str] = []

    def add(module: str) -> None:
        if module not in found:
            found.append(module)
            for relative in IMPORT.findall(files()[module]):
                add(posixpath.normpath(posixpath.join(module, "..", relative.decode())))

    for module in modules:
        add(module)
    return found


@require_safe
@gzip_page
@cache_control(public=True, max_age=365 * 24 * 60 * 60, immutable=True)
def serve(request: HttpRequest, asked_version: str, name: str) -> HttpResponse:
    if asked_version != version() or name not in files():
        raise Http404
    return HttpResponse(files()[name], content_type=f"{TYPES[Path(name).suffix]}; charset=utf-8")
