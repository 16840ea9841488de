from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from casino.operators.models import Operator


class StaffManager(UserManager["Staff"]):
    def create_superuser(
        self, username: str, email: str | None = None, password: str | None = None, **extra: Any
    ) -> "Staff":
        """Validate first, since `createsuperuser` never calls `clean` and can skip validators."""
        member = Staff(username=username)
        member.clean()
        if password and member.is_named(password):
            raise ValidationError("The password cannot be the username.")
        return super().create_superuser(username, email, password, **extra)


class Staff(AbstractUser):
    """Someone who signs in to the admin. Players are a separate model, so no player can."""

    ACTOR_PREFIX = "staff:"

    operator = models.ForeignKey(
        Operator,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        db_index=False,
        help_text="Confines this member to one operator. Empty for all.",
    )

    objects: ClassVar[StaffManager] = StaffManager()

    class Meta:
        app_label = "players"
        verbose_name = "member of staff"
        verbose_name_plural = "staff"
        constraints = (
            # Django allows a superuser everything, without asking the permission backend.
            models.CheckConstraint(
                name="superuser_is_not_confined",
                condition=models.Q(is_superuser=False) | models.Q(operator=None),
                violation_error_message="A superuser cannot be confined to one operator.",
            ),
        )

    def clean(self) -> None:
        """Refuse a new name that could be mistaken for another in the event log."""
        super().clean()
        if self.pk is None:
            for name in Staff.objects.values_list("username", flat=True):
                if self.is_named(name):
                    raise ValidationError({"username": f"There is a member named {name} already."})

    @property
    def actor(self) -> str:
        """This member's name in the event log."""
        return self.ACTOR_PREFIX + self.username

    def lock(self) -> "Staff":
        """Lock this member's row until the transaction ends, and return a fresh copy of it."""
        return Staff.objects.select_for_update(no_key=True).get(pk=self.pk)

    def works_for(self, operator: str) -> bool:
        return self.operator_id in (None, operator)

    def is_named(self, text: str) -> bool:
        """Whether the text is this member's username, in any letter case."""
        mine, other = map(self.normalize_username, (self.username, text))
        return mine.casefold() == other.casefold()


class Handover(models.Model):
    """One member of staff set up another's account, and so may be able to sign in as them."""

    class Cause(models.TextChoices):
        CREATED = "created", "Account made"
        PASSWORD = "password", "Password set"
        AUTHENTICATOR = "authenticator", "Authenticator removed"
        REACTIVATED = "reactivated", "Account reactivated"
        PROMOTED = "promoted", "Given a say over money"

    member = models.ForeignKey(Staff, models.PROTECT, related_name="+")
    cause = models.CharField(max_length=16, choices=Cause)
    made_by = models.ForeignKey(Staff, models.PROTECT, related_name="+", db_index=False)
    # A hash of the password's hash at the time. It shows whether the password has changed since.
    password_mark = models.CharField(max_length=64)
    created_at = models.DateTimeField(default=timezone.now)
    confirmed_by = models.ForeignKey(
        Staff, models.PROTECT, null=True, related_name="+", db_index=False
    )
    confirmed_at = models.DateTimeField(null=True)

    class Meta:
        app_label = "players"
        default_permissions = ("view",)

    def __str__(self) -> str:
        return f"{self.member}: {self.get_cause_display().lower()} by {self.made_by}"
