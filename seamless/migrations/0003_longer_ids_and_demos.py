from django.db import migrations, models

import games.models.rounds


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0009_external_ids"),
        ("seamless", "0002_managers_settle"),
        ("wallets", "0008_fewer_indexes"),
    ]

    operations = [
        migrations.AddField(
            model_name="launch",
            name="demo",
            field=models.JSONField(help_text="Where a demo opens, and its way back.", null=True),
        ),
        migrations.AlterField(
            model_name="launch",
            name="digest",
            field=models.CharField(
                help_text="Of the request's body, or of a demo's code.",
                max_length=64,
                primary_key=True,
                serialize=False,
            ),
        ),
        migrations.AlterField(
            model_name="transfer",
            name="id_operator",
            field=models.CharField(blank=True, max_length=255, verbose_name="operator's id"),
        ),
        migrations.AlterField(
            model_name="transfer",
            name="round_operator",
            field=models.CharField(blank=True, max_length=255, verbose_name="operator's round"),
        ),
        migrations.AlterField(
            model_name="transfer",
            name="session",
            field=models.CharField(max_length=255),
        ),
        migrations.AddIndex(
            model_name="launch",
            index=models.Index(
                condition=models.Q(("expires_at__isnull", False)),
                fields=["expires_at"],
                name="launch_by_expiry",
            ),
        ),
        migrations.AddIndex(
            model_name="transfer",
            index=models.Index(
                condition=models.Q(games.models.rounds.LastedLong("settled_at", "created_at")),
                fields=["settled_at", "created_at"],
                name="transfer_that_took_long",
            ),
        ),
    ]
