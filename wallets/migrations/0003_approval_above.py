from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("wallets", "0002_first_rows"),
    ]

    operations = [
        migrations.AddField(
            model_name="currency",
            name="approval_above",
            field=models.BigIntegerField(
                blank=True,
                help_text="What one member of staff may move alone in a day. Empty for the default.",
                null=True,
            ),
        ),
    ]
