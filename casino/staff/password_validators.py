"""Validators of staff's passwords. Players' are checked with no user, so these pass them."""

from typing import Any

from django.contrib.auth import hashers
from django.core.exceptions import ValidationError

from casino.staff.handovers import open_handovers
from casino.staff.models import Staff


class PasswordIsNotTheName:
    def validate(self, password: str, user: Any = None) -> None:
        if isinstance(user, Staff) and user.is_named(password):
            raise ValidationError("The password cannot be the username.", "password_is_name")

    def get_help_text(self) -> str:
        return "Your password cannot be your username."


class PasswordIsNotTheOneHandedOver:
    """The same password would get a new salt, and so would pass for a changed one."""

    def validate(self, password: str, user: Any = None) -> None:
        is_handed_over = isinstance(user, Staff) and user.pk and open_handovers(user).exists()
        if is_handed_over and hashers.check_password(password, user.password):
            raise ValidationError("Choose a password other than this one.", "password_unchanged")

    def get_help_text(self) -> str:
        return "If someone else chose your password, choose a different one."
