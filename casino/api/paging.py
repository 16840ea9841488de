"""Keyset paging: a late page costs no more than the first, and no page skips a row."""

from collections.abc import Callable, Iterable
from datetime import tzinfo
from functools import cache
from itertools import islice
from operator import attrgetter
from typing import Any, TypeVar

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.encoding import escape_uri_path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from casino.api import times
from casino.api.fields import Input, Name, Text
from casino.refusals import Invalid

T = TypeVar("T")

MAX_LIMIT = 200


class LimitQuery(Input):
    limit = serializers.IntegerField(min_value=1, default=50, help_text=f"Capped at {MAX_LIMIT}.")

    def validate_limit(self, limit: int) -> int:
        return min(limit, MAX_LIMIT)


class PageQuery(LimitQuery):
    cursor = Text(required=False, max_length=64, help_text="Comes with the `next` link.")


class PeriodQuery(PageQuery):
    """For a list that can be narrowed to a period. If either end is given, both are set."""

    dated: str  # The first word of the help for `from` and `to`, such as "Dealt".
    time_zone = Name(default="utc", help_text="That of `from` and `to`, such as Europe/London.")

    def get_fields(self) -> dict[str, Any]:
        since, before = f"{self.dated} since {times.EXAMPLE}.", f"{self.dated} before this."
        return super().get_fields() | {  # `from` is a keyword.
            "from": Text(required=False, max_length=40, help_text=since),
            "to": Text(required=False, max_length=40, help_text=before),
        }

    def validate_time_zone(self, name: str) -> tzinfo:
        return times.zone_named(name)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return attrs | times.period(attrs) if attrs.keys() & {"from", "to"} else attrs


@cache
def page_of(item: type[serializers.Serializer[Any]]) -> type[serializers.Serializer[Any]]:
    fields = {"results": item(many=True), "next": serializers.URLField(allow_null=True)}
    name = item.__name__.removesuffix("Serializer") + "Page"
    return type(name, (serializers.Serializer,), fields)


def take_page(
    request: HttpRequest,
    rows: Iterable[T],
    limit: int,
    cursor_of: Callable[[T], object],
    parameter: str = "cursor",
) -> tuple[list[T], str | None]:
    """The first `limit` rows and, if there are more, the path of the next page."""
    found = list(rows[: limit + 1] if isinstance(rows, QuerySet) else islice(rows, limit + 1))
    if len(found) <= limit:
        return found, None
    query = request.GET.copy()
    query[parameter] = str(cursor_of(found[limit - 1]))
    return found[:limit], f"{escape_uri_path(request.path)}?{query.urlencode()}"


def page(
    request: Request,
    query: dict[str, Any],
    rows: QuerySet[Any],
    item: type[serializers.Serializer[Any]],
    *,
    order: str,
) -> Response:
    """Answer with one page. `order` is a field that is unique among the rows; "-" descends."""
    found, link = rows_of_page(request, query, rows, order=order)
    return Response(page_of(item)({"results": found, "next": link}).data)


def rows_of_page(
    request: Request, query: dict[str, Any], rows: QuerySet[Any], *, order: str
) -> tuple[list[Any], str | None]:
    key = order.removeprefix("-")
    if "cursor" in query:
        try:
            last_seen = rows.model._meta.get_field(key).clean(query["cursor"], None)
        except ValidationError:
            detail = "This is not a cursor of this list. Follow the `next` link of a page."
            raise Invalid("invalid", detail, "cursor") from None
        rows = rows.filter(**{f"{key}__{'gt' if key == order else 'lt'}": last_seen})

    found, following = take_page(request, rows.order_by(order), query["limit"], attrgetter(key))
    return found, following and public_url(request, following)


def public_url(request: HttpRequest, path: str) -> str:
    return (settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}") + path
