"""The transparency log's tree. `wallets.log.tree` explains how it is stored."""

import secrets

from django.db import models

from casino.guards import Guard, changed, never_deleted, same


def new_origin() -> str:
    return f"casino/log/{secrets.token_hex(12)}"


class Log(models.Model):
    """The tree's size and right edge, in one row. Only the sealing job and a restore write it."""

    origin = models.CharField(
        max_length=200, default=new_origin, help_text="The log's name. It changes at a restore."
    )
    size = models.BigIntegerField(default=0, help_text="The last position that the tree holds.")
    edge = models.JSONField(default=list, help_text="The hashes of its complete subtrees, in hex.")

    class Meta:
        constraints = (
            models.CheckConstraint(name="there_is_one_log", condition=models.Q(id=1)),
            Guard(
                name="log_only_grows",
                on="UPDATE",
                when=f"NEW.size < OLD.size OR (NEW.size = OLD.size AND {changed('edge')})",
            ),
            *never_deleted("wallets_log", unique=[]),
        )

    def __str__(self) -> str:
        return self.origin


class LogNode(models.Model):
    """The hash of 2**height leaves. Nodes of one height are numbered from 0, left to right."""

    height = models.SmallIntegerField()
    number = models.BigIntegerField()
    hash = models.BinaryField(max_length=32)

    class Meta:
        constraints = (
            models.UniqueConstraint(name="one_node_in_each_place", fields=["height", "number"]),
            # Nodes are never deleted, so one beyond the tree would block the sealing job for ever.
            Guard(
                name="log_node_lies_in_the_tree",
                on="INSERT",
                when="((NEW.number + 1) << NEW.height) > (SELECT max(size) FROM wallets_log)",
            ),
            Guard(name="log_node_never_changes", on="UPDATE"),
            *never_deleted("wallets_lognode", unique=[same("height", "number")]),
        )

    def __str__(self) -> str:
        return f"positions {(self.number << self.height) + 1} to {(self.number + 1) << self.height}"
