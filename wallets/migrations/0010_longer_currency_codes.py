from typing import Any

from django.db import migrations, models


def widen(apps: Any, schema_editor: Any) -> None:
    """By hand, since Django would copy or reread every table that names a currency."""
    if schema_editor.connection.vendor == "sqlite":  # It keeps to no length.
        return
    meta = apps.get_model("wallets", "Currency")._meta
    references = [it.field for it in meta.get_fields(include_hidden=True) if it.auto_created]
    for field in [meta.pk, *references]:
        table = field.model._meta.db_table
        schema_editor.execute(f"ALTER TABLE {table} ALTER {field.column} TYPE varchar(32)")


class Migration(migrations.Migration):
    dependencies = [("wallets", "0009_carried_limits")]

    operations = [
        migrations.SeparateDatabaseAndState(
            database_operations=[migrations.RunPython(widen)],
            state_operations=[
                migrations.AlterField(
                    model_name="currency",
                    name="code",
                    field=models.CharField(max_length=32, primary_key=True, serialize=False),
                )
            ],
        )
    ]
