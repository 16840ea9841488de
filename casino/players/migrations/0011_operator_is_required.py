"""A row must name its operator. Only Django's state changes, so SQLite rebuilds no table.

The column keeps its default, which Django never uses: it sends NULL for a missing operator.
"""

from django.db import migrations, models

OPERATOR = models.ForeignKey(
    "players.operator", models.PROTECT, related_name="+", db_constraint=False, db_index=False
)


class Migration(migrations.Migration):
    dependencies = [("players", "0010_keyed_ids")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField("event", "operator", OPERATOR.clone()),
                migrations.AlterField("operatorevent", "operator", OPERATOR.clone()),
                migrations.AlterField("operatorkey", "operator", OPERATOR.clone()),
                migrations.AlterField("operatorkey", "scopes", models.JSONField()),
                migrations.AlterField(
                    "player",
                    "operator",
                    models.ForeignKey(
                        "players.operator",
                        models.PROTECT,
                        related_name="players",
                        db_index=False,
                        editable=False,
                    ),
                ),
            ]
        )
    ]
