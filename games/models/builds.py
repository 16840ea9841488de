from django.db import models

from casino.guards import Guard, never_deleted, same


class Build(models.Model):
    """A build that has run here. Its row lets a round name it in four bytes."""

    id = models.AutoField(primary_key=True)
    digest = models.CharField(max_length=64)

    class Meta:
        constraints = (
            models.UniqueConstraint(name="build_recorded_once", fields=["digest"]),
            Guard(name="build_never_changes", on="UPDATE"),
            *never_deleted("games_build", unique=[same("digest")]),
        )

    def __str__(self) -> str:
        return self.digest
