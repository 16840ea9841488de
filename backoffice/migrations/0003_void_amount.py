from django.conf import settings
from django.db import migrations

import casino.guards


class Migration(migrations.Migration):
    dependencies = [
        ("backoffice", "0002_roles"),
        ("players", "0003_handovers"),
        ("wallets", "0003_approval_above"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="moneyrequest",
            name="request_is_decided_once",
        ),
        migrations.AddConstraint(
            model_name="moneyrequest",
            constraint=casino.guards.Guard(
                name="request_is_decided_once",
                on="UPDATE",
                when="OLD.status <> 'waiting' OR NEW.id IS DISTINCT FROM OLD.id OR NEW.key IS DISTINCT FROM OLD.key OR NEW.kind IS DISTINCT FROM OLD.kind OR NEW.player_id IS DISTINCT FROM OLD.player_id OR NEW.currency_id IS DISTINCT FROM OLD.currency_id OR NEW.subject IS DISTINCT FROM OLD.subject OR NEW.reason IS DISTINCT FROM OLD.reason OR NEW.asked_by_id IS DISTINCT FROM OLD.asked_by_id OR NEW.created_at IS DISTINCT FROM OLD.created_at OR (NEW.amount <> OLD.amount AND (OLD.kind <> 'void' OR NEW.status = 'waiting'))",
            ),
        ),
    ]
