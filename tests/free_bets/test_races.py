from functools import partial

import pytest

from free_bets.models import Grant, Promotion
from games.models import Table
from tests.concurrency import tally, together
from tests.free_bets.conftest import TRIPS, findings, run_job, standing, void
from tests.free_bets.test_promotions import promote
from tests.harness.callers import RED_DOG
from tests.harness.office import hire, session

pytestmark = pytest.mark.usefixtures("committed")


def test_twelve_tables_share_three_bets(player, operator, stack):
    stack(TRIPS)
    like = Table.objects.get(slug=RED_DOG)
    slugs = [f"table-{n}" for n in range(12)]
    for slug in slugs:
        Table.objects.create(slug=slug, tier=like.tier, rule_set=like.rule_set)
    grant = operator.give(player, 3, tables=slugs).expect(201)
    answers = together(*(partial(player.free_bet, grant, table=it) for it in slugs))
    assert tally(answers) == {201: 3, "free_bet_unavailable": 9}
    assert (standing(player, grant), player.balance("USD")) == (("used", 0, "33.00"), "33.00")


def test_one_reference_for_two_players_at_once(operator):
    players = [operator.new_player() for _ in range(2)]
    answers = together(*(partial(operator.give, it, reference="once") for it in players * 4))
    assert (tally(answers), Grant.objects.count()) == ({201: 4, "idempotency_conflict": 4}, 1)


def test_a_grant_never_outlives_an_exclusion_that_it_races(operator):
    for player in (operator.new_player() for _ in range(4)):
        together(partial(operator.give, player), partial(player.post, "me/exclusions", days=1))
        assert player.everything("me/free-bets?status=active") == []


def test_an_issue_never_outlives_a_cancellation_that_it_races(wallet, ann):
    for id in "abcd":
        cancel = partial(wallet.signed, "freespins/cancel", issue_id=id)
        together(partial(wallet.issue, ann.account, issue_id=id), cancel)
    assert ann.everything("me/free-bets?status=active") == []


def test_the_last_bet_against_a_cancellation_and_a_void(wallet, ann, theirs, stack):
    stack(TRIPS)
    for id in "abcd":
        wallet.issue(ann.account, 2, issue_id=id).expect(200)
        grant = ann.everything("me/free-bets")[0]
        first = ann.free_bet(grant).expect(201)
        cancel = partial(wallet.signed, "freespins/cancel", issue_id=id)
        cancelled, *_ = together(cancel, partial(ann.free_bet, grant), partial(void, theirs, first))
        assert (cancelled.status == 200) == (id not in wallet.books.totals)
    assert findings() == ""


def test_two_runs_of_the_job_give_each_player_one_grant(operator, monkeypatch):
    monkeypatch.setattr("free_bets.promotions.BATCH", 2)
    for n in range(12):
        operator.new_player(external_id=f"id-{n}")
    promote(session(hire("manager")), "\n".join(f"id-{n}" for n in range(12)))
    together(run_job, run_job, run_job)
    run_job()
    assert (Grant.objects.count(), Promotion.objects.get().position) == (12, 12)
