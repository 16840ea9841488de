from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from casino.api.paging import PageQuery, page, page_of
from casino.api.views import PublicView
from casino.refusals import NotFound
from games.api.serializers import TableSerializer
from games.models import Table

TABLES = Table.objects.select_related("tier", "rule_set").prefetch_related("tier__limits__currency")


class Tables(PublicView):
    @extend_schema(parameters=[PageQuery], responses=page_of(TableSerializer))
    def get(self, request: Request) -> Response:
        """The tables, with their limits and rules."""
        return page(request, PageQuery.query(request), TABLES.all(), TableSerializer, order="id")


class OneTable(PublicView):
    @extend_schema(responses=TableSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """One table."""
        table = TABLES.filter(slug=slug.lower()).first()
        if table is None:
            raise NotFound("table")
        return Response(TableSerializer(table).data)
