import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_erasable_reason"),
        ("odds", "0001_initial"),
        ("players", "0005_operators"),
        ("wallets", "0005_operators"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="tally",
            name="one_tally_per_currency",
        ),
        migrations.AddField(
            model_name="tally",
            name="operator",
            field=models.ForeignKey(
                db_constraint=False,
                db_default="house",
                db_index=False,
                default="house",
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="players.operator",
            ),
        ),
        migrations.AddField(
            model_name="tally",
            name="test",
            field=models.BooleanField(db_default=False, default=False, verbose_name="test players"),
        ),
        migrations.AddConstraint(
            model_name="tally",
            constraint=models.UniqueConstraint(
                fields=("rule_set", "currency", "operator", "test"), name="one_tally_per_currency"
            ),
        ),
    ]
