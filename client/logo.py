"""Serves an operator's logo from here, since the page takes images from no other host."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from casino.operators.models import Logo

# An SVG that is opened directly is a document of this origin. It may draw itself, and no more.
POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; sandbox"
FOR_A_YEAR = f"public, max-age={365 * 24 * 60 * 60}, immutable"


@require_safe
def serve(request: HttpRequest, slug: str) -> HttpResponse:
    logo = get_object_or_404(Logo, operator=slug)
    # Under any other address, a cache would keep this image after it has been replaced.
    caching = FOR_A_YEAR if request.get_full_path() == logo.url else "no-cache"
    headers = {"Content-Security-Policy": POLICY, "Cache-Control": caching}
    return HttpResponse(bytes(logo.content), content_type=logo.media_type, headers=headers)
