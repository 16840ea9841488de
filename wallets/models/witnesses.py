"""Who cosigns the log's heads, and the heads that they have cosigned."""

from base64 import b64decode

from django.db import models

from wallets.log import notes


class Witness(models.Model):
    name = models.CharField(primary_key=True, max_length=200)
    vkey = models.CharField(max_length=256)
    url = models.CharField(max_length=2000, help_text="The prefix before /add-checkpoint.")
    size = models.BigIntegerField(default=0, help_text="Of the last head that it cosigned.")
    cosigned_at = models.DateTimeField(null=True)
    error = models.TextField(blank=True, help_text="Why it did not cosign, when it was last asked.")

    class Meta:
        ordering = ("name",)
        verbose_name_plural = "witnesses"

    def __str__(self) -> str:
        return self.name

    @property
    def key(self) -> notes.Key:
        return notes.Key.read(self.vkey)


class PublishedHead(models.Model):
    """A head that has been offered to the witnesses. While there are any, no other is served.

    A head is kept until a later one has all its cosigners, since that one vouches for it too.
    """

    size = models.BigIntegerField(primary_key=True)
    root = models.BinaryField(max_length=32)
    cosignatures = models.JSONField(default=dict, help_text="In base64, by witness.")
    held_since = models.DateTimeField(
        null=True, help_text="A later head has waited since then for one of this one's cosigners."
    )

    class Meta:
        ordering = ("size",)

    def __str__(self) -> str:
        return f"Head of size {self.size}"

    def head(self, origin: str) -> notes.Head:
        lines = [(name, b64decode(it)) for name, it in sorted(self.cosignatures.items())]
        return notes.Head(origin, self.size, bytes(self.root), tuple(lines))
