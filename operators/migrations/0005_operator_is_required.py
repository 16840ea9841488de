"""A row must name its operator. Only Django's state changes, so SQLite rebuilds no table.

The column keeps its default, which Django never uses: it sends NULL for a missing operator.
"""

from django.db import migrations, models

OPERATOR = models.ForeignKey(
    "players.operator", models.PROTECT, related_name="+", db_constraint=False, db_index=False
)


class Migration(migrations.Migration):
    dependencies = [("operators", "0004_encrypted_paths")]  # your newest

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField("webhook", "operator", OPERATOR.clone()),
            ]
        )
    ]
