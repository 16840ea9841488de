import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import casino.guards


class Migration(migrations.Migration):
    dependencies = [
        ("backoffice", "0004_guard_requests"),
        ("players", "0005_operators"),
        ("wallets", "0006_totals_by_operator"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="moneyrequest",
            name="request_is_decided_once",
        ),
        migrations.AddField(
            model_name="moneyrequest",
            name="asked_by_key",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="players.operatorkey",
            ),
        ),
        migrations.AlterField(
            model_name="moneyrequest",
            name="asked_by",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddIndex(
            model_name="moneyrequest",
            index=models.Index(fields=["asked_by_key", "created_at"], name="request_by_key"),
        ),
        migrations.AddConstraint(
            model_name="moneyrequest",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("asked_by__isnull", False), ("asked_by_key__isnull", True)),
                    models.Q(("asked_by__isnull", True), ("asked_by_key__isnull", False)),
                    _connector="OR",
                ),
                name="request_has_one_author",
            ),
        ),
        migrations.AddConstraint(
            model_name="moneyrequest",
            constraint=casino.guards.Guard(
                name="request_is_decided_once",
                on="UPDATE",
                when="NEW.id IS DISTINCT FROM OLD.id OR NEW.key IS DISTINCT FROM OLD.key OR NEW.kind IS DISTINCT FROM OLD.kind OR NEW.player_id IS DISTINCT FROM OLD.player_id OR NEW.currency_id IS DISTINCT FROM OLD.currency_id OR NEW.subject IS DISTINCT FROM OLD.subject OR NEW.created_at IS DISTINCT FROM OLD.created_at OR NEW.asked_by_id IS DISTINCT FROM OLD.asked_by_id OR NEW.asked_by_key_id IS DISTINCT FROM OLD.asked_by_key_id OR (OLD.status <> 'waiting' AND (NEW.status IS DISTINCT FROM OLD.status OR NEW.refusal IS DISTINCT FROM OLD.refusal OR NEW.decided_by_id IS DISTINCT FROM OLD.decided_by_id OR NEW.decided_at IS DISTINCT FROM OLD.decided_at OR NEW.amount IS DISTINCT FROM OLD.amount)) OR (NEW.amount <> OLD.amount AND (OLD.kind <> 'void' OR NEW.status = 'waiting')) OR (NEW.reason <> OLD.reason AND NOT (NEW.reason = '' AND (EXISTS ( SELECT 1 FROM players_event event JOIN players_event erasure ON erasure.subject = 'event ' || event.id AND erasure.action = 'text_erased' WHERE event.subject = OLD.subject) OR EXISTS ( SELECT 1 FROM players_event WHERE player_id = OLD.player_id AND action = 'player_erased'))))",
            ),
        ),
    ]
