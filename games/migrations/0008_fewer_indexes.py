from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_indexes_for_reports"),
        ("players", "0008_branding"),
        ("wallets", "0008_fewer_indexes"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="round",
            name="round_by_player",
        ),
        migrations.RemoveIndex(
            model_name="round",
            name="round_by_player_and_table",
        ),
        migrations.AddIndex(
            model_name="round",
            index=models.Index(fields=["player", "id", "table"], name="round_by_player"),
        ),
    ]
