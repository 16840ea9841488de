from django.db import models


class AuditRun(models.Model):
    """One run of a scheduled audit. A run that had nothing new to check or report has no row."""

    finished_at = models.DateTimeField()
    position = models.BigIntegerField(help_text="The ledger has been checked up to here.")
    checkpoint = models.BigIntegerField(help_text="The number of the last one checked.")
    entries = models.BigIntegerField()
    rounds = models.BigIntegerField()
    findings = models.BigIntegerField()
    full = models.BooleanField(default=False, help_text="It checked all the books from the start.")
    event_checkpoint = models.BigIntegerField(default=0, help_text="The last one checked.")
    events = models.BigIntegerField(default=0)

    class Meta:
        indexes = (models.Index(name="full_audits", fields=["id"], condition=models.Q(full=True)),)

    def __str__(self) -> str:
        return f"Audit {self.pk}"


class UnfinishedAudit(models.Model):
    """The daily full audit, while it is under way. A restart goes on from here."""

    plan = models.TextField()  # Signed, as each part's outcome is. See `progress_table`.
    advanced_at = models.DateTimeField(help_text="When it last finished a part, or was woken.")

    def __str__(self) -> str:
        return f"Unfinished audit {self.pk}"


class FinishedPart(models.Model):
    audit = models.ForeignKey(UnfinishedAudit, models.CASCADE, related_name="parts", db_index=False)
    number = models.IntegerField()
    outcome = models.TextField()

    class Meta:
        constraints = (
            models.UniqueConstraint(name="part_finished_once", fields=["audit", "number"]),
        )

    def __str__(self) -> str:
        return f"Part {self.number}"


class OpenRound(models.Model):
    """A round that was open when it was audited, and must be checked again when it ends.

    A round can end without a new entry, so following the ledger would not find it again.
    """

    round = models.UUIDField(primary_key=True)

    class Meta:
        verbose_name = "round to audit again"
        verbose_name_plural = "rounds to audit again"

    def __str__(self) -> str:
        return str(self.round)


class Finding(models.Model):
    """What an audit found wrong. It stays in sight until a member of staff acknowledges it."""

    subject = models.CharField(max_length=200, db_index=True)
    problem = models.TextField()
    found_at = models.DateTimeField()
    acknowledged_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"{self.subject}: {self.problem}"
