"""An uploaded file, and what comparing it found. None of it is kept for long."""

from django.db import models
from django.utils import timezone

from casino.encoding import UnescapedJSON
from casino.ids import uuid7
from casino.operators.isolation import Owned
from casino.operators.models import owner


class Reconciliation(Owned):
    class Status(models.TextChoices):
        UPLOADING = "uploading"
        READY = "ready", "Ready to compare"
        WAITING = "waiting"
        RUNNING = "running"
        AGREE = "agree", "The books agree"
        DIFFER = "differ", "The books differ"
        FAILED = "failed", "Could not be compared"

    class Stage(models.TextChoices):
        READING = "reading", "Step 1 of 4: reading the file"
        CHECKING = "checking", "Step 2 of 4: checking its rows"
        COMPARING = "comparing", "Step 3 of 4: comparing them with ours"
        SEARCHING = "searching", "Step 4 of 4: looking for what it lacks"

    path_to_operator = "operator"

    id = models.UUIDField(primary_key=True, default=uuid7)
    operator = owner()
    file_name = models.CharField("file", max_length=200)
    size = models.BigIntegerField()
    received = models.BigIntegerField(default=0)
    status = models.CharField(max_length=16, choices=Status, default=Status.UPLOADING)

    headings = models.JSONField(default=list, encoder=UnescapedJSON)
    sample = models.JSONField(default=list, encoder=UnescapedJSON)
    columns = models.JSONField(default=dict, encoder=UnescapedJSON, help_text="Each one's heading.")
    decimal_mark = models.CharField(max_length=1, null=True)
    start = models.DateTimeField(null=True)
    end = models.DateTimeField(null=True)

    run = models.IntegerField(default=0, help_text="Only the latest run may write.")
    tries = models.IntegerField(default=0, help_text="The runs since it was last asked for.")
    alive_at = models.DateTimeField(null=True, help_text="When that run last wrote.")
    stage = models.CharField(max_length=16, choices=Stage, null=True)
    rows_done = models.BigIntegerField(default=0)
    rows_in_all = models.BigIntegerField(null=True)
    summary = models.JSONField(default=list, encoder=UnescapedJSON)

    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()

    class Meta:
        app_label = "seamless"
        default_permissions = ("view", "add")

    def __str__(self) -> str:
        return self.file_name

    @property
    def is_under_way(self) -> bool:
        return self.status in (self.Status.WAITING, self.Status.RUNNING)


class FilePart(Owned):
    """The file is kept in the database, since the job may run on another machine."""

    path_to_operator = "reconciliation__operator"

    reconciliation = models.ForeignKey(
        Reconciliation, models.CASCADE, related_name="parts", db_index=False
    )
    offset = models.BigIntegerField()
    content = models.BinaryField()

    class Meta:
        app_label = "seamless"
        default_permissions = ()
        constraints = (
            models.UniqueConstraint(
                name="one_part_per_offset", fields=["reconciliation", "offset"]
            ),
        )

    def __str__(self) -> str:
        return f"From byte {self.offset}"


class Difference(Owned):
    """A finding of one run, or a fault of the file."""

    path_to_operator = "reconciliation__operator"

    reconciliation = models.ForeignKey(
        Reconciliation, models.CASCADE, related_name="differences", db_index=False
    )
    number = models.BigIntegerField()
    verdict = models.CharField(max_length=16)
    text = models.TextField()

    class Meta:
        app_label = "seamless"
        default_permissions = ()
        constraints = (
            models.UniqueConstraint(
                name="differences_in_order", fields=["reconciliation", "number"]
            ),
        )

    def __str__(self) -> str:
        return self.text
