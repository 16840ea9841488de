from django.db import migrations

import casino.guards


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_void_player"),
        ("players", "0004_event_seals"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="void",
            name="void_never_changes",
        ),
        migrations.AddConstraint(
            model_name="void",
            constraint=casino.guards.Guard(
                name="void_never_changes",
                on="UPDATE",
                when="NEW.round_id IS DISTINCT FROM OLD.round_id OR NEW.player_id IS DISTINCT FROM OLD.player_id OR NEW.actor IS DISTINCT FROM OLD.actor OR NEW.created_at IS DISTINCT FROM OLD.created_at OR NEW.reason <> '' OR NOT EXISTS ( SELECT 1 FROM players_event WHERE action = 'void' AND reason = '' AND replace(subject, '-', '') = replace(CAST(OLD.round_id AS text), '-', '') )",
            ),
        ),
    ]
