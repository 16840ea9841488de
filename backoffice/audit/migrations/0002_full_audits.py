from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("audit", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="auditrun",
            name="event_checkpoint",
            field=models.BigIntegerField(default=0, help_text="The last one checked."),
        ),
        migrations.AddField(
            model_name="auditrun",
            name="events",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="auditrun",
            name="full",
            field=models.BooleanField(
                default=False, help_text="It checked all the books from the start."
            ),
        ),
        migrations.AddIndex(
            model_name="auditrun",
            index=models.Index(
                condition=models.Q(("full", True)), fields=["id"], name="full_audits"
            ),
        ),
    ]
