from decimal import Decimal
from functools import partial
from threading import Barrier

import pytest
from django.db import IntegrityError, transaction

from casino.database import bulk
from games import builds
from games.models import Table
from play import read
from tests.concurrency import tally, together
from tests.harness.callers import PASSWORD, POKER, Operator, Player
from wallets import ledger

pytestmark = pytest.mark.usefixtures("committed")


def test_twenty_deals_on_money_for_one(player, operator):
    poker = Table.objects.get(slug=POKER)
    for n in range(20):
        Table.objects.create(slug=f"table-{n}", tier=poker.tier, rule_set=poker.rule_set)
    operator.deposit(player, 1).expect(201)
    deal = partial(player.deal, ("ante", 1), currency="USD")
    answers = together(*(partial(deal, table=f"table-{n}") for n in range(20)))
    assert tally(answers) == {201: 1, "insufficient_funds": 19}
    assert (player.balance("USD"), len(player.everything("rounds"))) == ("0.00", 1)


def test_the_same_key_twenty_times(player):
    answers = together(*[partial(player.deal, ("ante", 1), key="k")] * 20)
    assert len({answer.expect(201)["id"] for answer in answers}) == 1
    assert sum("Idempotent-Replayed" in answer.headers for answer in answers) == 19
    assert player.balance() == "999.00"


def test_call_against_fold(player, stack):
    stack("Ks 9d 4c  Jh 8d 3c")
    for _ in range(5):
        round = player.deal(("ante", 1)).expect(201)
        answers = together(*(partial(player.act, round, it) for it in ["call", "fold"] * 3))
        assert tally(answers) == {200: 3, "action_not_allowed": 3}
        gain = 2 if answers[0].status == 200 else 0
        assert Decimal(player.balance()) == Decimal(round["balance"]) + gain


def test_withdrawal_against_raise(operator, stack):
    stack("3c Td Kh")
    for _ in range(5):
        player = operator.new_player()
        operator.deposit(player, 2).expect(201)
        round = player.red_dog(currency="USD").expect(201)
        answers = together(
            partial(operator.withdraw, player, 1), partial(player.act, round, "raise")
        )
        assert tally(answers)["insufficient_funds"] == 1
        assert player.balance("USD") == "0.00"


def test_deals_in_two_currencies_at_once_use_two_seeds(operator):
    for _ in range(5):
        player = operator.new_player()
        operator.deposit(player, 1).expect(201)
        deal = partial(player.deal, ("pairplus", 1))
        answers = together(deal, partial(deal, currency="USD"))
        assert len({answer.expect(201)["fairness"]["server_seed"] for answer in answers}) == 2


def test_the_first_commitment_is_drawn_once(player):
    assert len(set(together(*[player.commitment] * 8))) == 1


def test_eight_threads_play_on_without_an_error(operator):
    def play(player):
        rounds = [player.finish(player.red_dog().expect(201), "raise") for _ in range(15)]
        net = sum(Decimal(round["paid"]) - Decimal(round["staked"]) for round in rounds)
        return Decimal(player.balance()) - net

    assert together(*(partial(play, operator.new_player()) for _ in range(8))) == [1000] * 8


def test_one_reference_for_many_players_pays_one(operator):
    players = [operator.new_player() for _ in range(10)]
    answers = together(*(partial(operator.deposit, it, 5, reference="r") for it in players))
    assert tally(answers) == {201: 1, "idempotency_conflict": 9}
    reversals = together(*[partial(operator.post, "operator/reversals", reference="r")] * 10)
    assert len({answer.expect(201)["id"] for answer in reversals}) == 1


def test_a_cancellation_against_its_payment_leaves_no_money(operator):
    player = operator.new_player()
    for reference in "abcdef":
        pay = partial(operator.deposit, player, 5, reference=reference)
        cancel = partial(operator.post, "operator/cancellations", reference=reference)
        paid, again, *cancelled = together(pay, pay, cancel, cancel)
        assert tally([paid, again]) in ({201: 2}, {"payment_cancelled": 2})
        first, second = (answer.expect(201)["reversal"] for answer in cancelled)
        assert first == second
        assert (first and first["reverses"]) == paid.body.get("id")
        assert player.balance("USD") == "0.00"


def test_keys_at_once_share_one_daily_amount(settings):
    settings.APPROVAL_ABOVE = Decimal(100)
    keys = [Operator.named("acme") for _ in range(4)]
    adjust = [partial(it.pay, "adjustments", it.new_player(), 60, reason="Bonus") for it in keys]
    assert tally(together(*adjust)) == {201: 1, 202: 3}
    repeats = together(*[partial(adjust[0], reference="r")] * 4)
    assert len({answer.expect(202)["id"] for answer in repeats}) == 1


def test_one_name_one_external_id_and_one_launch_code(anyone, operator):
    register = partial(anyone.post, "players", username="a", password=PASSWORD)
    assert tally(together(*[register] * 8)) == {201: 1, "username_taken": 7}
    make = partial(operator.post, "operator/players", username="b", external_id="e")
    (id,) = {answer.expect(201)["id"] for answer in together(*[make] * 8)}
    code = operator.post(f"operator/players/{id}/tokens").body["launch_url"].partition("=")[2]
    answers = together(*[partial(anyone.post, "tokens", launch_code=code)] * 8)
    assert tally(answers) == {201: 1, "authentication_failed": 7}


@pytest.mark.only_on("postgresql")
def test_control_without_the_lock_the_race_is_real_and_the_database_stops_it(operator, monkeypatch):
    player = operator.new_player()
    operator.deposit(player, 1).expect(201)
    player.commitment()
    builds.record_start()  # As `serve` does.
    both_have_read = Barrier(2)
    write = ledger.write

    def write_together(posting):
        both_have_read.wait(30)
        write(posting)

    monkeypatch.setattr(read, "WAIT_FOR_LOCK", bulk.select("SELECT 1", player="uuid"))
    monkeypatch.setattr(ledger, "write", write_together)
    with pytest.raises(IntegrityError, match="chain_never_forks"):
        together(
            partial(player.deal, ("ante", 1), currency="USD"),
            partial(player.deal, ("ante", 1), currency="USD", table="three-card-poker-white-high"),
        )
    assert player.balance("USD") == "0.00"


@pytest.mark.only_on("postgresql")
def test_players_never_wait_for_each_other(player, operator):
    builds.record_start()  # As `serve` does.
    other = Player.register()
    with transaction.atomic():
        player.finish(player.deal(("ante", 1)).expect(201))
        operator.deposit(player, 1).expect(201)

        def play():
            with transaction.atomic(), transaction.get_connection().cursor() as cursor:
                cursor.execute("SET LOCAL lock_timeout = '1ms'")
                operator.deposit(other, 1).expect(201)
                return other.finish(other.deal(("ante", 1)).expect(201))["status"]

        assert together(play) == ["settled"]


@pytest.mark.parametrize(
    ("policy", "loss", "expected"),
    [
        ({"min_round_seconds": 3600}, 100, {201: 1, "deal_too_soon": 9}),
        ({"one_round_at_a_time": True}, 100, {201: 1, "round_in_progress": 9}),
        ({}, 6, {201: 3, "limit_reached": 7}),
    ],
)
def test_ten_devices_at_ten_tables_against_a_policy(operator, policy, loss, expected):
    poker, house = Table.objects.get(slug=POKER), Operator.named()
    house.set_policy(**policy)
    player, deals = operator.new_player(), []
    player.limit_session(loss=loss).expect(200)
    for n in range(10):
        Table.objects.create(slug=f"table-{n}", tier=poker.tier, rule_set=poker.rule_set)
        device = Player(house.post(f"operator/players/{player.id}/tokens").body["token"])
        deals.append(partial(device.deal, ("ante", 1), table=f"table-{n}"))
    assert tally(together(*deals)) == expected
    assert player.play_session()["totals"][0]["staked"] == f"{expected[201]}.00"


def test_session_limits_that_are_set_at_once_leave_the_tightest(player):
    together(*(partial(player.limit_session, loss=loss) for loss in range(1, 11)))
    assert player.play_session()["limits"]["loss"] == "1.00"
