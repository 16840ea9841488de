"""Reads and stores an operator's logo. Its type comes from its bytes, never from its name."""

import hashlib
from typing import IO
from xml.etree import ElementTree

from django.core.exceptions import ValidationError

from casino.api.sizes import MAX_BODY_BYTES
from casino.operators.models import Logo, Operator

MAX_BYTES = MAX_BODY_BYTES - 16 * 1024  # The rest of the admin's form is in the same request.
WANTED = f"a PNG, JPEG, WebP or SVG image of up to {MAX_BYTES // 1024} KiB"
EMPTY = f"This file is empty. Choose {WANTED}."


def read(file: IO[bytes]) -> Logo:
    """Validate an uploaded image, and return it as an unsaved logo."""
    content = file.read(MAX_BYTES + 1)
    if not content:
        raise ValidationError(EMPTY)
    if len(content) > MAX_BYTES:
        raise ValidationError(f"This file is too large. Choose {WANTED}.")
    media_type = _media_type(content)
    if media_type is None:
        raise ValidationError(f"This file is damaged, or of another kind. Choose {WANTED}.")
    return Logo(content=content, media_type=media_type, digest=hashlib.sha256(content).hexdigest())


def replace(operator: Operator, logo: Logo | None) -> None:
    Logo.objects.filter(operator=operator).delete()
    if logo:
        logo.operator = operator
        logo.save()


def find(operator: Operator) -> Logo | None:
    """The operator's logo, without the image itself."""
    return Logo.objects.filter(operator=operator).defer("content").first()


def _media_type(content: bytes) -> str | None:
    """Recognise a format by both its start and its end, so that a truncated file is refused."""
    if content.startswith(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR") and b"IEND\xaeB`\x82" in content:
        return "image/png"
    # The end marker must follow the last scan, since a thumbnail inside has one too.
    if content.startswith(b"\xff\xd8\xff"):
        return "image/jpeg" if 0 < content.rfind(b"\xff\xda") < content.rfind(b"\xff\xd9") else None
    if content.startswith(b"RIFF") and content[8:15] == b"WEBPVP8":
        return "image/webp" if 8 + int.from_bytes(content[4:8], "little") <= len(content) else None
    try:
        # The parser fetches nothing, and itself bounds how far entities may expand.
        root = ElementTree.fromstring(content)
    except (ElementTree.ParseError, LookupError, ValueError):  # The last two: an odd encoding.
        return None
    return "image/svg+xml" if root.tag == "{http://www.w3.org/2000/svg}svg" else None
