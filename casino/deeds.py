"""A deed is something that staff do to one row, and give a reason for: a form with a button."""

from typing import Any, ClassVar

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.utils import quote
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html
from unfold.widgets import INPUT_CLASSES

from casino.encoding import Storable
from casino.players import events
from casino.refusals import Refusal


class Styled(forms.BaseForm):
    """Gives plain fields the admin's look, and refuses text that the database cannot hold."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            if not isinstance(field.widget, forms.CheckboxInput):
                field.widget.attrs.setdefault("class", " ".join(INPUT_CLASSES))
            is_secret = isinstance(field.widget, forms.PasswordInput)
            if isinstance(field, forms.CharField) and not is_secret:
                field.validators.append(Storable(self._column_length(field)))

    def _column_length(self, field: forms.CharField) -> int | None:
        # A reason goes to the event log, where it has no limit, unless the row keeps it too.
        row = getattr(self, "instance", None)
        return field.max_length if not isinstance(field, Reason) or hasattr(row, "reason") else None


class Reason(forms.CharField):
    def __init__(self, max_length: int = 500) -> None:
        super().__init__(max_length=max_length, help_text="Kept in the event log.")


class Deed(Styled, forms.Form):
    slug: ClassVar[str]
    title: ClassVar[str]
    permission: ClassVar[str]
    explanation: ClassVar[str] = ""
    do_not_call_in_templates = True  # A page lists the classes as its buttons.

    reason = Reason()

    def __init__(self, request: HttpRequest, row: Any) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.request, self.row = request, row
        self.fields["reason"] = self.fields.pop("reason")  # It comes last.

    @classmethod
    def allowed(cls, request: HttpRequest) -> bool:
        return request.user.has_perm(cls.permission)

    @classmethod
    def suits(cls, row: Any) -> bool:
        """Whether to show the button. `do` must cope anyway: the row can change at any time."""
        return True

    @classmethod
    def offered(cls, request: HttpRequest, row: Any) -> bool:
        return cls.allowed(request) and cls.suits(row)

    def question(self) -> str | None:
        """What must be confirmed first, if anything."""
        return None

    def do(self) -> str | HttpResponse:
        """Returns what to tell the member of staff, or a page to show them."""
        raise NotImplementedError

    @property
    def signed(self) -> dict[str, Any]:
        """Who and why, for the event log."""
        return {"by": events.staff(self.request), "reason": self.cleaned_data["reason"]}

    def respond(self, back: str) -> HttpResponse:
        """Runs in no transaction, so that what a refusal has logged stays logged."""
        question = None
        if self.is_valid() and "edit" not in self.data:
            question = None if "confirmed" in self.data else self.question()
            try:
                if not question:
                    done = self.do()
                    if isinstance(done, HttpResponse):
                        return done
                    messages.success(self.request, done)
                    return redirect(back)
            except Refusal as refusal:
                self.add_error(None, refusal.detail)
        return show(
            self.request,
            "backoffice/deed.html",
            f"{self.title}: {self.row}",
            form=self,
            question=question,
            back=back,
        )


def show(request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
    """A page of our own, inside the admin's frame."""
    return render(request, template, admin.site.each_context(request) | {"title": title} | context)


def show_once(request: HttpRequest, title: str, secret: str, use: str, back: str) -> HttpResponse:
    """Straight into the answer: a message would leave the secret in a cookie."""
    return show(request, "backoffice/secret.html", title, secret=secret, use=use, back=back)


def url_of(row: Model) -> str:
    name = f"admin:{row._meta.app_label}_{row._meta.model_name}_change"
    return reverse(name, args=[quote(row.pk)])


def link_to(row: Model) -> str:
    return format_html('<a class="link" href="{}">{}</a>', url_of(row), row)
