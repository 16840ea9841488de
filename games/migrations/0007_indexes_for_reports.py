from django.db import migrations, models

import games.models.rounds


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_table_names"),
        ("players", "0008_branding"),
        ("wallets", "0007_seamless"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="round",
            name="round_by_time",
        ),
        migrations.AddIndex(
            model_name="round",
            index=models.Index(
                fields=["created_at", "player", "table", "currency"], name="round_by_time"
            ),
        ),
        migrations.AddIndex(
            model_name="round",
            index=models.Index(
                condition=models.Q(games.models.rounds.LastedLong("ended_at", "created_at")),
                fields=["ended_at", "created_at", "id"],
                name="round_that_lasted_long",
            ),
        ),
    ]
