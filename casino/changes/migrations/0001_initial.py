import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import casino.encoding
import casino.guards


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="ChangeRequest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "edits",
                    models.JSONField(
                        encoder=casino.encoding.UnescapedJSON,
                        help_text="Each as `Edit.frozen` gives it.",
                    ),
                ),
                (
                    "risks",
                    models.JSONField(
                        encoder=casino.encoding.UnescapedJSON,
                        help_text="The exposure that it would add.",
                    ),
                ),
                ("reason", models.TextField()),
                ("asked_by", models.CharField(max_length=200)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("done", "Done"),
                            ("refused", "Refused"),
                            ("declined", "Declined"),
                        ],
                        db_index=True,
                        default="waiting",
                        max_length=16,
                    ),
                ),
                ("refusal", models.TextField(blank=True)),
                ("decided_at", models.DateTimeField(null=True)),
                (
                    "decided_by",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": ("view",),
                "constraints": [
                    casino.guards.Guard(
                        name="change_is_decided_once",
                        on="UPDATE",
                        when="NEW.id IS DISTINCT FROM OLD.id OR NEW.edits IS DISTINCT FROM OLD.edits OR NEW.risks IS DISTINCT FROM OLD.risks OR NEW.asked_by IS DISTINCT FROM OLD.asked_by OR NEW.created_at IS DISTINCT FROM OLD.created_at OR (OLD.status <> 'waiting' AND (NEW.status IS DISTINCT FROM OLD.status OR NEW.refusal IS DISTINCT FROM OLD.refusal OR NEW.decided_by_id IS DISTINCT FROM OLD.decided_by_id OR NEW.decided_at IS DISTINCT FROM OLD.decided_at)) OR (NEW.reason <> OLD.reason AND NOT (NEW.reason = '' AND EXISTS ( SELECT 1 FROM players_event WHERE action = 'change_requested' AND reason = '')))",
                    )
                ],
            },
        ),
    ]
