"""The entry point for any WSGI server. `serve` puts its own gateway before `django_application`."""

import io
import os
from collections.abc import Iterable
from contextlib import suppress
from wsgiref.types import StartResponse, WSGIEnvironment

from django.core.wsgi import get_wsgi_application

from casino.api import sizes
from casino.refusals import Refusal

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
django_application = get_wsgi_application()


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    path = environ.get("PATH_INFO", "")
    # Django treats a body with no Content-Length as empty, so read a chunked body here.
    if "HTTP_TRANSFER_ENCODING" in environ and environ.get("wsgi.input_terminated"):
        body = environ["wsgi.input"].read(sizes.max_body(path) + 1)
        environ |= {"wsgi.input": io.BytesIO(body), "CONTENT_LENGTH": str(len(body))}
    try:
        sizes.check_head(environ)
        with suppress(ValueError):  # Django reads no body if the length is not a number.
            sizes.check_body(int(environ.get("CONTENT_LENGTH", "")), path)
    except Refusal as refusal:
        from casino.api.errors import refuse  # This import needs Django to be set up.

        answer = refuse(refusal)
        start_response(f"{answer.status_code} {answer.reason_phrase}", list(answer.items()))
        return [answer.content]
    return django_application(environ, start_response)
