"""The base classes of the admin's pages."""

from typing import Any, NamedTuple

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.utils import unquote
from django.contrib.admin.views.main import ORDER_VAR, PAGE_VAR, ChangeList
from django.core.exceptions import PermissionDenied
from django.db import DataError
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import URLPattern, path
from unfold.admin import ModelAdmin, TabularInline

from casino.admin.rendering import url_of
from casino.admin.row_actions import RowAction

LAST_PAGE = 1000  # A page costs as much as the rows before it. Filters reach further.


LONGEST_SEARCH = 200


class BaseAdmin(ModelAdmin):
    secret_fields: tuple[str, ...] = ()
    lookups: tuple[str, ...] = ()
    row_actions: tuple[type[RowAction], ...] = ()
    change_form_outer_before_template = "casino_admin/row_action_buttons.html"
    show_facets = admin.ShowFacets.NEVER

    def get_exclude(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return self.secret_fields

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django lets a URL filter on any field, which would spell out a secret letter by letter.
        return lookup in self.lookups

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> Any:
        return super().get_search_results(request, queryset, search_term[:LONGEST_SEARCH])

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.row_action_view)
        return [path("<path:id>/change/<slug:slug>/", view), *super().get_urls()]

    def row_action_view(self, request: HttpRequest, id: str, slug: str) -> HttpResponse:
        action = next((action for action in self.row_actions if action.slug == slug), None)
        if action and not action.allowed(request):
            raise PermissionDenied
        row = self.get_object(request, unquote(id))
        if action is None or row is None:
            raise Http404
        return action(request, row).respond(back=url_of(row))

    def details(self, request: HttpRequest, row: Any) -> dict[str, Any]:
        """More context for a row's page."""
        return {}

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        if row := kwargs.get("obj"):
            context["row_actions"] = [it for it in self.row_actions if it.offered(request, row)]
            context["row_url"] = url_of(row)
            context |= self.details(request, row)
        return super().render_change_form(request, context, *args, **kwargs)


class ReadOnly:
    """For everyone, superusers too."""

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class Neighbours(NamedTuple):
    """Links to the pages on either side. It stands in for a paginator."""

    previous: str | None
    next: str | None
    template_name: str = "casino_admin/pagination.html"


class UncountedList(ChangeList):
    """Reads one row past its page instead of counting, and keeps to its own order."""

    def get_ordering(self, request: HttpRequest, queryset: QuerySet[Any]) -> Any:
        self.params.pop(ORDER_VAR, None)
        return super().get_ordering(request, queryset)

    def get_results(self, request: HttpRequest) -> None:
        page, size = self.page_num, self.list_per_page
        if not 1 <= page <= LAST_PAGE:
            raise IncorrectLookupParameters
        try:
            rows = list(self.queryset[(page - 1) * size : page * size + 1])
        except (DataError, OverflowError):  # An id or a time that the database cannot hold.
            raise IncorrectLookupParameters from None
        more = len(rows) > size and page < LAST_PAGE
        paginator: Any = Neighbours(
            self.get_query_string({PAGE_VAR: page - 1}) if page > 1 else None,
            self.get_query_string({PAGE_VAR: page + 1}) if more else None,
        )
        self.paginator, self.result_list = paginator, rows[:size]
        self.result_count = self.full_result_count = len(self.result_list)
        self.show_full_result_count = self.can_show_all = self.multi_page = False
        self.show_admin_actions = True


class ReadOnlyAdmin(ReadOnly, BaseAdmin):
    """Opens as fast with millions of rows as with ten."""

    list_per_page = 50
    sortable_by = ()

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return UncountedList


class IndexedAdmin(ReadOnlyAdmin):
    """For a big table: it can be filtered and searched only in ways that an index serves."""

    search_fields = ("pk",)  # Any at all, for the box to show.

    def matching(self, text: str) -> Q:
        raise NotImplementedError

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        text = search_term.strip()
        return queryset.filter(self.matching(text)) if text else queryset, False


BY_TIME = ("created_at__gte", "created_at__lt")


def newest_first(request: HttpRequest) -> tuple[str, ...]:
    """Ids keep their order when the clock is put back. A filter by time needs its own index."""
    return ("-created_at", "-id") if request.GET.keys() & BY_TIME else ("-id",)


class ReadOnlyInline(ReadOnly, TabularInline):
    pass
