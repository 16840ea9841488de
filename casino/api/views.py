from typing import Any

from django.urls import register_converter
from django.urls.converters import UUIDConverter
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from casino.refusals import Invalid


class AnyCaseUUID(UUIDConverter):
    regex = UUIDConverter.regex.replace("a-f", "a-fA-F")


register_converter(AnyCaseUUID, "id")


class AlwaysJSON(DefaultContentNegotiation):
    def select_renderer(self, request: Any, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


class View(APIView):
    """Closed to all. A route's own base class says who may call it."""

    content_negotiation_class: Any = AlwaysJSON

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        # Or a payment sent to `?dry_run=true` would be made.
        if request.method not in SAFE_METHODS and request.query_params:
            detail = f"A {request.method} takes no query string. Fields go in the body."
            raise Invalid("unknown_field", detail, next(iter(request.query_params)))

    @property
    def default_response_headers(self) -> dict[str, str]:
        return super().default_response_headers | {"Cache-Control": "no-store"}


class PublicView(View):
    permission_classes = ()


def created(data: Any, *, replayed: bool) -> Response:
    return Response(data, 201, headers={"Idempotent-Replayed": "true"} if replayed else None)
