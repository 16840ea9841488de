"""Brings the rows of release 1 into today's form, so that no deal has to allow for them.

Neither column that changes is part of a hash, a signature or a receipt.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import django.db.models.deletion
from django.db import migrations, models


@contextmanager
def lifted(editor: Any, model: Any, *names: str) -> Iterator[None]:
    """Drop guards inside this transaction. RemoveConstraint would copy all of a SQLite table."""
    guards = [it for it in model._meta.constraints if it.name in names]
    for guard in guards:
        on_sqlite = editor.connection.vendor == "sqlite"
        drop = f"DROP TRIGGER {guard.name}" if on_sqlite else guard.remove_sql(model, editor)
        editor.execute(drop, None)
    yield
    for guard in guards:
        editor.execute(guard.create_sql(model, editor), None)


def give_voids_their_player(apps: Any, editor: Any) -> None:
    Round, Void = apps.get_model("games", "Round"), apps.get_model("games", "Void")
    player = Round.objects.filter(id=models.OuterRef("round")).values("player")
    with lifted(editor, Void, "void_never_changes"):
        Void.objects.filter(player=None).update(player=models.Subquery(player))


def collapse_repeated_keys(apps: Any, editor: Any) -> None:
    """A repeated Idempotency-Key header was stored as "k,k". A retry of it asks for "k"."""
    Round = apps.get_model("games", "Round")
    joined = Round.objects.filter(idempotency_key__contains=",").order_by("-id")
    with lifted(editor, Round, "ended_round_never_changes", "round_keeps_its_deal"):
        for id, player, stored in list(joined.values_list("id", "player", "idempotency_key")):
            repeats = re.fullmatch(r"(.+?)(?:, ?\1)+", stored)
            # If another round has that key, a retry finds that one, and still stakes nothing.
            if repeats and not Round.objects.filter(player=player, idempotency_key=repeats[1]):
                Round.objects.filter(id=id).update(idempotency_key=repeats[1])


class Migration(migrations.Migration):
    dependencies = [("games", "0008_fewer_indexes")]

    operations = [
        migrations.RenameField("round", "to_come", "max_further_stake"),
        migrations.RunPython(give_voids_their_player),
        migrations.AlterField(
            model_name="void",
            name="player",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                editable=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="players.player",
            ),
        ),
        migrations.RunPython(collapse_repeated_keys),
    ]
