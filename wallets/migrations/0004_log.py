from typing import Any

from django.db import migrations, models

import casino.guards
import wallets.models.log


def start_log(apps: Any, schema_editor: Any) -> None:
    # The sealing job adds the existing entries afterwards, a batch at a time.
    apps.get_model("wallets", "Log").objects.get_or_create()


class Migration(migrations.Migration):
    dependencies = [
        ("wallets", "0003_approval_above"),
    ]

    operations = [
        migrations.CreateModel(
            name="Log",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "origin",
                    models.CharField(
                        default=wallets.models.log.new_origin,
                        help_text="The log's name. It changes at a restore.",
                        max_length=200,
                    ),
                ),
                (
                    "size",
                    models.BigIntegerField(
                        default=0, help_text="The last position that the tree holds."
                    ),
                ),
                (
                    "edge",
                    models.JSONField(
                        default=list, help_text="The hashes of its complete subtrees, in hex."
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="there_is_one_log"),
                    casino.guards.Guard(
                        name="log_only_grows",
                        on="UPDATE",
                        when="NEW.size < OLD.size OR (NEW.size = OLD.size AND NEW.edge IS DISTINCT FROM OLD.edge)",
                    ),
                    casino.guards.Guard(name="wallets_log_never_deleted", on="DELETE", when="TRUE"),
                    casino.guards.Guard(
                        name="wallets_log_never_truncated", on="TRUNCATE", when="TRUE"
                    ),
                    casino.guards.Guard(
                        name="wallets_log_never_replaced",
                        on="REPLACE",
                        when="EXISTS (SELECT 1 FROM wallets_log WHERE rowid = NEW.rowid)",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="LogNode",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("height", models.SmallIntegerField()),
                ("number", models.BigIntegerField()),
                ("hash", models.BinaryField(max_length=32)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("height", "number"), name="one_node_in_each_place"
                    ),
                    casino.guards.Guard(
                        name="log_node_lies_in_the_tree",
                        on="INSERT",
                        when="((NEW.number + 1) << NEW.height) > (SELECT max(size) FROM wallets_log)",
                    ),
                    casino.guards.Guard(name="log_node_never_changes", on="UPDATE", when="TRUE"),
                    casino.guards.Guard(
                        name="wallets_lognode_never_deleted", on="DELETE", when="TRUE"
                    ),
                    casino.guards.Guard(
                        name="wallets_lognode_never_truncated", on="TRUNCATE", when="TRUE"
                    ),
                    casino.guards.Guard(
                        name="wallets_lognode_never_replaced",
                        on="REPLACE",
                        when="EXISTS (SELECT 1 FROM wallets_lognode WHERE rowid = NEW.rowid) OR EXISTS (SELECT 1 FROM wallets_lognode WHERE height = NEW.height AND number = NEW.number)",
                    ),
                ],
            },
        ),
        migrations.RunPython(start_log, migrations.RunPython.noop),
    ]
