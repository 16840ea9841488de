"""A game is one module. These add one, or a side bet, and change nothing else."""

import json
from fractions import Fraction
from functools import partial
from types import SimpleNamespace
from typing import Literal, NotRequired, TypedDict

import pytest
from django.core.management import call_command

from casino import signing
from casino.database import deadlines
from games import receipts
from games.api.shapes import schema_of
from games.engine import GAMES, odds, red_dog, rules
from games.engine import three_card_poker as poker
from games.engine.game import PAYS, Bet, RuleField
from games.engine.odds.counting import Counted, Deal
from games.models import Closure, Round, RuleSet, Table, Tier
from odds import drift, rule_sets, sheet
from odds.tasks import watch_drift
from play.api import requests
from tests.audit.splits import full_audit
from tests.games import casino_war as war
from tests.harness.callers import POKER
from tests.harness.office import save_button, url
from wallets.tasks import seal_ledger

WAR = "war"
WITH_TIE = war.DEFAULT_RULES | {"tie_pays": 11}


def variant(game, **changes):
    return SimpleNamespace(**vars(game) | changes)


def playing(play, **changes):
    """Casino War with another `play`, from which its odds follow."""

    def its_odds(house_rules, spot):
        return Counted(partial(play, house_rules), spot, war.deals(house_rules), war.situation)

    return variant(war, play=play, odds=its_odds, **changes)


def step_of_one(house_rules, spot):
    return 1


def open_table(game, house_rules):
    rule_set = rule_sets.create(game.NAME, game, house_rules, by="test", confirmed=True)
    tier = Tier.objects.get(slug="white-low")
    return Table.objects.create(slug=WAR, tier=tier, rule_set=rule_set)


@pytest.fixture(autouse=True)
def restarted():
    """The games change here, which otherwise takes a restart."""
    requests._cached.cache_clear()
    yield
    requests._cached.cache_clear()


@pytest.fixture
def offered(monkeypatch):
    monkeypatch.setitem(GAMES, war.SLUG, war)


@pytest.fixture
def table(offered, database):
    return open_table(war, war.DEFAULT_RULES)


def assert_provable(player):
    """Every round verifies from its receipt, passes the audit, and is counted by the drift job."""
    rounds = player.everything("rounds")
    for round in rounds:
        receipt = player.get(f"rounds/{round['id']}/receipt").expect(200)
        assert [
            it.faults for it in receipts.verify(receipt, signing.public_keys()) if it.faults
        ] == []
    seal_ledger()
    report = full_audit()
    assert (report.findings, report.rounds) == ([], len(rounds))
    with deadlines.within(deadlines.JOB):  # New odds take seconds, in the test's transaction.
        watch_drift()
    tallies = drift.measure_all()
    assert sum(it.rounds for it in tallies) == len(rounds)
    assert not any(it.outside for it in tallies)
    return tallies


def test_casino_war_is_not_offered_by_default():
    assert list(GAMES) == ["red-dog", "three-card-poker", "blackjack", "baccarat"]


def test_always_going_to_war():
    exact = odds.exact(war, war.DEFAULT_RULES, "bet")
    assert exact.house_edge == Fraction(142853, 4965115)
    assert exact.deals == 312 * 311 * 310 * 309
    assert exact.notes()["Best play"] == "always war"
    assert exact.payoffs["tie"]["surrender"].mean == Fraction(-1, 2)
    assert odds.warnings(war, war.DEFAULT_RULES, {"bet": str(exact.house_edge)}) == []


@pytest.mark.parametrize("stake_step", [war.stake_step, step_of_one])
def test_always_surrendering(stake_step):
    def play(*deal):
        position = next(round := war.play(*deal))
        choices = [it for it in position.choices if it.action != "war"]
        yield round.send((yield position._replace(choices=choices)))

    timid = playing(play, stake_step=stake_step)
    (page,) = sheet.sheets(timid, war.DEFAULT_RULES, ["bet"])
    assert page.house_edge == Fraction(23, 622)
    assert [net for name, _, _, net, _ in page.rows if name == "tie, surrender"] == ["-1/2"]


def test_staff_open_a_table_with_no_migration(offered, staff, anyone, capsys):
    call_command("makemigrations", check=True, dry_run=True)
    call_command("odds", war.SLUG)
    assert "142853/4965115" in capsys.readouterr().out

    assert f"?like={war.SLUG}" in staff.get(url(RuleSet, "add")).text
    draft, fields = f"{url(RuleSet, 'add')}?like={war.SLUG}", {"name": "War", "decks": 6}
    staff.post(draft, fields | {"reason": "New", "save": save_button(staff.post(draft, fields))})
    fields = {"slug": WAR, "tier": Tier.objects.get(slug="white-low").pk, "open": "on"}
    fields |= {"rule_set": RuleSet.objects.get(name="War").pk, "reason": "A new game"}
    staff.post(url(Table, "add"), fields | {"min_deal_interval": 0, "time_limit": 60})

    shown = anyone.get(f"tables/{WAR}").expect(200)
    assert (shown["game"], shown["rules"]) == (war.SLUG, {"decks": 6})
    assert (shown["house_edge"], shown["stake_steps"]) == ({"bet": "0.028771"}, {"bet": 2})
    staff.post(url(Closure, "add"), {"game": war.SLUG, "reason": "Not yet"})
    assert not anyone.get(f"tables/{WAR}").body["open"]


@pytest.mark.parametrize(
    ("cards", "action", "staked", "paid"),
    [
        ("Kc 2d", None, "1.02", "2.04"),
        ("2d Kc", None, "1.02", "0.00"),
        ("9c 9d", "surrender", "1.02", "0.51"),
        ("9c 9d As 3h", "war", "2.04", "3.06"),
        ("9c 9d 3s 3h", "war", "2.04", "3.06"),
        ("9c 9d 3h As", "war", "2.04", "0.00"),
    ],
)
def test_each_ending_over_the_api(table, player, staff, stack, cards, action, staked, paid):
    stack(cards)
    round = player.deal(("bet", "1.02"), table=WAR).expect(201)
    if action:
        round = player.act(round, action).expect(200)
    assert (round["status"], round["staked"], round["paid"]) == ("settled", staked, paid)
    assert_provable(player)
    page = staff.get(url(Round, "change", round["id"]))
    assert list(page.context["fairness"].values()) == [True] * 4


def test_many_rounds_on_the_real_shuffle(offered, database, player, tmp_path, capsys):
    open_table(war, WITH_TIE)
    made = []
    while len(made) < 4:  # About one round in fourteen is a tie.
        round = player.deal(("bet", "0.50"), ("tie", "0.11"), table=WAR).expect(201)
        if round["status"] == "open":
            made.append(player.finish(round, prefer=war.ACTIONS[len(made) % 2]))
    assert_provable(player)
    receipt = tmp_path / "receipt.json"
    receipt.write_text(json.dumps(player.get(f"rounds/{made[1]['id']}/receipt").body))
    call_command("verify_round", str(receipt), key=signing.public_keys())
    assert "Box 1 bet 0.50: lose, 0.25 back." in capsys.readouterr().out


def test_the_drift_job_expects_half_back_from_a_surrender(table, player, stack):
    stack("9c 9d")
    player.finish(player.deal(("bet", 5), table=WAR).expect(201), prefer="surrender")
    (tally,) = assert_provable(player)
    exact = odds.exact(war, war.DEFAULT_RULES, "bet")
    given_away = exact.payoffs["tie"]["war"].mean + Fraction(1, 2)
    assert tally.expected_paid == round(500 * (1 - exact.house_edge - given_away))


def test_a_stake_that_would_be_rounded_is_refused(table, player):
    before = player.standing()
    refused = player.deal(("bet", "1.01"), table=WAR)
    assert refused.refusal == (400, "stake_off_step", "bets.0.amount")
    assert "multiple of 0.02 FUN" in refused.detail
    assert player.standing() == before


def test_a_side_bet_is_taken_only_while_the_rules_offer_it(table, player, stack):
    stack("Kc 2d")
    bets, plain = [("bet", 1), ("tie", 1)], table.rule_set
    assert player.deal(*bets, table=WAR).refusal == (400, "invalid_choice", "bets.1.spot")

    with_tie = rule_sets.create("Tie", war, WITH_TIE, by="test")
    assert with_tie.edges["tie"] == "35/311"
    rule_sets.put_on(with_tie, [table], by="test", reason="A side bet")
    dealt = player.deal(*bets, table=WAR, key="once").expect(201)

    rule_sets.put_on(plain, [table], by="test", reason="Withdrawn")
    assert player.deal(*bets, table=WAR, key="once").expect(201)["id"] == dealt["id"]
    assert player.deal(table=WAR, rebet=True).refusal == (400, "invalid_choice", "rebet")
    assert_provable(player)


def test_a_side_bet_that_is_half_filled_in_is_refused(monkeypatch, staff):
    rule_fields = (*war.RULE_FIELDS, RuleField(("suited_tie_pays",), PAYS, spot="tie"))
    monkeypatch.setitem(GAMES, war.SLUG, variant(war, RULE_FIELDS=rule_fields))
    fields = {"name": "War", "decks": 6, "tie_pays": 10}
    page = staff.post(f"{url(RuleSet, 'add')}?like={war.SLUG}", fields)
    assert "suited_tie_pays must be a whole number" in page.text


def test_rules_that_would_round_are_refused(monkeypatch, staff):
    game = variant(war, stake_step=step_of_one)
    monkeypatch.setitem(GAMES, war.SLUG, game)
    fields = {"name": "War", "decks": 6, "reason": "New", "confirmed": "on", "save": '{"decks":6}'}
    page = staff.post(f"{url(RuleSet, 'add')}?like={war.SLUG}", fields)
    assert "BET would round some payouts" in page.text
    with pytest.raises(rules.RulesError, match="must be a multiple of 2"):
        rule_sets.create("War", game, war.DEFAULT_RULES, by="test", confirmed=True)
    assert not RuleSet.objects.filter(game=war.SLUG).exists()


def test_stored_rules_that_rounded_still_open_and_replay(monkeypatch, table, player, staff, stack):
    """Release 2 saved such rules after a warning, for a game that did its own arithmetic."""
    monkeypatch.setitem(GAMES, war.SLUG, variant(war, stake_step=step_of_one))
    monkeypatch.setattr(Bet, "times", lambda bet, share: int(bet.stake * share))
    stack("9c 9d")
    round = player.deal(("bet", "1.01"), table=WAR).expect(201)
    assert player.finish(round, prefer="surrender")["paid"] == "0.50"
    assert "142853/4965115" in staff.get(url(RuleSet, "change", table.rule_set_id)).text

    monkeypatch.setitem(GAMES, war.SLUG, war)
    assert_provable(player)


@pytest.mark.parametrize("tagged", [{"spot": "lucky"}, {}], ids=["new protocol", "release 1"])
def test_a_side_bet_added_to_poker_leaves_old_tables_and_rounds_alone(
    monkeypatch, player, staff, capsys, tagged
):
    def settle(house_rules, bet, cards):
        return bet.win(house_rules["lucky_pays"]["sevens"]) if cards[0][0] == "7" else bet.lose()

    def play(house_rules, shoe, bets):
        lucky = [bet for bet in bets if bet.spot == "lucky"]
        position = next(round := poker.play(house_rules, shoe, [*set(bets) - set(lucky)]))
        side = [settle(house_rules, bet, position.state["boxes"][0]["cards"]) for bet in lucky]
        while True:
            position = round.send((yield position._replace(bets=position.bets + side)))

    def its_odds(house_rules, spot):
        if spot != "lucky":
            return poker.odds(house_rules, spot)
        deals = [Deal(["7c", "2d", "3d"], 1), Deal(["8c", "2d", "3d"], 12)]
        return Counted(partial(play, house_rules), spot, deals, needs="ante")

    player.finish(player.deal(("ante", 1), ("pairplus", 1)).expect(201))
    unfinished = player.deal(("ante", 1)).expect(201)
    tables = player.everything("tables")
    grown = variant(
        poker,
        OPENING_SPOTS=(*poker.OPENING_SPOTS, "lucky"),
        RULE_FIELDS=(*poker.RULE_FIELDS, RuleField(("lucky_pays", "sevens"), PAYS, **tagged)),
        DEFAULT_RULES=poker.DEFAULT_RULES | {"lucky_pays": {"sevens": 11}},
        play=play,
        odds=its_odds,
    )
    monkeypatch.setitem(GAMES, poker.SLUG, grown)
    requests._cached.cache_clear()

    assert player.everything("tables") == tables
    player.finish(unfinished)
    assert player.deal(("lucky", 1)).refusal == (400, "invalid_choice", "bets.0.spot")
    table = Table.objects.get(slug=POKER)
    for page in (url(RuleSet, "changelist"), url(RuleSet, "change", table.rule_set_id)):
        assert "PAIRPLUS" in (text := staff.get(page).text)
        assert "LUCKY" not in text
    call_command("odds", POKER)
    assert "LUCKY" not in capsys.readouterr().out

    new = rule_sets.create("Lucky", grown, grown.DEFAULT_RULES, by="test", confirmed=True)
    rule_sets.put_on(new, [table], by="test", reason="A side bet", confirmed=True)
    player.finish(player.deal(("ante", 1), ("lucky", 1)).expect(201))
    assert_provable(player)


@pytest.mark.parametrize(
    "house_rules", [{"decks": 0}, {"decks": None}, {"decks": {}}, {"jokers": 1}, [], "decks"]
)
def test_old_rules_may_lack_a_field_but_not_hold_a_wrong_one(house_rules):
    rules.check_old(war, {})
    with pytest.raises(rules.RulesError):
        rules.check_old(war, house_rules)


def test_old_rules_hold_the_whole_of_each_pay_table_that_they_have():
    with pytest.raises(rules.RulesError, match=r"spread_pays\.2"):
        rules.check_old(red_dog, red_dog.DEFAULT_RULES | {"spread_pays": {"1": 5}})


def test_a_receipt_that_lacks_a_field_which_it_needs_does_not_verify(table, player):
    round = player.finish(player.deal(("bet", 1), table=WAR).expect(201))
    receipt = player.get(f"rounds/{round['id']}/receipt").expect(200) | {"rules": {}}
    assert "needs 'decks', which is missing" in str(receipts.verify(receipt))


def test_the_openapi_document_describes_a_new_game(offered, tmp_path):
    class State(TypedDict):
        side: Literal["player", "banker"]
        total: int | str | None
        extra: NotRequired[tuple[int, int]]

    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "openapi.yaml")
    assert "Casino War state" in (tmp_path / "openapi.yaml").read_text()
    assert "- surrender" in (tmp_path / "openapi.yaml").read_text()
    assert schema_of(State) == {
        "type": "object",
        "properties": {
            "side": {"enum": ["player", "banker"]},
            "total": {"oneOf": [{"type": "integer"}, {"type": "string"}], "nullable": True},
            "extra": {},
        },
        "required": ["side", "total"],
    }
