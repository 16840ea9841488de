from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("players", "0005_operators"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="player",
            options={"permissions": (("erase_player", "Can erase player"),)},
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("test", True)), fields=["id"], name="test_players"
            ),
        ),
        migrations.AddConstraint(
            model_name="staff",
            constraint=models.CheckConstraint(
                condition=models.Q(("is_superuser", False), ("operator", None), _connector="OR"),
                name="superuser_is_not_confined",
                violation_error_message="A superuser cannot be confined to one operator.",
            ),
        ),
    ]
