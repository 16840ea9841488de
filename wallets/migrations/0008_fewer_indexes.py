import django.db.models.lookups
from django.db import migrations, models

import casino.guards


class Migration(migrations.Migration):
    dependencies = [
        ("wallets", "0007_seamless"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="entry",
            name="bet_staked_and_paid_once",
        ),
        migrations.RemoveConstraint(
            model_name="entry",
            name="wallets_entry_never_replaced",
        ),
        migrations.RemoveIndex(
            model_name="entry",
            name="entry_by_round",
        ),
        migrations.RemoveIndex(
            model_name="entry",
            name="entry_by_wallet_and_time",
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["wallet", "created_at"], name="entry_by_wallet_and_time"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                models.F("round"),
                models.F("box"),
                models.F("spot"),
                models.F("kind"),
                django.db.models.lookups.GreaterThan(models.F("amount"), 0),
                name="bet_staked_and_paid_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=casino.guards.Guard(
                name="wallets_entry_never_replaced",
                on="REPLACE",
                when="EXISTS (SELECT 1 FROM wallets_entry WHERE rowid = NEW.rowid) OR EXISTS (SELECT 1 FROM wallets_entry WHERE wallet_id = NEW.wallet_id AND number = NEW.number) OR EXISTS (SELECT 1 FROM wallets_entry WHERE round = NEW.round AND box = NEW.box AND spot = NEW.spot AND kind = NEW.kind AND (amount > 0) = (NEW.amount > 0)) OR EXISTS (SELECT 1 FROM wallets_entry WHERE reference = NEW.reference AND reference_owner = NEW.reference_owner AND NEW.kind <> 'reversal') OR EXISTS (SELECT 1 FROM wallets_entry WHERE reverses_id = NEW.reverses_id)",
            ),
        ),
    ]
