"""The base classes of all API views, and the helpers that views share."""

from typing import Any, TypeVar
from uuid import UUID

from django.db.models import Model, QuerySet
from django.urls import register_converter
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from casino.refusals import Invalid, NotFound

Row = TypeVar("Row", bound=Model)


class AnyCaseUUID:
    """Django's own `uuid` converter takes only lower case."""

    regex = "-".join(f"[0-9a-fA-F]{{{length}}}" for length in (8, 4, 4, 4, 12))

    def to_python(self, value: str) -> UUID:
        return UUID(value)

    def to_url(self, value: UUID) -> str:
        return str(value)


register_converter(AnyCaseUUID, "id")


class AlwaysJSON(DefaultContentNegotiation):
    """Ignores `Accept`, so that no request is refused for it."""

    def select_renderer(self, request: Any, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


class View(APIView):
    """Refuses every caller. Subclass `PublicView`, `PlayerView` or `OperatorView` instead."""

    content_negotiation_class: Any = AlwaysJSON
    # OPTIONS is left out, because DRF would list it in `Allow` and then refuse it. The CORS
    # middleware answers preflight requests.
    http_method_names = ["get", "post", "put", "patch", "delete", "head"]

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        # Refuse a query string on a write. If it were ignored, a payment sent to `?dry_run=true`
        # would really be made.
        if request.method not in SAFE_METHODS and request.query_params:
            detail = f"A {request.method} takes no query string. Fields go in the body."
            raise Invalid("unknown_field", detail, next(iter(request.query_params)))

    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Any:
        response["Cache-Control"] = "no-store"
        return super().finalize_response(request, response, *args, **kwargs)


class PublicView(View):
    permission_classes = ()


def find(rows: QuerySet[Row], **which: Any) -> Row:
    """The row that a route names, or a 404 that says what kind of row is missing."""
    row = rows.filter(**which).first()
    if row is None:
        raise NotFound(str(rows.model._meta.verbose_name))
    return row


def created(data: Any, *, replayed: bool) -> Response:
    return Response(data, 201, headers={"Idempotent-Replayed": "true"} if replayed else None)
