"""Size limits for a request on any route. They are checked before Django parses the request."""

import re
from wsgiref.types import WSGIEnvironment

from casino.refusals import HeadersTooLarge, TooLarge

MAX_BODY_BYTES = 64 * 1024
# The routes that take more: a list of players for free bets, and a part of a file to reconcile.
# deploy/nginx.conf repeats this.
UPLOADS = re.compile(
    r"/(admin/(free_bets/promotion/add|seamless/reconciliation/.+)"
    r"|api/v1/operator/reconciliations/.+)"
)
MAX_UPLOAD_BYTES = 4 * 2**20
MAX_HEAD_BYTES = 16 * 1024
MAX_MEDIA_TYPE_BYTES = 1024  # The time to parse a media type grows with the square of its length.

HEAD = ("HTTP_", "CONTENT_TYPE", "PATH_INFO", "QUERY_STRING")


def check_head(environ: WSGIEnvironment) -> None:
    size = sum(len(name) + len(value) for name, value in environ.items() if name.startswith(HEAD))
    if size > MAX_HEAD_BYTES:
        detail = f"The URL and headers are over {MAX_HEAD_BYTES // 1024} KiB."
        raise HeadersTooLarge("headers_too_large", detail)
    for key, header in (("CONTENT_TYPE", "Content-Type"), ("HTTP_ACCEPT", "Accept")):
        if len(environ.get(key, "")) > MAX_MEDIA_TYPE_BYTES:
            detail = f"This header is over {MAX_MEDIA_TYPE_BYTES // 1024} KiB."
            raise HeadersTooLarge("headers_too_large", detail, header)


def max_body(path: str) -> int:
    return MAX_UPLOAD_BYTES if UPLOADS.match(path) else MAX_BODY_BYTES


def check_body(size: int, path: str = "") -> None:
    if size > max_body(path):
        raise TooLarge("body_too_large", f"The body is over {max_body(path) // 1024:,} KiB.")
