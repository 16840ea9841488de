"""What an insider does once the guards are dropped."""

from contextlib import contextmanager

from django.apps import apps
from django.db import connection, transaction

from casino.guards import Guard
from games.models import Bet, Round
from wallets.chain import Movement, WalletState
from wallets.models import Checkpoint, DayTotal, Entry, Log, LogNode, Seal, Sealer, Wallet
from wallets.tasks import seal_ledger


def drop_guards():
    """Drops every trigger, as someone who owns the database can."""
    with connection.cursor() as cursor:
        for model in apps.get_models():
            for guard in model._meta.constraints:
                if isinstance(guard, Guard) and guard.applies_to(connection.vendor):
                    table = "" if connection.vendor == "sqlite" else f"ON {model._meta.db_table}"
                    cursor.execute(f"DROP TRIGGER {guard.name} {table}")


@contextmanager
def undone_afterwards():
    """Lets one set of books serve many cheats, since building it takes most of a test's time."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def erase(rows):
    rows._raw_delete(connection.alias)


def rewrite_chain(wallet):
    """Make every balance and hash follow from the entries as they now are."""
    state = WalletState()
    for entry in wallet.entries.order_by("number"):
        movement = Movement(*(getattr(entry, field) for field in Movement._fields))
        state = state.after(movement, (wallet.player_id, wallet.currency_id), entry.created_at)
        Entry.objects.filter(id=entry.id).update(**state._asdict())
    Wallet.objects.filter(id=wallet.id).update(**state._asdict())


def dollars():
    return Wallet.objects.get(currency="USD")


def erase_last_round(insider):
    erase(Entry.objects.filter(round=insider.last))
    erase(Bet.objects.filter(round=insider.last))
    erase(Round.objects.filter(id=insider.last))


def inflate_the_deposit():
    Entry.objects.filter(reference="in").update(amount=900_00)
    rewrite_chain(dollars())


def seal_afresh():
    for model in (Checkpoint, Seal, DayTotal, LogNode):
        erase(model.objects.all())
    Sealer.objects.update(position=0, highest=0, floor=0, next_floor=0, next_floor_after=0)
    Log.objects.update(size=0, edge=[])
    seal_ledger()
