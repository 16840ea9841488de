"""Players' tokens, operator keys and the counts of failed sign-ins."""

from datetime import UTC, datetime
from typing import Any, cast

from django import forms
from django.conf import settings
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import formats
from unfold.widgets import UnfoldAdminSelectWidget

from casino.admin import narrowing
from casino.admin.forms import ChoiceCheckboxesField
from casino.admin.pages import ByPlayerAdmin, ReadOnlyAdmin
from casino.admin.rendering import render_secret
from casino.admin.row_actions import RowAction
from casino.operators import api_keys
from casino.operators.models import HOUSE, OperatorKey, Scope
from casino.players.models import Attempts, Token
from casino.staff.permissions import signed_in


@admin.register(Token)
class TokenAdmin(ByPlayerAdmin):
    secret_fields = ("digest",)
    list_display = ("id", "player", "kind", "created_at", "expires_at")


class MakeKey(RowAction):
    title = "Make"
    explanation = "Whoever holds a key can do all that its scopes allow, for all of its operator."
    if_sent_again = "If you did not copy the key, revoke it and make another."

    name = forms.CharField(max_length=100, help_text="Which server will use it.")
    operator = forms.ChoiceField(widget=UnfoldAdminSelectWidget)
    scopes = ChoiceCheckboxesField(
        choices={it.value: f"{it.value}: {it.label}" for it in Scope},
        initial=[Scope.READ],
        error_messages={"required": "Tick at least one."},
        help_text="Tick only what it needs. Payments by a key need no approval. Prometheus gets a "
        "key that can do nothing else: tick metrics alone.",
    )

    def __init__(self, request: HttpRequest, row: str) -> None:
        super().__init__(request, row)
        field = cast(forms.ChoiceField, self.fields["operator"])
        if operators := {it.slug: it.label for it in narrowing.switchable(request)}:
            field.choices = {"": "Choose an operator"} | operators
            field.initial = narrowing.chosen(request)
        else:
            only = narrowing.confinement(request) or HOUSE
            field.widget, field.choices, field.initial = forms.HiddenInput(), {only: only}, only

    def do(self) -> HttpResponse:
        name = self.cleaned_data["name"]
        secret = api_keys.create(**self.cleaned_data, by=self.member.actor)
        use = "The operator's server sends it as 'Authorization: Bearer <key>'."
        if settings.APPROVAL_ABOVE is not None:
            use += " It works only once another member of staff has approved it, on its page."
        back = reverse("admin:players_operatorkey_changelist")
        return render_secret(self.request, f"Operator key: {name}", secret, use, back)


class ApproveKey(RowAction):
    slug, title, permission = "approve", "Approve", api_keys.MAY_CHANGE
    explanation = "Whoever made this key has seen it, and can use it. To turn it down, revoke it."

    @classmethod
    def allowed(cls, request: HttpRequest) -> bool:
        # A key of the house reaches what all operators share.
        return super().allowed(request) and narrowing.confinement(request) != HOUSE

    def question(self) -> str:
        allowed = " ".join(f"{Scope(it).label}." for it in self.row.scopes)
        return f"With no further approval, its holder may: {allowed}"

    @classmethod
    def offered(cls, request: HttpRequest, row: OperatorKey) -> bool:
        by_another = row.asked_by not in (None, signed_in(request).actor)
        return cls.allowed(request) and by_another and row.revoked_at is None

    def do(self) -> str:
        api_keys.approve(self.row, self.member, reason=self.cleaned_data["reason"])
        return "The key works from now on."


class RevokeKey(RowAction):
    slug, title, permission = "revoke", "Revoke", api_keys.MAY_CHANGE
    explanation = "The key stops working at once, and for good."

    @classmethod
    def applies_to(cls, row: OperatorKey) -> bool:
        return row.revoked_at is None

    def do(self) -> str:
        api_keys.revoke(self.row, **self.who_and_why)
        return "The key is revoked."


@admin.register(OperatorKey)
class OperatorKeyAdmin(ReadOnlyAdmin):
    secret_fields = ("digest",)
    list_display = ("name", "its_scopes", "status", "last_used", "created_at", "operator")
    fields = readonly_fields = (*list_display[:-1], "revoked_at")
    row_actions = (ApproveKey, RevokeKey)

    def status(self, key: OperatorKey) -> str:
        if key.revoked_at:
            return "Revoked"
        return f"Waiting for approval, made by {key.asked_by}" if key.asked_by else "Working"

    @admin.display(description="scopes")
    def its_scopes(self, key: OperatorKey) -> str:
        return ", ".join(key.scopes)

    def last_used(self, key: OperatorKey) -> str:
        return formats.localize(key.last_used_at or "No use recorded")

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm(api_keys.MAY_CREATE)

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not self.has_add_permission(request):
            raise PermissionDenied
        back = reverse("admin:players_operatorkey_changelist")
        return MakeKey(request, "an operator key").respond(back)


@admin.register(Attempts)
class AttemptsAdmin(ReadOnlyAdmin):
    # The key is hidden because it is a fast hash of the typed username, which is sometimes a
    # password.
    secret_fields = ("key",)
    list_display = ("count", "resets")
    list_display_links = None
    ordering = ("-resets_at",)

    def resets(self, attempts: Attempts) -> datetime:
        return datetime.fromtimestamp(attempts.resets_at, UTC)
