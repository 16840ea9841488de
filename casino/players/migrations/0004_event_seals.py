from django.db import migrations, models

import casino.guards


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0003_handovers"),
    ]

    operations = [
        migrations.CreateModel(
            name="EventCheckpoint",
            fields=[
                ("number", models.BigIntegerField(primary_key=True, serialize=False)),
                ("position", models.BigIntegerField()),
                (
                    "events_hash",
                    models.CharField(help_text="Of every event up to the position.", max_length=64),
                ),
                (
                    "ledger_checkpoint",
                    models.BigIntegerField(help_text="The number of the newest at the time."),
                ),
                ("created_at", models.DateTimeField()),
                ("signature", models.JSONField()),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="event",
            name="event_never_changes",
        ),
        migrations.AddField(
            model_name="event",
            name="hash",
            field=models.CharField(max_length=64, null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="position",
            field=models.BigIntegerField(help_text="Empty until the event is sealed.", null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="salt",
            field=models.CharField(max_length=32, null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="text_hash",
            field=models.CharField(max_length=64, null=True),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["position", "id"], name="event_by_position"),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["action", "id"], name="event_by_action"),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["actor", "id"], name="event_by_actor"),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=casino.guards.Guard(
                name="event_never_changes",
                on="UPDATE",
                when="NEW.id IS DISTINCT FROM OLD.id OR NEW.created_at IS DISTINCT FROM OLD.created_at OR NEW.action IS DISTINCT FROM OLD.action OR NEW.actor IS DISTINCT FROM OLD.actor OR NEW.player_id IS DISTINCT FROM OLD.player_id OR NEW.before IS DISTINCT FROM OLD.before OR NEW.after IS DISTINCT FROM OLD.after OR (OLD.position IS NOT NULL AND (NEW.position IS DISTINCT FROM OLD.position OR NEW.text_hash IS DISTINCT FROM OLD.text_hash OR NEW.hash IS DISTINCT FROM OLD.hash)) OR ((NEW.reason IS DISTINCT FROM OLD.reason OR NEW.subject IS DISTINCT FROM OLD.subject OR OLD.position IS NOT NULL AND NEW.salt IS DISTINCT FROM OLD.salt) AND NOT (NEW.reason = '' AND NEW.salt IS NULL AND NEW.subject = (CASE WHEN OLD.action IN ('sign_in_failed', 'staff_sign_in_failed', 'staff_signed_in') THEN '' ELSE OLD.subject END) AND EXISTS (SELECT 1 FROM players_event WHERE subject = 'event ' || OLD.id AND action = 'text_erased')))",
            ),
        ),
        migrations.AddConstraint(
            model_name="eventcheckpoint",
            constraint=casino.guards.Guard(
                name="event_checkpoint_never_changes", on="UPDATE", when="TRUE"
            ),
        ),
        migrations.AddConstraint(
            model_name="eventcheckpoint",
            constraint=casino.guards.Guard(
                name="players_eventcheckpoint_never_deleted", on="DELETE", when="TRUE"
            ),
        ),
        migrations.AddConstraint(
            model_name="eventcheckpoint",
            constraint=casino.guards.Guard(
                name="players_eventcheckpoint_never_truncated", on="TRUNCATE", when="TRUE"
            ),
        ),
        migrations.AddConstraint(
            model_name="eventcheckpoint",
            constraint=casino.guards.Guard(
                name="players_eventcheckpoint_never_replaced",
                on="REPLACE",
                when="EXISTS (SELECT 1 FROM players_eventcheckpoint WHERE rowid = NEW.rowid) OR EXISTS (SELECT 1 FROM players_eventcheckpoint WHERE number = NEW.number)",
            ),
        ),
    ]
