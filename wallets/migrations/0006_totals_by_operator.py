import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0005_operators"),
        ("wallets", "0005_operators"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="daytotal",
            name="one_total_a_day",
        ),
        migrations.AddField(
            model_name="daytotal",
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
            model_name="daytotal",
            name="test",
            field=models.BooleanField(db_default=False, default=False, verbose_name="test players"),
        ),
        migrations.AddConstraint(
            model_name="daytotal",
            constraint=models.UniqueConstraint(
                fields=("day", "currency", "house_account", "kind", "operator", "test"),
                name="one_total_a_day",
            ),
        ),
    ]
