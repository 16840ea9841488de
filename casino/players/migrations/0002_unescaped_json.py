from django.db import migrations, models

import casino.encoding


class Migration(migrations.Migration):
    dependencies = [("players", "0001_initial")]

    # The columns stay as they are. Told of the change, SQLite would copy the whole event log.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    model_name="event",
                    name=name,
                    field=models.JSONField(encoder=casino.encoding.UnescapedJSON, null=True),
                )
                for name in ("before", "after")
            ]
        )
    ]
