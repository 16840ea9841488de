import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import casino.encoding
import casino.ids


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0013_free_bets"),
        ("seamless", "0005_free_bets"),
    ]

    operations = [
        migrations.CreateModel(
            name="Reconciliation",
            fields=[
                (
                    "id",
                    models.UUIDField(default=casino.ids.uuid7, primary_key=True, serialize=False),
                ),
                ("file_name", models.CharField(max_length=200, verbose_name="file")),
                ("size", models.BigIntegerField()),
                ("received", models.BigIntegerField(default=0)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("uploading", "Uploading"),
                            ("ready", "Ready to compare"),
                            ("waiting", "Waiting"),
                            ("running", "Running"),
                            ("agree", "The books agree"),
                            ("differ", "The books differ"),
                            ("failed", "Could not be compared"),
                        ],
                        default="uploading",
                        max_length=16,
                    ),
                ),
                ("headings", models.JSONField(default=list, encoder=casino.encoding.UnescapedJSON)),
                ("sample", models.JSONField(default=list, encoder=casino.encoding.UnescapedJSON)),
                (
                    "columns",
                    models.JSONField(
                        default=dict,
                        encoder=casino.encoding.UnescapedJSON,
                        help_text="Each one's heading.",
                    ),
                ),
                ("decimal_mark", models.CharField(max_length=1, null=True)),
                ("start", models.DateTimeField(null=True)),
                ("end", models.DateTimeField(null=True)),
                ("run", models.IntegerField(default=0, help_text="Only the latest run may write.")),
                (
                    "tries",
                    models.IntegerField(
                        default=0, help_text="The runs since it was last asked for."
                    ),
                ),
                (
                    "alive_at",
                    models.DateTimeField(help_text="When that run last wrote.", null=True),
                ),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("reading", "Step 1 of 4: reading the file"),
                            ("checking", "Step 2 of 4: checking its rows"),
                            ("comparing", "Step 3 of 4: comparing them with ours"),
                            ("searching", "Step 4 of 4: looking for what it lacks"),
                        ],
                        max_length=16,
                        null=True,
                    ),
                ),
                ("rows_done", models.BigIntegerField(default=0)),
                ("rows_in_all", models.BigIntegerField(null=True)),
                ("summary", models.JSONField(default=list, encoder=casino.encoding.UnescapedJSON)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("expires_at", models.DateTimeField()),
                (
                    "operator",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="players.operator",
                    ),
                ),
            ],
            options={
                "default_permissions": ("view", "add"),
            },
        ),
        migrations.CreateModel(
            name="FilePart",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("offset", models.BigIntegerField()),
                ("content", models.BinaryField()),
                (
                    "reconciliation",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="parts",
                        to="seamless.reconciliation",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(
                        fields=("reconciliation", "offset"), name="one_part_per_offset"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Difference",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.BigIntegerField()),
                ("verdict", models.CharField(max_length=16)),
                ("text", models.TextField()),
                (
                    "reconciliation",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="differences",
                        to="seamless.reconciliation",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(
                        fields=("reconciliation", "number"), name="differences_in_order"
                    )
                ],
            },
        ),
    ]
