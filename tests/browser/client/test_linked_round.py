"""The page of a link to one round, as someone with no account sees it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.client.test_layout import Survey
from tests.browser.client.visitor import Visitor
from tests.harness.callers import BACCARAT, BLACKJACK, POKER, RED_DOG

pytestmark = pytest.mark.only_on("sqlite")
on_demand = pytest.mark.slow(on_demand=True)

BETS = {
    RED_DOG: [("bet", 1)],
    POKER: [(spot, 1, box) for spot in ("ante", "pairplus") for box in range(1, 6)],
    BLACKJACK: [(spot, 1, box) for spot in ("bet", "perfect_pairs") for box in (1, 2, 3)],
    BACCARAT: [("banker", 1), ("tie", 1)],
}


def link_to(visitor, round):
    return visitor.operator.post(f"operator/rounds/{round['id']}/links").expect(201)["url"]


def play(visitor, table):
    return visitor.api.finish(visitor.api.deal(*BETS[table], table=table).expect(201), "stand")


def cards_in(round):
    return sorted(re.findall(r"'([2-9TJQKA][cdhs])'", str(round["state"])))


def watch_to_the_end(visitor, round):
    steps = round["step"] + 2
    expect(visitor.page.locator(".progress")).to_contain_text(re.compile(rf"{steps} \w+ {steps}"))
    visitor.settle()


@pytest.mark.slow
def test_a_player_makes_one_in_history_and_a_stranger_watches_the_round(
    visitor, page, open_page, server
):
    round = play(visitor, POKER)
    visitor.arrive()
    page.goto(f"/#/rounds/{round['id']}")
    visitor.press("Make a link")
    url = page.locator(".link input").input_value()
    with open_page(locale="de-DE") as other:
        stranger, asked = Visitor(other, server, visitor.operator), []
        other.on("request", lambda it: asked.append(it.url))
        other.goto(f"{url}.")
        watch_to_the_end(stranger, round)
        assert sorted(stranger.cards()) == cards_in(round)
        expect(stranger.verdict).to_have_attribute("data-verdict", "match")
        expect(stranger.button("Abspielen")).to_be_visible()
        assert visitor.api.username not in other.content()
        assert [it.partition("/api/v1/")[2] for it in asked if "/api/" in it] == ["linked-round"]
        other.locator("#language").select_option("es")
        expect(stranger.button("Reproducir")).to_be_visible()


@on_demand
@pytest.mark.parametrize("table", BETS)
def test_each_game_plays_out_on_its_felt_and_fits(visitor, page, table):
    round, survey = play(visitor, table), Survey(visitor)
    page.goto(link_to(visitor, round).replace("#", "?locale=de#"))
    watch_to_the_end(visitor, round)
    assert sorted(visitor.cards()) == cards_in(round)
    expect(visitor.verdict).to_have_attribute("data-verdict", "match")
    visitor.assert_accessible()
    visitor.use_wide_font()
    survey.measure("Ended")
    visitor.press("Zurück")
    survey.measure("A step back")
    survey.assert_all_fits()


@on_demand
def test_the_reader_steps_through_an_open_round_and_sees_no_hidden_card(visitor, page):
    dealt = visitor.api.deal(("ante", 1, 1), ("ante", 2, 2)).expect(201)
    round = visitor.api.act(dealt, "call", 2).expect(200)
    page.goto(link_to(visitor, round))
    watch_to_the_end(visitor, round)
    expect(visitor.verdict).to_contain_text("still open")
    assert sorted(visitor.cards()) == sorted([*cards_in(round), "??", "??", "??"])
    visitor.expect_field("Box 2 PLAY", "2.00")

    visitor.press("Back")
    visitor.expect_field("Box 2 PLAY", "empty")
    visitor.press("Back")
    assert visitor.cards() == []
    expect(visitor.banner).to_contain_text("3.00 FUN")
    visitor.set_pace(0)
    for _ in range(3):  # Faster than the cards are dealt, and once too often.
        visitor.button("Next").click(force=True)
    visitor.set_pace(25)
    watch_to_the_end(visitor, round)
    expect(page.locator(".progress")).to_contain_text("Box 2: Call")


@on_demand
def test_false_cards_are_called_false(visitor, page):
    round = play(visitor, BACCARAT)

    def swap_hands(route):
        linked = route.fetch().json()
        state = linked["steps"][-1]["state"]
        state["player"], state["banker"] = state["banker"], state["player"]
        route.fulfill(json=linked)

    page.route("**/linked-round", swap_hands)
    page.goto(link_to(visitor, round))
    expect(visitor.verdict).to_have_attribute("data-verdict", "mismatch")


@on_demand
def test_a_link_that_was_cut_short_says_so(visitor, page):
    url = link_to(visitor, play(visitor, RED_DOG))
    for spoiled in (url[:-3], url.partition("#")[0]):
        page.goto(spoiled)
        expect(page.locator(".sheet")).to_contain_text("has expired, or is not complete")
