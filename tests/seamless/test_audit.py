"""An insider tampers with transfers, with the triggers dropped. Each cheat must be named."""

from uuid import uuid4

import pytest
from django.db import connection
from django.db.models import F

from audit.models import Finding
from audit.tasks import audit_new
from casino.operators.models import Operator
from games.engine import shuffle
from play import voids
from seamless.models import Transfer
from tests.audit.cheats import drop_guards, erase, undone_afterwards
from tests.audit.splits import SIZES, findings_at
from tests.seamless.busy_day import WINS, busy_day
from tests.seamless.conftest import settle
from wallets import ledger
from wallets.chain import Movement
from wallets.models import Entry, Wallet
from wallets.tasks import seal_ledger


@pytest.fixture
def day(committed, wallet, ann, monkeypatch):
    day = busy_day(wallet, ann, monkeypatch)
    seal_ledger()
    return day


@pytest.fixture(params=SIZES)
def audit(request):
    return lambda: findings_at(*request.param)


def audit_of_the_new():
    audit_new()
    return "\n".join(map(str, Finding.objects.exclude(subject__startswith="guard ")))


def change(transfer, **values):
    Transfer.objects.filter(id=transfer.id).update(**values)


def named(transfer):
    return f"transfer {transfer.id_provider}: "


def entry_of(transfer):
    return Entry.objects.filter(reference=str(transfer.id_provider))


def test_sound_books_pass_even_while_a_call_is_under_way(
    committed, wallet, ann, monkeypatch, audit
):
    seen = []

    def look(call):
        if call.kind != "balance":
            seal_ledger()
            seen.append((call.kind, audit() + audit_of_the_new()))
            connection.close()
        return call.take()

    monkeypatch.setattr(shuffle, "shoe", lambda *seeds: iter(WINS.split()))
    wallet.answer = look
    round = ann.finish(ann.red_dog(currency="USD").expect(201))
    voids.void(round["id"], by="test", reason="A misdeal")
    settle()
    assert seen == [("bet", ""), ("win", ""), ("rollback", ""), ("rollback", "")]


def test_each_cheat_is_named(day, ann, player, audit):
    with undone_afterwards():
        assert audit() + audit_of_the_new() == ""
    drop_guards()
    (bet, _, win), (given_up, its_rollback) = day.won, day.given_up
    clearing = Wallet.objects.get(clearing=True)

    def post(*movement, **more):
        ledger.post_one(Wallet.objects.get(id=clearing.id), Movement(*movement, **more))

    def erase_all_of_the_round():
        for it in day.won:
            erase(entry_of(it))
        erase(Transfer.objects.filter(round=win.round))

    def enter_twice():
        entry_of(day.lost[0]).update(reference=str(bet.id_provider))

    def reverse():
        entry = entry_of(win).get()
        ledger.post_one(clearing, ledger.reversal_of(entry))

    another = "Its ledger entry has another amount, or is not in its player's clearing wallet."
    of_ann = f"wallet {ann.id}/USD"
    cheats = [
        (lambda: change(win, amount=500), named(win) + another),
        (lambda: change(win, player=player.id), named(win) + another),
        (lambda: change(win, currency="FUN"), named(win) + another),
        (lambda: change(win, operator="house"), named(win) + "Its operator is not its player's."),
        (lambda: erase(entry_of(win)), named(win) + "Its ledger entries number 0, and should"),
        (
            lambda: change(bet, state="refused", booked=False),
            named(bet) + "Its ledger entries number 1, and should number 0.",
        ),
        (
            lambda: change(bet, state="refused"),
            named(bet) + "A bet in the state refused cannot be booked.",
        ),
        (
            lambda: erase(Transfer.objects.filter(id=win.id)),
            f"{of_ann}: No transfer at the operator's wallet accounts for it.",
        ),
        (
            erase_all_of_the_round,
            f"round {win.round}: Its payouts in {of_ann} come to 400 minor units, "
            "and their transfers to 0.",
        ),
        (
            lambda: change(day.voided[2], round=uuid4()),
            f"round {day.voided[2].round}: Its returned stakes in {of_ann} come to 200 minor",
        ),
        (
            lambda: erase(Transfer.objects.filter(id=its_rollback.id)),
            named(given_up) + "It is rolled back, and has no rollback.",
        ),
        (
            lambda: change(its_rollback, amount=F("amount") + 1),
            named(its_rollback) + f"It does not mirror transfer {given_up.id_provider}",
        ),
        (
            lambda: change(its_rollback, original_id_provider=bet.id_provider),
            named(its_rollback) + "What it rolls back is not a transfer of its round.",
        ),
        (
            lambda: change(win, state="settled_by_hand"),
            named(win) + "The event log does not show who settled it by hand.",
        ),
        (
            lambda: post("transfer", 7, ledger.SEAMLESS, reference=str(uuid4())),
            f"{of_ann}: It is a clearing wallet, and 7 minor units are left in it.",
        ),
        (enter_twice, named(bet) + "Its ledger entries number 2, and should number 1."),
        (reverse, "Nothing accounts for this reversal against seamless."),
        (
            lambda: Wallet.objects.filter(id=clearing.id).update(clearing=False),
            f"{of_ann}: Its operator holds this money, and it is not a clearing wallet.",
        ),
        (
            lambda: Operator.objects.update(seamless=False),
            f"{of_ann}: It is a clearing wallet, and its operator does not hold this money.",
        ),
    ]
    for cheat, finding in cheats:
        with undone_afterwards():
            cheat()
            assert finding in audit()

    change(win, amount=500)
    erase(Transfer.objects.filter(id=day.lost[0].id))
    Operator.objects.update(seamless=False)
    found = audit_of_the_new()
    assert named(win) + another in found
    assert f"{of_ann}: No transfer at the operator's wallet accounts for it." in found
    assert f"{of_ann}: It is a clearing wallet, and its operator does not" in found
