import io
import os
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from django.core.wsgi import get_wsgi_application
from django.http import HttpResponse

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
django_application = get_wsgi_application()

CHUNKED_BODY_BYTES = 128 * 1024  # Enough to tell that a body is past the API's limit.


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    # Django takes a body with no Content-Length for an empty one.
    if "HTTP_TRANSFER_ENCODING" in environ and environ.get("wsgi.input_terminated"):
        body = environ["wsgi.input"].read(CHUNKED_BODY_BYTES)
        environ |= {"wsgi.input": io.BytesIO(body), "CONTENT_LENGTH": str(len(body))}
    response: Iterable[bytes] = django_application(environ, start_response)
    if not isinstance(response, HttpResponse):  # A stream, or the server's own wrapper of a file.
        return response
    response.close()
    return [response.content]  # Granian sends a list in one piece, which is faster.
