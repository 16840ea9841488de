"""Lists are paged by key, so a far page costs no more than the first and none skips a row."""

from functools import cache
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from casino.api.fields import Input, Text
from casino.refusals import Invalid

MAX_LIMIT = 200


class PageQuery(Input):
    limit = serializers.IntegerField(min_value=1, default=50, help_text=f"Capped at {MAX_LIMIT}.")
    cursor = Text(required=False, max_length=64, help_text="Comes with the `next` link.")


@cache
def page_of(item: type[serializers.Serializer[Any]]) -> type[serializers.Serializer[Any]]:
    fields = {"results": item(many=True), "next": serializers.URLField(allow_null=True)}
    name = item.__name__.removesuffix("Serializer") + "Page"
    return type(name, (serializers.Serializer,), fields)


def page(
    request: Request,
    query: dict[str, Any],
    rows: QuerySet[Any],
    item: type[serializers.Serializer[Any]],
    *,
    order: str,
) -> Response:
    """One page of the rows. `order` is a field unique among them, with "-" for descending."""
    key = order.removeprefix("-")
    limit = min(query["limit"], MAX_LIMIT)
    if "cursor" in query:
        try:
            last_seen = rows.model._meta.get_field(key).clean(query["cursor"], None)
        except ValidationError:
            detail = "This is not a cursor of this list. Follow the `next` link of a page."
            raise Invalid("invalid", detail, "cursor") from None
        rows = rows.filter(**{f"{key}__{'gt' if key == order else 'lt'}": last_seen})

    found = list(rows.order_by(order)[: limit + 1])
    following = None
    if len(found) > limit:
        here = public_url(request, request.get_full_path())
        following = replace_query_param(here, "cursor", getattr(found[limit - 1], key))
    return Response(page_of(item)({"results": found[:limit], "next": following}).data)


def public_url(request: Request, path: str) -> str:
    return (settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}") + path
