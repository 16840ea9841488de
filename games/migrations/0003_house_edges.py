from typing import Any

from django.db import migrations, models

from casino.guards import Guard
from games.engine import GAMES, odds


def work_out_edges(apps: Any, schema_editor: Any) -> None:
    for rule_set in apps.get_model("games", "RuleSet").objects.all():
        rule_set.edges = odds.house_edges(GAMES[rule_set.game], rule_set.rules)
        rule_set.save(update_fields=["edges"])


class Migration(migrations.Migration):
    dependencies = [("games", "0002_tables")]
    operations = [
        migrations.RemoveConstraint("ruleset", "rule_set_never_changes"),
        migrations.AddField(
            "ruleset",
            "edges",
            models.JSONField(
                default=dict, editable=False, help_text="The exact house edge of each opening spot."
            ),
            preserve_default=False,
        ),
        migrations.RunPython(work_out_edges, migrations.RunPython.noop),
        migrations.AddConstraint("ruleset", Guard(name="rule_set_never_changes", on="UPDATE")),
    ]
