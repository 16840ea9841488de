from django.conf import settings
from django.db import migrations, models

import casino.guards


class Migration(migrations.Migration):
    dependencies = [
        ("backoffice", "0003_void_amount"),
        ("players", "0004_event_seals"),
        ("wallets", "0004_log"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="moneyrequest",
            name="request_is_decided_once",
        ),
        migrations.AddIndex(
            model_name="moneyrequest",
            index=models.Index(fields=["subject"], name="request_by_subject"),
        ),
        migrations.AddConstraint(
            model_name="moneyrequest",
            constraint=casino.guards.Guard(
                name="request_is_decided_once",
                on="UPDATE",
                when="NEW.id IS DISTINCT FROM OLD.id OR NEW.key IS DISTINCT FROM OLD.key OR NEW.kind IS DISTINCT FROM OLD.kind OR NEW.player_id IS DISTINCT FROM OLD.player_id OR NEW.currency_id IS DISTINCT FROM OLD.currency_id OR NEW.subject IS DISTINCT FROM OLD.subject OR NEW.asked_by_id IS DISTINCT FROM OLD.asked_by_id OR NEW.created_at IS DISTINCT FROM OLD.created_at OR (OLD.status <> 'waiting' AND (NEW.status IS DISTINCT FROM OLD.status OR NEW.refusal IS DISTINCT FROM OLD.refusal OR NEW.decided_by_id IS DISTINCT FROM OLD.decided_by_id OR NEW.decided_at IS DISTINCT FROM OLD.decided_at OR NEW.amount IS DISTINCT FROM OLD.amount)) OR (NEW.amount <> OLD.amount AND (OLD.kind <> 'void' OR NEW.status = 'waiting')) OR (NEW.reason <> OLD.reason AND NOT (NEW.reason = '' AND EXISTS ( SELECT 1 FROM players_event event JOIN players_event erasure ON erasure.subject = 'event ' || event.id AND erasure.action = 'text_erased' WHERE event.subject = OLD.subject)))",
            ),
        ),
        migrations.AddConstraint(
            model_name="moneyrequest",
            constraint=casino.guards.Guard(
                name="backoffice_moneyrequest_never_deleted", on="DELETE", when="TRUE"
            ),
        ),
        migrations.AddConstraint(
            model_name="moneyrequest",
            constraint=casino.guards.Guard(
                name="backoffice_moneyrequest_never_truncated", on="TRUNCATE", when="TRUE"
            ),
        ),
        migrations.AddConstraint(
            model_name="moneyrequest",
            constraint=casino.guards.Guard(
                name="backoffice_moneyrequest_never_replaced",
                on="REPLACE",
                when="EXISTS (SELECT 1 FROM backoffice_moneyrequest WHERE rowid = NEW.rowid) OR EXISTS (SELECT 1 FROM backoffice_moneyrequest WHERE asked_by_id = NEW.asked_by_id AND key = NEW.key)",
            ),
        ),
    ]
