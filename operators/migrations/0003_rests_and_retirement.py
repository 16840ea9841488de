from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("operators", "0002_managers_replay"),
        ("players", "0009_external_ids"),
    ]

    operations = [
        migrations.AddField(
            model_name="webhook",
            name="path",
            field=models.TextField(
                blank=True, help_text="With the query. Encrypted: it may hold a token."
            ),
        ),
        migrations.AddField(
            model_name="webhook",
            name="rests_until",
            field=models.DateTimeField(help_text="It was down, or asked for a wait.", null=True),
        ),
        migrations.AddField(
            model_name="webhook",
            name="retired_at",
            field=models.DateTimeField(
                help_text="It answered 410. Its events wait for a replay.",
                null=True,
                verbose_name="retired",
            ),
        ),
        migrations.AlterField(
            model_name="retry",
            name="due_at",
            field=models.DateTimeField(help_text="Likewise: it is then due at once.", null=True),
        ),
        migrations.AlterField(
            model_name="retry",
            name="first_failed_at",
            field=models.DateTimeField(help_text="Empty until it has been tried.", null=True),
        ),
        migrations.AlterField(
            model_name="webhook",
            name="answering",
            field=models.BooleanField(default=False, help_text="It kept up when last tried."),
        ),
        migrations.AlterField(
            model_name="webhook",
            name="busy_until",
            field=models.DateTimeField(help_text="Until then a node is sending to it.", null=True),
        ),
        migrations.AlterField(
            model_name="webhook",
            name="position",
            field=models.BigIntegerField(
                help_text="In its operator's feed. Each event up to here is done with, or has a retry."
            ),
        ),
        migrations.AlterField(
            model_name="webhook",
            name="url",
            field=models.CharField(help_text="Less its `path`.", max_length=2000),
        ),
    ]
