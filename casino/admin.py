"""What the admin pages of every app share."""

import hashlib
from typing import Any, NamedTuple
from uuid import UUID

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.utils import unquote
from django.contrib.admin.views.main import ORDER_VAR, PAGE_VAR, ChangeList
from django.core.exceptions import PermissionDenied
from django.db import DataError, IntegrityError
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from unfold.admin import ModelAdmin, TabularInline
from unfold.widgets import UnfoldAdminCheckboxSelectMultipleWidget

from casino.deeds import Deed, Reason, Styled, url_of
from casino.players import events

LAST_PAGE = 1000  # A page costs as much as the rows before it. Filters reach further.
LONGEST_SEARCH = 200


def as_id(text: str) -> UUID | None:
    try:
        return UUID(text)
    except ValueError:
        return None


def as_number(text: str) -> int | None:
    """One that a 64-bit column can hold."""
    return int(text) if text.isdecimal() and len(text) < 19 else None


class Page(ModelAdmin):
    secret_fields: tuple[str, ...] = ()
    lookups: tuple[str, ...] = ()
    deeds: tuple[type[Deed], ...] = ()
    change_form_outer_before_template = "backoffice/deeds.html"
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
        view = self.admin_site.admin_view(self.deed_view)
        return [path("<path:id>/change/<slug:slug>/", view), *super().get_urls()]

    def deed_view(self, request: HttpRequest, id: str, slug: str) -> HttpResponse:
        deed = next((deed for deed in self.deeds if deed.slug == slug), None)
        if deed and not deed.allowed(request):
            raise PermissionDenied
        row = self.get_object(request, unquote(id))
        if deed is None or row is None:
            raise Http404
        return deed(request, row).respond(back=url_of(row))

    def details(self, request: HttpRequest, row: Any) -> dict[str, Any]:
        """More context for a row's page."""
        return {}

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        if row := kwargs.get("obj"):
            context["deeds"] = [it for it in self.deeds if it.offered(request, row)]
            context |= self.details(request, row)
        return super().render_change_form(request, context, *args, **kwargs)


class EditForm(Styled, forms.ModelForm[Any]):
    reason = Reason()


class Several(forms.ModelMultipleChoiceField[Any]):
    widget = UnfoldAdminCheckboxSelectMultipleWidget

    def clean(self, value: Any) -> Any:
        try:
            return super().clean(value)
        except OverflowError:  # SQLite, asked for an id past 64 bits.
            raise forms.ValidationError("Tick only what is listed.") from None


class Stale(Exception):
    """Saving this form would undo what someone has changed since it was opened."""


class EditedPage(Page):
    """Each save is logged, with its reason and the values before and after."""

    form = EditForm
    change_form_before_template = "backoffice/seen.html"

    def details(self, request: HttpRequest, row: Any) -> dict[str, Any]:
        # After a POST, the row holds what was typed.
        return {"seen": request.POST.get("seen") or _fingerprint(self.logged_values(row))}

    def logged_values(self, row: Any) -> dict[str, Any]:
        fields = [field for field in self.opts.fields if field.name not in self.secret_fields]
        return {field.name: _plain(getattr(row, field.name)) for field in fields}

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        fields = self.get_fields(request, obj)
        if obj and not self.has_change_permission(request, obj) and not hasattr(obj, "reason"):
            fields = [name for name in fields if name != "reason"]
        return [(None, {"fields": fields})]

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().changeform_view(request, *args, **kwargs)
        except IntegrityError:
            # A double click got there first. Now the form can see that, and say so.
            return super().changeform_view(request, *args, **kwargs)
        except Stale:
            detail = "Not saved: someone changed this after you opened it. Here it is as it is now."
            messages.error(request, detail)
            return redirect(request.get_full_path())

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        if change:
            stored = self.model.objects.select_for_update(no_key=True).get(pk=obj.pk)
            form.before = self.logged_values(stored)
            # Only these, or it would undo what someone else has just changed.
            obj.save(update_fields=[it.name for it in self.opts.fields if it.name in form.fields])
        else:
            form.before = {}
            obj.save(force_insert=True)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        row = self.model.objects.get(pk=form.instance.pk)
        now = self.logged_values(row)
        if after := {name: it for name, it in now.items() if it != form.before.get(name)}:
            if request.POST.get("seen") not in (None, _fingerprint(form.before)):
                raise Stale
            events.record(
                f"{self.opts.verbose_name} {'changed' if change else 'added'}".replace(" ", "_"),
                by=events.staff(request),
                subject=self.subject(row),
                reason=form.cleaned_data["reason"],
                before={name: form.before[name] for name in after} if change else None,
                after=after,
            )

    def subject(self, row: Any) -> str:
        return str(row)


def _fingerprint(values: dict[str, Any]) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()


def _plain(value: Any) -> Any:
    return value if value is None or isinstance(value, int) else str(value)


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
    template_name: str = "backoffice/neighbours.html"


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


class ReadOnlyPage(ReadOnly, Page):
    """Opens as fast with millions of rows as with ten."""

    list_per_page = 50
    sortable_by = ()

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return UncountedList


class IndexedPage(ReadOnlyPage):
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
