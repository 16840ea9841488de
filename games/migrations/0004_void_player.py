import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_house_edges"),
        ("players", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="void",
            name="player",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="players.player",
            ),
        ),
        migrations.AddIndex(
            model_name="void",
            index=models.Index(fields=["player", "created_at"], name="void_by_player"),
        ),
    ]
