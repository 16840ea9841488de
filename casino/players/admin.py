from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin, UserAdmin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from unfold.admin import ModelAdmin
from unfold.forms import AdminPasswordChangeForm, UserChangeForm, UserCreationForm

from casino.admin import Page, ReadOnlyPage
from casino.players import accounts, events
from casino.players.models import OperatorKey, Player, Staff, Token

admin.site.unregister(Group)


@admin.register(Group)
class RoleAdmin(GroupAdmin, ModelAdmin):
    pass


@admin.register(Staff)
class StaffAdmin(UserAdmin[Staff], ModelAdmin):
    form = UserChangeForm
    add_form = UserCreationForm
    change_password_form = AdminPasswordChangeForm


@admin.register(Player)
class PlayerAdmin(Page):
    secret_fields = ("password",)
    list_display = ("username", "external_id", "status", "vip", "created_at")
    list_filter = ("status", "vip")
    search_fields = ("username", "external_id")
    readonly_fields = ("id", "username", "external_id", "excluded_until", "created_at")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: Any) -> None:
        accounts.amend(obj.id, vip=obj.vip, status=obj.status, by=events.staff(request))


@admin.register(Token)
class TokenAdmin(ReadOnlyPage):
    secret_fields = ("digest",)
    list_display = ("id", "player", "kind", "created_at", "expires_at")


@admin.register(OperatorKey)
class OperatorKeyAdmin(Page):
    secret_fields = ("digest",)
    list_display = readonly_fields = ("name", "created_at", "revoked_at")
    actions = ("revoke",)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    @admin.action(description="Revoke the selected keys", permissions=["change"])
    def revoke(self, request: HttpRequest, keys: QuerySet[OperatorKey]) -> None:
        keys.filter(revoked_at=None).update(revoked_at=timezone.now())
