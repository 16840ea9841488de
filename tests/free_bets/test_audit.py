"""An insider tampers with free bets, with the triggers dropped. Each cheat must be named."""

from datetime import timedelta
from uuid import uuid4

from django.db.models import F
from django.utils import timezone

from audit.models import Finding
from audit.tasks import audit_new
from casino.event_log.models import Event
from free_bets.models import Grant, Promotion
from games.models import Round
from seamless import books
from seamless.models import Transfer
from tests.audit.cheats import drop_guards, erase, rewrite_chain, undone_afterwards
from tests.audit.splits import findings_at
from tests.free_bets.conftest import TRIPS, findings, run_job
from tests.free_bets.test_promotions import promote
from tests.harness.office import hire, session
from wallets import ledger
from wallets.chain import FREE_BETS, FREE_BETS_HELD, Movement
from wallets.models import Entry, Wallet
from wallets.tasks import seal_ledger


def copy_of(row, **changes):
    row.pk, row._state.adding = uuid4(), True
    vars(row).update(changes)
    row.save()
    return row


def post(*movements, clearing=False):
    wallet = Wallet.objects.get(currency="USD", clearing=clearing, number__gt=0)
    ledger.post(wallet, movements, now=timezone.now())


def test_a_forged_grant_is_found_by_the_audit_of_new_play(player, grant, stack):
    stack(TRIPS)
    forged = copy_of(Grant.objects.get(), reference="forged")
    player.free_bet(grant).expect(201)
    seal_ledger()
    audit_new()
    assert not Finding.objects.exists()
    player.free_bet(grant | {"id": str(forged.id)}).expect(201)
    seal_ledger()
    audit_new()
    assert [it.subject for it in Finding.objects.all()] == [f"grant {forged.id}"]


def test_each_cheat_is_named(committed, player, operator, wallet, ann, stack):
    stack(TRIPS)
    grant, cancelled = (operator.give(player, 2, reference=it).expect(201) for it in "ab")
    round = player.free_bet(grant).expect(201)
    operator.send("DELETE", f"operator/free-bets/{cancelled['id']}").expect(200)
    operator.new_player(external_id="listed")
    promote(session(hire("manager")), "listed")
    wallet.issue(ann.account, 1).expect(200)
    ann.free_bet(ann.everything("me/free-bets")[0]).expect(201)
    seal_ledger()
    audit_new()
    assert (findings(), findings_at(1), Finding.objects.count()) == ("", "", 0)
    drop_guards()
    own, issued = (Grant.objects.filter(reference=it) for it in ("a", "issue-1"))
    its_round = Round.objects.filter(id=round["id"])

    def play_twice_more():
        for _ in range(2):
            own.update(played=0, ended_at=None)
            player.free_bet(grant).expect(201)

    def play_after_cancellation():
        rows = Grant.objects.filter(reference="b")
        rows.update(cancelled_at=None, ended_at=None)
        player.free_bet(cancelled).expect(201)
        rows.update(cancelled_at=timezone.now())

    def play_for_more():
        own.update(amount=500)
        player.free_bet(grant | {"amount": "5"}).expect(201)
        own.update(amount=100)

    def keep_the_stake():
        entries = Entry.objects.filter(round=round["id"], kind="free_bet", amount__lt=0)
        entries.update(amount=-1)
        rewrite_chain(entries.get().wallet)

    def launder_a_promotion():
        copy_of(Promotion.objects.get(), reference="forged", position=0)
        run_job()

    def lengthen_the_list():
        Promotion.objects.update(players=[player.id], position=0)
        run_job()

    def send_a_second_total():
        wallet = Wallet.objects.get(clearing=True)
        books.correct_total(wallet, issued.get().id, "issue-1", 500)

    def total_of_nothing():
        books.owe_total(Wallet.objects.get(clearing=True), uuid4(), "forged", 0, until=0)

    release = Movement("free_bet", 500, FREE_BETS_HELD, reference=grant["id"])
    past = timezone.now() - timedelta(days=1)
    cheats = [
        (
            lambda: copy_of(own.get(), reference="c", played=0, won=0),
            "does not show that it was given",
        ),
        (lambda: own.update(count=50), "does not show that it was given"),
        (lambda: own.update(tables=["red-dog-vip-high"]), "is outside its terms"),
        (lambda: own.update(expires_at=past), "is outside its terms"),
        (lambda: own.update(played=0), "It counts 0 bets as played, and has 1 rounds"),
        (lambda: own.update(won=F("won") + 1), "its rounds come to 1100"),
        (lambda: erase(own), "It does not exist, and has 1 rounds"),
        (lambda: Grant.objects.update(cancelled_at=None), "Whether it is cancelled"),
        (lambda: erase(Event.objects.filter(action="promotion_requested")), "was asked for"),
        (lambda: its_round.update(free_bet=None), "another wallet or house account"),
        (lambda: its_round.update(free_bet=uuid4()), "It does not exist, and has 1 rounds"),
        (play_twice_more, "It gave 2 bets, and 3 were played"),
        (play_after_cancellation, "played after it had been cancelled"),
        (play_for_more, "is outside its terms"),
        (keep_the_stake, "is not what it won"),
        (lambda: post(Movement("free_bet", 5, FREE_BETS, its_round.get().id)), "not what it won"),
        (lambda: post(release), "has released in the ledger"),
        (lambda: post(release._replace(reference="gift")), "No grant of free bets accounts"),
        (lengthen_the_list, "was asked for, and allowed"),
        (launder_a_promotion, "was asked for, and allowed"),
        (lambda: issued.update(held=1), "has released in the ledger"),
        (lambda: Transfer.objects.update(amount=1200), "its transfers come to 1200"),
        (lambda: Transfer.objects.update(round_operator="other"), "does not fit it"),
        (send_a_second_total, "its transfers come to 1600"),
        (total_of_nothing, "No grant of free bets accounts"),
    ]
    for cheat, finding in cheats:
        with undone_afterwards():
            cheat()
            assert finding in findings(), finding
