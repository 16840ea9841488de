import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import casino.players.models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0002_unescaped_json"),
    ]

    operations = [
        migrations.AlterModelManagers(
            name="staff",
            managers=[
                ("objects", casino.players.models.StaffManager()),
            ],
        ),
        migrations.AddField(
            model_name="operatorkey",
            name="asked_by",
            field=models.CharField(blank=True, editable=False, max_length=200, null=True),
        ),
        migrations.CreateModel(
            name="Handover",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "cause",
                    models.CharField(
                        choices=[
                            ("created", "Account made"),
                            ("password", "Password set"),
                            ("authenticator", "Authenticator removed"),
                            ("reactivated", "Account reactivated"),
                            ("promoted", "Given a say over money"),
                        ],
                        max_length=16,
                    ),
                ),
                ("password_mark", models.CharField(max_length=64)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("confirmed_at", models.DateTimeField(null=True)),
                (
                    "confirmed_by",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "made_by",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": ("view",),
            },
        ),
    ]
