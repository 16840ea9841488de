"""A row action is a button on a row's page. It opens a form that asks for a reason."""

from contextlib import nullcontext
from typing import Any, ClassVar

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect

from casino.admin import narrowing
from casino.admin.forms import ReasonField, StyledForm
from casino.admin.once import AlreadySent, only_once
from casino.admin.rendering import render_page
from casino.refusals import Refusal
from casino.staff.permissions import signed_in


class RowAction(StyledForm, forms.Form):
    slug: ClassVar[str]
    title: ClassVar[str]
    permission: ClassVar[str]
    explanation: ClassVar[str] = ""
    if_sent_again: ClassVar[str] = ""  # Advice after a repeat, whose first answer was missed.
    # Set this if `do` is idempotent. It then gets every repeat of a form, and runs in no
    # transaction, so it may log a refusal or call another server.
    safe_to_repeat: ClassVar[bool] = False
    # Templates list these classes as buttons, and must not instantiate them.
    do_not_call_in_templates = True

    reason = ReasonField()

    def __init__(self, request: HttpRequest, row: Any) -> None:
        super().__init__(request.POST if request.method == "POST" else None, request.FILES or None)
        self.request, self.member, self.row = request, signed_in(request), row

    @classmethod
    def allowed(cls, request: HttpRequest) -> bool:
        return request.user.has_perm(cls.permission)

    @classmethod
    def applies_to(cls, row: Any) -> bool:
        """Whether to show the button. `do` must cope anyway: the row can change at any time."""
        return True

    @classmethod
    def offered(cls, request: HttpRequest, row: Any) -> bool:
        return cls.allowed(request) and cls.applies_to(row)

    def question(self) -> str | None:
        """What must be confirmed first, if anything."""
        return None

    def do(self) -> str | HttpResponseBase:
        """Returns what to tell the member of staff, or a page or a file for them."""
        raise NotImplementedError

    @property
    def who_and_why(self) -> dict[str, Any]:
        """The arguments `by` and `reason`, as the event log takes them."""
        return {"by": self.member.actor, "reason": self.cleaned_data["reason"]}

    def respond(self, back: str) -> HttpResponseBase:
        """Show the form, ask for confirmation, or carry out the action."""
        question = None
        if self.is_valid() and "edit" not in self.data:
            question = None if "confirmed" in self.data else self.question()
            try:
                if not question:
                    with nullcontext() if self.safe_to_repeat else only_once(self.request):
                        done = self.do()
                    if isinstance(done, HttpResponseBase):
                        return done
                    messages.success(self.request, done)
                    return redirect(back)
            except AlreadySent as repeat:
                messages.warning(self.request, f"{repeat.detail} {self.if_sent_again}")
                return redirect(back)
            except Refusal as refusal:
                self.add_error(None, refusal.detail)
        return render_page(
            self.request,
            "casino_admin/row_action.html",
            f"{self.title}: {self.row}",
            form=self,
            owner=narrowing.operator_of(self.row),
            question=question,
            back=back,
        )
