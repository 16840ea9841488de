"""The page where a third member confirms that an account is in its owner's hands."""

from django.contrib import admin
from django.http import HttpRequest

from casino.admin import narrowing
from casino.admin.pages import ReadOnlyAdmin
from casino.admin.row_actions import RowAction
from casino.staff import handovers
from casino.staff.models import Handover


class Confirm(RowAction):
    slug, title, permission = "confirm", "Confirm", handovers.MAY_CONFIRM
    explanation = (
        "Ask the owner yourself, in person or by a call. Confirm only if they are not the person "
        "who set it up, have no other account, chose the present password themselves, have told it "
        "to nobody, and can sign in with it now."
    )

    @classmethod
    def allowed(cls, request: HttpRequest) -> bool:
        return super().allowed(request) and not narrowing.confinement(request)

    @classmethod
    def offered(cls, request: HttpRequest, row: Handover) -> bool:
        involved = request.user in (row.member, row.made_by)
        return cls.allowed(request) and row.confirmed_by is None and not involved

    def do(self) -> str:
        handovers.confirm(self.row, self.member, reason=self.cleaned_data["reason"])
        return f"{self.row.member} can now move money and approve, as their roles allow."


@admin.register(Handover)
class HandoverAdmin(ReadOnlyAdmin):
    secret_fields = ("password_mark",)
    list_display = ("member", "cause", "made_by", "created_at", "status")
    fields = readonly_fields = (*list_display, "confirmed_at")
    list_select_related = ("member", "made_by", "confirmed_by")
    row_actions = (Confirm,)

    def status(self, handover: Handover) -> str:
        return f"Confirmed by {handover.confirmed_by}" if handover.confirmed_by else "Waiting"
