from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("wallets", "0014_witnesses"),
    ]

    operations = [
        migrations.AddField(
            model_name="currency",
            name="chips",
            field=models.JSONField(
                blank=True, help_text="In minor units, lowest first.", null=True
            ),
        ),
    ]
