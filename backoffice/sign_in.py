"""How staff get in: a password, a lockout, and a code from an authenticator app."""

import base64
from math import ceil
from typing import Any

import django_otp
import segno
from django import forms
from django.conf import settings
from django.contrib import admin, auth, messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django_otp.plugins.otp_totp.models import TOTPDevice
from unfold.forms import AuthenticationForm

from casino.admin.forms import StyledForm
from casino.admin.rendering import render_page
from casino.api.proxies import Handler, client_address
from casino.event_log import events
from casino.operators.models import HOUSE
from casino.players import attempts
from casino.refusals import TooMany
from casino.staff.models import Staff
from casino.staff.permissions import signed_in


class CodeField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        box = forms.TextInput({"autocomplete": "one-time-code", "inputmode": "numeric"})
        super().__init__(max_length=16, widget=box, **kwargs)

    def to_python(self, value: Any) -> str:
        return "".join((super().to_python(value) or "").split())  # Apps show it as "123 456".


class SignInForm(StyledForm, AuthenticationForm):  # type: ignore[misc]
    code = CodeField(
        required=False, help_text="From your authenticator app, if you have set one up."
    )

    def clean(self) -> dict[str, Any]:
        cleaned: dict[str, Any] = self.cleaned_data
        if self.errors:
            return cleaned
        name, address = cleaned["username"], client_address(self.request)
        try:
            attempts.SIGN_IN_FROM_ADDRESS.spend(address)
            attempts.STAFF_SIGN_IN.spend(name)
        except TooMany as refusal:
            minutes = ceil((refusal.wait or 0) / 60)
            detail = f"Too many failed sign-ins. Try again in {minutes} min."
            raise forms.ValidationError(detail, "locked_out") from None

        staff: Any = auth.authenticate(self.request, username=name, password=cleaned["password"])
        if not (staff and staff.is_staff and _verify_code(staff, cleaned["code"])):
            # An unknown username is not logged, because it may be a password in the wrong box.
            known = Staff.objects.filter(username=name).exists()
            actor = events.staff_named(name) if known else "unknown"
            events.record("staff_sign_in_failed", by=actor, subject=address, operator=HOUSE)
            raise forms.ValidationError("The username, the password or the code is wrong.")

        attempts.SIGN_IN_FROM_ADDRESS.refund(address)
        attempts.STAFF_SIGN_IN.reset(name)
        events.record("staff_signed_in", by=staff.actor, subject=address, operator=HOUSE)
        self.staff = staff
        return cleaned

    def get_user(self) -> Any:
        return self.staff


@transaction.atomic
def _verify_code(staff: Any, code: str) -> bool:
    # The device is locked so that two requests cannot both use one code. At login, django-otp reads
    # `otp_device` and marks the new session as verified.
    staff.otp_device = _devices(staff).select_for_update().first()
    return staff.otp_device is None or bool(staff.otp_device.verify_token(code))


def _devices(staff: Any) -> Any:
    return TOTPDevice.objects.filter(user=staff, confirmed=True)


def require_code(get_response: Handler) -> Handler:
    """Staff who have an authenticator app, or must have one, get in only with a code from it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path_info.startswith("/admin/"):
            return get_response(request)
        staff: Any = request.user
        if staff.is_authenticated and not staff.is_verified():
            if _devices(staff).exists():
                auth.logout(request)
            elif settings.REQUIRE_TOTP:
                set_up = reverse("authenticator")
                if request.path not in (set_up, reverse("admin:logout")):
                    return redirect(set_up)
        return get_response(request)

    return middleware


class FirstCodeForm(StyledForm, forms.Form):
    code = CodeField(help_text="The six digits that the app shows now.")


@transaction.atomic
def authenticator(request: HttpRequest) -> HttpResponse:
    """Where a member of staff sets up their own app. Its secret is never shown again."""
    staff = signed_in(request).lock()
    device, _ = TOTPDevice.objects.get_or_create(user=staff, defaults={"confirmed": False})
    if device.confirmed:
        return render_page(request, "backoffice/authenticator.html", "Authenticator app")

    form = FirstCodeForm(request.POST if request.method == "POST" else None)
    # Whoever knew an earlier password may have seen the key. So until it is confirmed, the device
    # is named after the password under which its key was drawn, and a new password gets a new key.
    password_mark = signed_in(request).get_session_auth_hash()
    is_new = device.name != password_mark
    if is_new:
        device.key, device.name = TOTPDevice().key, password_mark
        device.save()
    if form.is_valid():
        if device.verify_token(form.cleaned_data["code"]):
            device.confirmed, device.name = True, ""
            device.save()
            django_otp.login(request, device)
            _record("authenticator_added", staff)
            messages.success(request, "From now on you sign in with a code from the app.")
            return redirect("admin:index")
        advice = "The key has changed: scan it again" if is_new else "Check the phone's clock"
        form.add_error("code", f"This is not the code. {advice}, and try once more.")
    return render_page(
        request,
        "backoffice/authenticator.html",
        "Authenticator app",
        form=form,
        picture=segno.make(device.config_url).svg_data_uri(scale=4, light="#fff"),
        secret=base64.b32encode(device.bin_key).decode(),
    )


def change_password(request: HttpRequest) -> HttpResponse:
    answer = admin.site.password_change(request)
    if answer.status_code == 302:
        _record("staff_password_changed", signed_in(request))
    return answer


def _record(action: str, member: Staff) -> None:
    events.record(action, by=member.actor, subject=member.username, operator=HOUSE)
