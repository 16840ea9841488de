from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from casino.guards import Guard, changed, never_deleted, same
from casino.operators import origins
from casino.operators.isolation import Owned, unconfined
from casino.operators.policy import Policy

HOUSE = "house"  # The operator that runs the installation. Only its players have passwords.
EVERY_OPERATOR = "all"
LOOK_ALIKES = str.maketrans("01", "ol", "-_")


class Operator(Owned, Policy):
    """A brand, with its own players, keys, webhooks and reports."""

    path_to_operator = "slug"

    slug = models.SlugField(primary_key=True, max_length=40)
    name = models.CharField(max_length=100)
    frame_origins = models.JSONField(
        default=list, blank=True, help_text="The sites that may show its tables in a frame."
    )
    # Slugs and codes never change, so these lists need no foreign keys.
    tables = models.JSONField(null=True, blank=True, help_text="Their slugs, or empty for all.")
    currencies = models.JSONField(null=True, blank=True, help_text="Their codes, or empty for all.")
    seamless = models.BooleanField(
        default=False, db_default=False, editable=False, help_text="It holds its players' money."
    )
    colour = models.CharField(max_length=7, blank=True, default="", db_default="")  # "#rrggbb".
    owns_limits = models.BooleanField(
        default=False,
        db_default=False,
        help_text="Its own site has the players' limits and self-exclusion, so our page hides its "
        "Limits screen.",
    )
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        app_label = "players"
        ordering = ("slug",)
        constraints = (
            Guard(name="operator_keeps_its_slug", on="UPDATE", when=changed("slug")),
            Guard(name="operator_keeps_its_kind_of_wallet", on="UPDATE", when=changed("seamless")),
            *never_deleted("players_operator", unique=[same("slug")]),
        )

    def __str__(self) -> str:
        return self.slug

    def clean(self) -> None:
        errors: dict[str, ValidationError | str] = {}
        if self._state.adding and self.slug:
            self.slug = self.slug.lower()
            if problem := self._slug_error():
                errors["slug"] = problem
        try:
            self.frame_origins = origins.clean(self.frame_origins)
        except ValidationError as error:
            errors["frame_origins"] = error
        if errors:
            raise ValidationError(errors)

    @unconfined()
    def _slug_error(self) -> str | None:
        if not self.slug[0].isalnum():
            return "Begin it with a letter or a digit."
        if self.slug == EVERY_OPERATOR:
            return "In a report, this word means every operator."
        # A key or a payment that goes to the wrong one of two such brands is hard to notice.
        for slug in Operator.objects.values_list("slug", flat=True):
            if slug == self.slug:
                return f"There is an operator {slug} already."
            if slug.translate(LOOK_ALIKES) == self.slug.translate(LOOK_ALIKES):
                return f"It is too easily taken for the operator {slug}."
        return None

    @property
    def label(self) -> str:
        return self.name if self.name.lower() == self.slug else f"{self.name} ({self.slug})"

    def offers_table(self, slug: str) -> bool:
        return (self.tables is None or slug in self.tables) and slug not in self.closed_tables

    def offers_currency(self, code: str) -> bool:
        return self.currencies is None or code in self.currencies


class OperatorPolicy(Operator):
    """Gives a policy its own page and permission: a brand's staff may set it, but not the rest."""

    class Meta:
        app_label = "players"
        proxy = True
        verbose_name, verbose_name_plural = "policy", "policies"
        default_permissions = ("view", "change")


class Logo(Owned):
    """Stored in the database so that every node has it, but not in the often read Operator."""

    path_to_operator = "operator"

    operator = models.OneToOneField(Operator, models.PROTECT, primary_key=True, related_name="+")
    content = models.BinaryField()
    media_type = models.CharField(max_length=20)
    digest = models.CharField(max_length=64, help_text="The SHA-256 of the content.")

    class Meta:
        app_label = "players"
        default_permissions = ()  # It is edited as a part of its operator.

    def __str__(self) -> str:
        return f"{self.media_type} {self.digest}"

    @property
    def url(self) -> str:
        """The URL changes with the image, so browsers may cache it for good."""
        return f"/play/{self.operator_id}/logo?v={self.digest[:16]}"


def owner(**options: Any) -> "models.ForeignKey[Operator, Operator]":
    """The key to a row's operator. It has no constraint, or each insert would lock the operator."""
    usual: dict[str, Any] = {"related_name": "+", "db_constraint": False, "db_index": False}
    return models.ForeignKey(Operator, models.PROTECT, **usual | options)


class Scope(models.TextChoices):
    READ = "read", "Read players, rounds, feeds and reports"
    PLAYERS = "players", "Make, change, launch, limit, exclude and erase players"
    MONEY = "money", "Deposit, withdraw, reverse and cancel payments, and grant free bets"
    MANAGE = "manage", "Void, adjust, set the policy and webhooks; for house, change tables too"
    METRICS = "metrics", "Read /metrics; for house only"
    BRANDS = "brands", "With read, get any operator's reports, or all together; for house only"


HOUSE_SCOPES = (Scope.METRICS, Scope.BRANDS)


class OperatorKey(Owned):
    """A secret that stands for an operator's own server. Only its SHA-256 is kept."""

    path_to_operator = "operator"

    digest = models.CharField(max_length=64, unique=True, editable=False)
    name = models.CharField(max_length=100)
    operator = owner()
    scopes = models.JSONField()
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    last_used_at = models.DateTimeField(
        "last used", null=True, blank=True, editable=False, help_text="To within a minute."
    )
    revoked_at = models.DateTimeField(null=True, editable=False)
    # Who made the key, for as long as it waits for a second person. It does not work until then.
    asked_by = models.CharField(max_length=200, null=True, blank=True, editable=False)

    is_authenticated = True

    class Meta:
        app_label = "players"

    def __str__(self) -> str:
        return self.name

    @property
    def actor(self) -> str:
        """This key's name in the event log."""
        return f"operator:{self.name} (key {self.pk})"
