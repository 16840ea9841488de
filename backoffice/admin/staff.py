"""Staff and their roles. Only a superuser changes either, so nobody can raise their own rights."""

from typing import Any

from django import forms
from django.contrib import admin, auth, messages
from django.contrib.auth import password_validation, update_session_auth_hash
from django.contrib.auth.models import Group, Permission
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django_otp.plugins.otp_totp.models import TOTPDevice
from unfold.widgets import UnfoldAdminSelectWidget

from casino.admin import narrowing
from casino.admin.edits import EditableAdmin, EditForm
from casino.admin.forms import CheckboxesField
from casino.admin.row_actions import RowAction
from casino.event_log import events
from casino.operators.models import HOUSE
from casino.players import attempts
from casino.staff import handovers
from casino.staff.models import Handover, Staff
from casino.staff.permissions import signed_in

# Group gets its own page below. django-otp's page would let one person set up another's
# authenticator.
admin.site.unregister([Group, TOTPDevice])
# Django's groups are our roles. A proxy model would have other URLs and permissions.
Group._meta.verbose_name, Group._meta.verbose_name_plural = "role", "roles"


def is_superuser(request: HttpRequest) -> bool:
    return bool(getattr(request.user, "is_superuser", False))


def hand_over(request: HttpRequest, member: Staff, cause: Handover.Cause) -> None:
    if handovers.hand_over(member, cause, by=signed_in(request)):
        first = "" if cause == Handover.Cause.PROMOTED else "they have changed their password, and "
        messages.warning(
            request,
            f"{member} cannot move money or approve until {first}a third member of staff has "
            "confirmed the account under Handovers.",
        )


def end_sessions(member: Staff, *, keep: str | None = None) -> None:
    """Sign the member out everywhere, except in the session with the key `keep`."""
    # Only staff have sessions, so there are few to read.
    for session in Session.objects.filter(expire_date__gt=timezone.now()).exclude(pk=keep):
        if session.get_decoded().get(auth.SESSION_KEY) == str(member.pk):
            session.delete()


def check_password(form: forms.BaseForm, field: str, member: Staff) -> None:
    try:
        if field in form.cleaned_data:
            password_validation.validate_password(form.cleaned_data[field], member)
    except forms.ValidationError as weak:
        form.add_error(field, weak)


class NewPassword(forms.CharField):
    def __init__(self) -> None:
        super().__init__(
            max_length=256,
            strip=False,
            widget=forms.PasswordInput({"autocomplete": "new-password"}),
            help_text="At least 8 characters. They can change it once they have signed in.",
        )


class SuperuserAction(RowAction):
    @classmethod
    def allowed(cls, request: HttpRequest) -> bool:
        return is_superuser(request)


class StaffAction(SuperuserAction):
    def record(self, action: str) -> None:
        events.record(action, subject=self.row.username, operator=HOUSE, **self.who_and_why)


class SetPassword(StaffAction):
    slug, title = "password", "Set password"

    password = NewPassword()

    def clean(self) -> None:
        check_password(self, "password", self.row)
        if not self.errors:  # Hashing is slow, and `do` runs in a transaction.
            self.row.set_password(self.cleaned_data["password"])

    def do(self) -> str:
        self.row.save(update_fields=["password"])
        hand_over(self.request, self.row, Handover.Cause.PASSWORD)
        self.record("staff_password_changed")
        if self.row == self.request.user:
            update_session_auth_hash(self.request, self.row)
        return "The password is set, and their other sessions have ended."


class Unlock(StaffAction):
    slug, title = "unlock", "Lift lockout"

    def do(self) -> str:
        attempts.STAFF_SIGN_IN.reset(self.row.username)
        self.record("staff_unlocked")
        return "They can try to sign in again."


class RemoveAuthenticator(StaffAction):
    slug, title = "remove-authenticator", "Remove authenticator"
    explanation = "For a lost phone. They sign in with their password, and set up the app again."

    @classmethod
    def applies_to(cls, row: Staff) -> bool:
        return bool(TOTPDevice.objects.filter(user=row, confirmed=True).exists())

    def do(self) -> str:
        # Lock the member before the device, as the page that sets up a device does.
        self.row.lock()
        TOTPDevice.objects.filter(user=self.row).delete()
        hand_over(self.request, self.row, Handover.Cause.AUTHENTICATOR)
        # The lost phone may be signed in.
        end_sessions(self.row, keep=self.request.session.session_key)
        self.record("authenticator_removed")
        return "The authenticator is removed, and their other sessions have ended."


class SuperuserAdmin(EditableAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return is_superuser(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return is_superuser(request)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        form.unprivileged = handovers.unprivileged_members()
        super().save_model(request, obj, form, change)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        """A member can be promoted by an edit of their own page, or of one of their roles."""
        super().save_related(request, form, formsets, change)
        for member in sorted(self.promoted(form), key=lambda it: it.pk):
            hand_over(request, member, Handover.Cause.PROMOTED)

    def promoted(self, form: Any) -> set[Staff]:
        return set(form.unprivileged - handovers.unprivileged_members())


class StaffForm(EditForm):
    groups = CheckboxesField(Group.objects.order_by("name"), label="Roles", required=False)


class NewStaffForm(StaffForm):
    first_password = NewPassword()

    def clean(self) -> None:
        super().clean()
        named = Staff(username=self.cleaned_data.get("username", ""))
        check_password(self, "first_password", named)

    def save(self, commit: bool = True) -> Any:
        self.instance.is_staff = True
        self.instance.set_password(self.cleaned_data["first_password"])
        return super().save(commit)


@admin.register(Staff)
class StaffAdmin(SuperuserAdmin):
    secret_fields = ("password",)
    list_display = ("username", "roles", "is_superuser", "is_active", "last_login")
    search_fields = ("username", "first_name", "last_name")
    ordering = ("username",)
    row_actions = (SetPassword, Unlock, RemoveAuthenticator)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Staff]:
        return Staff.objects.select_related("operator").prefetch_related("groups")

    def roles(self, member: Staff) -> str:
        return ", ".join(sorted(role.name for role in member.groups.all()))

    def get_list_display(self, request: HttpRequest) -> tuple[str, ...]:
        return (*self.list_display, *self._operator_if_several(request))

    def _operator_if_several(self, request: HttpRequest) -> tuple[str, ...]:
        return ("operator",) if narrowing.switchable(request) else ()

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "operator":
            return db_field.formfield(empty_label="All operators", widget=UnfoldAdminSelectWidget)
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def promoted(self, form: Any) -> set[Staff]:
        """A confined member who is freed, or moved, gains rights over another operator's money."""
        widened = form.before.get("operator") not in (None, form.instance.operator_id)
        return super().promoted(form) | ({form.instance} if widened else set())

    def get_form(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        return super().get_form(request, obj, form=StaffForm if obj else NewStaffForm, **kwargs)

    def get_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        access = ("groups", *self._operator_if_several(request), "is_superuser", "is_active")
        rest = ("first_name", "last_name", "email", *access, "reason")
        return ("username", *rest) if obj else ("username", "first_password", *rest)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        # Nobody can demote or deactivate themselves, so the last superuser keeps their access.
        if obj == request.user:
            return ("username", "operator", "is_superuser", "is_active")
        # The username is fixed, because the event log identifies staff by it.
        return ("username",) if obj else ()

    def logged_values(self, row: Staff) -> dict[str, Any]:
        values = super().logged_values(row) | {"roles": self.roles(row)}
        del values["last_login"]  # A sign-in changes this field, and must not count as an edit.
        return values

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        member = form.instance
        if not change:
            hand_over(request, member, Handover.Cause.CREATED)
        elif member.is_active != form.before["is_active"]:
            # Django only ignores an inactive member's sessions, so reactivating would revive them.
            end_sessions(member)
            if member.is_active:
                hand_over(request, member, Handover.Cause.REACTIVATED)


class PermissionsField(CheckboxesField):
    def label_from_instance(self, obj: Permission) -> str:
        # A permission's name is stored with Django's word.
        return str(obj).replace(" group", " role")


class RoleForm(EditForm):
    permissions = PermissionsField(
        Permission.objects.select_related("content_type"), required=False
    )


@admin.register(Group)
class RoleAdmin(SuperuserAdmin):
    form = RoleForm
    fields = ("name", "permissions", "reason")
    ordering = ("name",)
    logged_as = "group"

    def logged_values(self, row: Group) -> dict[str, Any]:
        permissions = sorted(row.permissions.values_list("codename", flat=True))
        return {"name": row.name, "permissions": permissions}
