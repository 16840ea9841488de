"""Pages on which staff edit a row. Every edit goes to the event log."""

import hashlib
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest
from django.shortcuts import redirect
from django.utils.html import format_html

from casino.admin.forms import ReasonField, StyledForm
from casino.admin.pages import BaseAdmin
from casino.admin.rendering import url_of
from casino.changes import review
from casino.changes.edit import Edit, values_of
from casino.changes.models import ChangeRequest
from casino.event_log import events
from casino.operators.models import HOUSE
from casino.refusals import Conflict, Refusal


class EditForm(StyledForm, forms.ModelForm[Any]):
    reason = ReasonField()


class EditableAdmin(BaseAdmin):
    """Each save is logged, with its reason and the values before and after."""

    form = EditForm
    change_form_before_template = "casino_admin/fingerprint.html"
    logged_as = ""  # Replaces the model's name in the actions of its events.

    def details(self, request: HttpRequest, row: Any) -> dict[str, Any]:
        # `seen` is a hash of the row's values when the form was opened, which detects a stale edit.
        # A form that is shown again with errors keeps its original hash.
        return {"seen": request.POST.get("seen") or _fingerprint(self.logged_values(row))}

    def logged_values(self, row: Any) -> dict[str, Any]:
        return values_of(row, without=self.secret_fields)

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        fields = self.get_fields(request, obj)
        if obj and not self.has_change_permission(request, obj) and not hasattr(obj, "reason"):
            fields = [name for name in fields if name != "reason"]
        return [(None, {"fields": fields})]

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return self._one_at_a_time(super().add_view, request, *args, **kwargs)

    def change_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return self._one_at_a_time(super().change_view, request, *args, **kwargs)

    def _one_at_a_time(self, view: Any, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        """Run admin edits one at a time, so that a double click's second POST sees the first."""
        if request.method != "POST":
            return view(request, *args, **kwargs)
        try:
            try:
                with review.edit_lock():
                    return view(request, *args, **kwargs)
            except review.NeedsApproval as risky:
                # The request is stored only now, or it would have been rolled back with the edit.
                say_it_waits(request, review.request_approval(risky.draft))
                return redirect(f"admin:{self.opts.app_label}_{self.opts.model_name}_changelist")
        except Refusal as refusal:
            messages.error(request, f"Not saved. {refusal.detail}")
            return redirect(request.get_full_path())

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        if change:
            stored = self.model.objects.select_for_update(no_key=True).get(pk=obj.pk)
            form.before = self.logged_values(stored)
            # Save only the form's fields, so that a change to any other is not undone.
            obj.save(update_fields=[it.name for it in self.opts.fields if it.name in form.fields])
        else:
            form.before = {}
            obj.save(force_insert=True)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        row = self.model.objects.get(pk=form.instance.pk)
        if edit := self.edit_of(request, row, form.before):
            reason = form.cleaned_data["reason"]
            edit.record(by=events.staff(request), reason=reason, operator=self.event_operator(row))

    def edit_of(self, request: HttpRequest, row: Any, was: dict[str, Any]) -> Edit | None:
        """The edit from the values `was` to the row's. Refuse it if the form was stale."""
        edit = Edit.between(was, self.logged_values(row), row, self.subject(row), self.logged_as)
        if edit and request.POST.get("seen") not in (None, _fingerprint(was)):
            detail = "Someone changed this after you opened it. Here it is as it is now."
            raise Conflict("out_of_date", detail)
        return edit

    def subject(self, row: Any) -> str:
        return str(row)

    def event_operator(self, row: Any) -> str:
        """The operator that may read the row's events."""
        return HOUSE


class ReviewedAdmin(EditableAdmin):
    """For a row whose edit may need approval. Only a change in `logged_values` is saved."""

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        stored = self.model.objects.select_for_update(no_key=True)
        was = self.logged_values(stored.get(pk=obj.pk)) if change else {}
        if edit := self.edit_of(request, obj, was):
            review.apply([edit], by=events.staff(request), reason=form.cleaned_data["reason"])

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        """These rows have no related rows to save, and `save_model` has logged the edit."""


def say_it_waits(request: HttpRequest, waiting: ChangeRequest) -> None:
    text = format_html(
        'Nothing has changed yet: another member of staff must approve <a class="underline" '
        'href="{}">this request</a>. {}',
        url_of(waiting),
        waiting.risks[0],
    )
    messages.warning(request, text)


def _fingerprint(values: dict[str, Any]) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()
