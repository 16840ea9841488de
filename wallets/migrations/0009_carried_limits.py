from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("wallets", "0008_fewer_indexes"),
        ("players", "0009_external_ids"),
    ]

    operations = [
        migrations.AddField(
            model_name="limit",
            name="carried",
            field=models.BigIntegerField(
                db_default=0,
                default=0,
                help_text="What an erased player with this id had used of it.",
            ),
        ),
        migrations.AddField(
            model_name="limit",
            name="carried_until",
            field=models.DateTimeField(help_text="When that stops counting.", null=True),
        ),
    ]
