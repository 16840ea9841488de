"""The rows that sealing writes. `wallets.sealer` explains sealing and the fields of `Sealer`."""

import secrets

from django.db import models
from django.db.models import Q

from casino.guards import Guard, never_deleted, same
from casino.operators.isolation import Owned
from casino.operators.models import owner
from wallets.models.books import Currency, Entry, Kind


def new_epoch() -> str:
    return secrets.token_hex(4)


class Sealer(models.Model):
    """The sealer's progress, in one row. Each run locks the row, and play never touches it."""

    epoch = models.CharField(max_length=8, default=new_epoch, help_text="Changes at a restore.")
    position = models.BigIntegerField(default=0, help_text="The last one given.")
    highest = models.BigIntegerField(default=0, help_text="The highest id sealed.")
    floor = models.BigIntegerField(default=0, help_text="No unsealed entry has an id this low.")
    next_floor = models.BigIntegerField(default=0)
    next_floor_after = models.BigIntegerField(
        default=0, help_text="It holds once all transactions numbered below this have ended."
    )

    class Meta:
        constraints = (*never_deleted("wallets_sealer", unique=[]),)

    def __str__(self) -> str:
        return f"Sealed to position {self.position}"


class Seal(models.Model):
    """An entry's position in the whole ledger. Positions count from 1, with no gaps."""

    position = models.BigIntegerField(primary_key=True)
    # There is no foreign key constraint, because PostgreSQL would check it by locking each sealed
    # entry, and a row lock is a write to that row.
    entry = models.OneToOneField(Entry, models.PROTECT, db_constraint=False)
    fingerprint = models.CharField(max_length=16, help_text="How the entry's hash began.")

    class Meta:
        constraints = (
            models.CheckConstraint(name="positions_count_from_one", condition=Q(position__gt=0)),
            Guard(name="seal_never_changes", on="UPDATE"),
            *never_deleted("wallets_seal", unique=[same("position"), same("entry_id")]),
        )

    def __str__(self) -> str:
        return f"Position {self.position}"


class DayTotal(Owned):
    """An operator's sealed entries of a UTC day, added up. Amounts are signed as players see them.

    Only the sealer writes these, so players never wait for each other here.
    """

    path_to_operator = "operator"

    operator = owner()
    test = models.BooleanField("test players", default=False, db_default=False)
    day = models.DateField()
    currency = models.ForeignKey(Currency, models.PROTECT, related_name="+", db_constraint=False)
    house_account = models.CharField(max_length=80)
    kind = models.CharField(max_length=16, choices=Kind)
    amount = models.JSONField(help_text="A whole number, which may outgrow 64 bits.")

    class Meta:
        constraints = (
            models.UniqueConstraint(
                name="one_total_a_day",
                fields=["day", "currency", "house_account", "kind", "operator", "test"],
            ),
        )

    def __str__(self) -> str:
        return f"{self.day} {self.house_account} {self.kind}"


class Checkpoint(models.Model):
    """A signed statement of the ledger's hash and the house's balances at a position."""

    number = models.BigIntegerField(primary_key=True)
    position = models.BigIntegerField()
    ledger_hash = models.CharField(max_length=64, help_text="Of every entry up to the position.")
    house_balances = models.JSONField(help_text="In minor units, by currency and account.")
    previous = models.CharField(max_length=64, blank=True, help_text="The last one's hash.")
    created_at = models.DateTimeField()
    signature = models.JSONField()

    class Meta:
        constraints = (
            Guard(name="checkpoint_never_changes", on="UPDATE"),
            *never_deleted("wallets_checkpoint", unique=[same("number")]),
        )

    def __str__(self) -> str:
        return f"Checkpoint {self.number}"
