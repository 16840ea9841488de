from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="AuditRun",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("finished_at", models.DateTimeField()),
                (
                    "position",
                    models.BigIntegerField(help_text="The ledger has been checked up to here."),
                ),
                (
                    "checkpoint",
                    models.BigIntegerField(help_text="The number of the last one checked."),
                ),
                ("entries", models.BigIntegerField()),
                ("rounds", models.BigIntegerField()),
                ("findings", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Finding",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("subject", models.CharField(db_index=True, max_length=200)),
                ("problem", models.TextField()),
                ("found_at", models.DateTimeField()),
                ("acknowledged_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="OpenRound",
            fields=[
                ("round", models.UUIDField(primary_key=True, serialize=False)),
            ],
            options={
                "verbose_name": "round to audit again",
                "verbose_name_plural": "rounds to audit again",
            },
        ),
    ]
