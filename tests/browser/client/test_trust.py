"""The page never bets twice, never loses a round, and checks the cards for itself."""

import json
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.client.network import DEALS, DECISIONS, lose_the_answer
from tests.browser.client.visitor import script
from tests.harness.callers import POKER, RED_DOG
from tests.harness.processes import ROOT

pytestmark = [pytest.mark.only_on("sqlite"), pytest.mark.slow]


def bet(visitor, *boxes):
    visitor.launch(POKER)
    for box in boxes:
        visitor.field(f"Box {box} ANTE").click()


def test_lost_answers_are_asked_for_again_and_bet_once(visitor, page):
    visitor.launch(RED_DOG)
    visitor.want_ranks("2A8")
    page.route(DEALS, lose_the_answer, times=1)
    page.route(DECISIONS, lose_the_answer, times=1)
    visitor.field("Bet").click()
    for button, banner in [("Deal", "Raise or call?"), ("Raise", "You win 0.20 FUN")]:
        visitor.press(button)
        expect(visitor.banner).to_contain_text(banner)
        expect(visitor.notice).to_be_empty()
    assert [round["staked"] for round in visitor.rounds()] == ["0.20"]
    expect(visitor.net).to_have_text("+0.20 FUN")


def test_a_reload_and_a_lost_connection_return_to_the_open_round(visitor, page):
    bet(visitor, 1, 2)
    visitor.press("Deal", "Call")
    cards = visitor.cards()
    page.reload()
    expect(visitor.banner).to_have_text("Box 2: call or fold?")
    assert visitor.cards() == cards
    visitor.expect_field("Box 1 PLAY", "0.10")

    page.context.set_offline(True)
    visitor.button("Fold").click()
    expect(page.locator("#connection")).to_contain_text("cannot be reached. Trying again")
    page.context.set_offline(False)
    expect(visitor.verdict).to_contain_text("the commitment seen before the deal")
    expect(page.locator("#connection")).to_be_empty()


def test_a_reload_before_the_answer_shows_how_the_round_ended(visitor, page):
    visitor.launch(RED_DOG)
    visitor.want_ranks("555")
    page.route(DEALS, lose_the_answer)
    visitor.field("Bet").click()
    visitor.button("Deal").click()
    expect(page.locator("#connection")).to_be_visible()
    for _ in range(2):
        page.reload()
        expect(visitor.verdict).to_contain_text("the commitment seen before the deal")
        expect(visitor.net).to_have_text("+1.10 FUN")
    assert len(visitor.rounds()) == 1


def test_a_rebet_below_a_new_minimum_is_not_sent(visitor, page, request):
    visitor.api.finish(visitor.api.red_dog("0.50", table="red-dog-white-high").expect(201))
    change = partial(visitor.sql, "UPDATE games_tierlimit SET minimum = ? WHERE minimum = ?")
    change(60, 50)
    request.addfinalizer(lambda: change(50, 60))
    page.route(DEALS, lambda route: pytest.fail("The bet was sent."))
    visitor.launch("red-dog-white-high")
    visitor.press("Rebet", "Deal")
    expect(visitor.notice).to_have_text("A bet of 0.50 FUN is below this table's minimum of 0.60.")


def test_each_round_has_a_fresh_seed_unless_the_player_gives_one(visitor, page):
    visitor.launch(POKER)
    for seed in ("", "", " <b>é🍀 "):
        page.get_by_label("Your own seed").fill(seed)
        visitor.field("Box 1 PAIRPLUS").click()
        visitor.press("Deal")
        expect(visitor.verdict).to_have_attribute("data-verdict", "match")
    own, *fresh = (round["fairness"]["client_seed"] for round in visitor.rounds())
    assert own == " <b>é🍀 "
    assert [len(seed) for seed in set(fresh)] == [32, 32]


def test_a_changed_card_or_seed_is_noticed(visitor, page):
    def change_the_cards(route):
        round = route.fetch().json()
        round["state"]["dealer"]["cards"].reverse()
        route.fulfill(status=201, json=round)

    def deal_from_another_seed(route):
        """The answer agrees with itself, but not with the commitment that the page was given."""
        visitor.api.deal(("pairplus", 1)).expect(201)
        order = route.request.post_data_json | {"commitment": None}
        route.fulfill(response=route.fetch(post_data=order))

    visitor.launch(POKER)
    for cheat, warning in [
        (change_the_cards, "these cards do not match the seeds"),
        (deal_from_another_seed, "seed does not match its commitment"),
    ]:
        page.route(DEALS, cheat, times=1)
        visitor.field("Box 1 PAIRPLUS").click()
        visitor.press("Deal")
        expect(visitor.verdict).to_contain_text(warning)


def test_the_page_shuffles_as_the_published_vectors_do(page):
    vectors = json.loads((ROOT / "games/engine/shuffle-vectors.json").read_text())
    page.goto("/")
    dealt = page.evaluate(script("deal-vectors"), vectors)
    assert dealt == [vector["cards"].split() for vector in vectors]


def test_it_plays_with_no_web_crypto_and_no_storage(visitor, page):
    page.add_init_script(script("no-crypto-or-storage"))
    bet(visitor, 1)
    visitor.press("Deal", "Fold")
    expect(visitor.verdict).to_contain_text("Cards not checked")
    expect(visitor.balance).to_have_text("999.90")
