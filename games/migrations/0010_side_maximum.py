from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_settle_old_rows"),
        ("wallets", "0012_operator_is_required"),
    ]

    operations = [
        migrations.AddField(
            model_name="tierlimit",
            name="side_maximum",
            field=models.BigIntegerField(
                blank=True,
                help_text="Empty if it is the same.",
                null=True,
                verbose_name="maximum for side bets",
            ),
        ),
        migrations.AddConstraint(
            model_name="tierlimit",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("side_maximum__gte", models.F("minimum")),
                    ("side_maximum__lte", models.F("maximum")),
                ),
                name="side_maximum_within_limits",
            ),
        ),
    ]
