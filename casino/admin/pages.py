"""The base classes of the admin's pages."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.utils import unquote
from django.core.exceptions import PermissionDenied
from django.core.paginator import InvalidPage, Page
from django.db import DataError
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponseBase
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from unfold import paginator
from unfold.admin import ModelAdmin, TabularInline

from casino.admin import narrowing
from casino.admin.rendering import url_of
from casino.admin.row_actions import RowAction
from casino.players import accounts

# Paging stops here, because OFFSET reads all the rows before a page. Filters reach the later rows.
LAST_PAGE = 1000
LONGEST_SEARCH = 200


class BaseAdmin(ModelAdmin):
    secret_fields: tuple[str, ...] = ()
    lookups: tuple[str, ...] = ()
    row_actions: tuple[type[RowAction], ...] = ()
    change_list_template = "casino_admin/list.html"
    change_form_outer_before_template = "casino_admin/row_action_buttons.html"
    show_facets = admin.ShowFacets.NEVER

    def get_exclude(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return self.secret_fields

    def get_list_display(self, request: HttpRequest) -> Any:
        """Add a column for each row's operator, only if the member sees several operators."""
        columns = [it for it in self.list_display if it != "operator"]
        # Two operators' players may have the same name.
        has_owner = {"operator", "player", "external_id"} & set(self.list_display)
        return (
            [*columns, "its_operator"] if has_owner and narrowing.switchable(request) else columns
        )

    @admin.display(description="operator")
    def its_operator(self, row: Any) -> str | None:
        return narrowing.operator_of(row)

    def history_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if narrowing.confinement(request):  # Django's own log names the staff of every operator.
            raise PermissionDenied
        return super().history_view(request, *args, **kwargs)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django lets a URL filter on any field, so `__startswith` could be used to guess a secret
        # one character at a time.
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

    def row_action_view(self, request: HttpRequest, id: str, slug: str) -> HttpResponseBase:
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

    def change_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        response = super().change_view(request, *args, **kwargs)
        context = response.context_data if isinstance(response, TemplateResponse) else None
        if context and (row := context.get("original")):  # A popup's closing page has no row.
            context["row_actions"] = [it for it in self.row_actions if it.offered(request, row)]
            context["row_url"], context["owner"] = url_of(row), narrowing.operator_of(row)
            context.update(self.details(request, row))
        return response


class ReadOnly:
    """Denies adding, changing and deleting to everyone, superusers included."""

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class InfinitePaginator(paginator.InfinitePaginator):
    """Reads one row past its page instead of counting all the rows.

    Keep the class's name: Unfold's template checks for it before it shows a count.
    """

    template_name = "casino_admin/pagination.html"
    has_more = False

    def page(self, number: int) -> Page[Any]:
        if not 1 <= number <= LAST_PAGE:
            raise InvalidPage
        size = self.per_page
        try:
            rows = list(self.object_list[(number - 1) * size : number * size + 1])
        except (DataError, OverflowError):  # A filter holds an id or a time that is out of range.
            raise InvalidPage from None
        self.has_more = len(rows) > size and number < LAST_PAGE
        return Page(rows[:size], number, self)


class ReadOnlyAdmin(ReadOnly, BaseAdmin):
    """A read-only list that stays fast on big tables, because it neither counts nor re-sorts."""

    list_per_page = 50
    paginator: Any = InfinitePaginator
    show_full_result_count = False
    sortable_by = ()

    def changelist_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        # `sortable_by` only hides the links, so drop the sort parameter "o" too. Sorting by a
        # column with no index reads every row.
        request.GET = query = request.GET.copy()  # type: ignore[assignment]
        query.pop("o", None)
        return super().changelist_view(request, *args, **kwargs)


class IndexedAdmin(ReadOnlyAdmin):
    """For a big table: it can be filtered and searched only in ways that an index serves."""

    search_fields = ("pk",)  # Only so that the search box shows: `matching` does the search.

    def matching(self, text: str) -> Q:
        raise NotImplementedError

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        text = search_term.strip()
        return queryset.filter(self.matching(text)) if text else queryset, False


class ByPlayerAdmin(IndexedAdmin):
    search_help_text = "Username or external id"

    def matching(self, text: str) -> Q:
        return Q(player__in=accounts.named(text))


BY_TIME = ("created_at__gte", "created_at__lt")


def newest_first(request: HttpRequest) -> tuple[str, ...]:
    """Order a list newest first.

    Ids are preferred, because they stay in order when the clock is put back. A list that is
    filtered by time is ordered by time, so that one index serves both the filter and the order.
    """
    return ("-created_at", "-id") if request.GET.keys() & BY_TIME else ("-id",)


class ReadOnlyInline(ReadOnly, TabularInline):
    pass
