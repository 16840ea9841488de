import pytest
from playwright.sync_api import expect

from tests.browser.client.network import DECISIONS, lose_the_answer
from tests.harness.callers import BLACKJACK

pytestmark = [pytest.mark.only_on("sqlite"), pytest.mark.slow]

TENS = "TJQK"


def test_insurance_a_split_and_a_double_by_touch(phone):
    page, answers = phone.page, []
    phone.launch(BLACKJACK)
    # Neither the hole card nor the double's card is a ten: each would end a hand early.
    low = "23456789"
    cards = phone.want_cards(
        "89", "A", "89", low, "23", low, wanted=lambda it: it[0][0] == it[2][0]
    )
    page.on("response", lambda it: "/api/" in it.url and answers.append(it))
    phone.button("Chip 1.00").tap()
    phone.field("Box 2 Bet").tap()
    phone.press("Deal")
    assert phone.cards(".dealer") == [cards[1], "??"]
    expect(phone.button("Insure")).to_have_text("Insure 0.50")
    phone.press("Insure")
    phone.expect_field("Box 2 Insurance", "0.50, Lost")
    expect(phone.button("Surrender")).to_have_count(0)
    phone.assert_accessible()

    phone.press("Split")
    assert phone.cards(".hands") == [cards[0], cards[4], cards[2]]
    expect(phone.button("Split")).to_be_disabled()
    if cards[3] not in [cards[0], cards[2], cards[4]]:
        assert not any(f'"{cards[3]}"' in answer.text() for answer in answers)
    phone.press("Double")
    phone.expect_field("Box 2 Bet", "2.00")
    phone.expect_field("Box 2 Split", "1.00")
    expect(phone.banner).to_contain_text("Box 2, second hand:")
    phone.press("Stand")
    assert phone.cards(".dealer")[1] == cards[3]
    expect(phone.banner).to_contain_text(f"Staked 3.50, {phone.rounds()[0]['paid']} back.")
    expect(phone.verdict).to_have_attribute("data-verdict", "match")
    phone.assert_accessible()


def test_by_keyboard_each_hit_draws_once_though_an_answer_is_lost(visitor, page):
    visitor.launch(BLACKJACK)
    cards = visitor.want_cards("234", "789", "23", None, "234", "234")
    visitor.field("Box 1 Bet").click()
    visitor.type("n")
    page.route(DECISIONS, lose_the_answer, times=1)
    visitor.type("h")
    assert visitor.cards(".hands") == [cards[0], cards[2], cards[4]]
    visitor.type("hd")  # It is too late to double.
    assert visitor.cards(".hands") == [cards[0], cards[2], *cards[4:]]
    visitor.api.act(visitor.rounds()[0], "hit").expect(200)  # As from another tab.
    visitor.type("h")
    expect(page.locator(".hands .card")).to_have_count(5)
    assert (visitor.rounds()[0]["step"], visitor.rounds()[0]["staked"]) == (3, "0.10")


@pytest.mark.slow(on_demand=True)
def test_a_round_that_was_voided_with_its_hole_card_down_is_checked(visitor, page):
    visitor.launch(BLACKJACK)
    visitor.want_cards("23", "23", "789", "234", "234")
    for box in (1, 3):
        visitor.field(f"Box {box} Bet").click()
    visitor.type("nsh")
    visitor.void(visitor.rounds()[0])
    visitor.come_back()
    expect(visitor.verdict).to_have_attribute("data-verdict", "match")
    page.goto(f"/#/rounds/{visitor.rounds()[0]['id']}")
    expect(page.locator(".showdown .card")).to_have_count(6)


def test_a_side_bet_needs_its_box_and_a_natural_is_paid_in_the_deal(visitor, page):
    visitor.launch(BLACKJACK)
    expect(page.locator(".rack button")).to_have_text(["0.10", "0.20", "0.50", "1", "2.50", "5"])
    visitor.want_cards("A", "23456789", TENS)
    visitor.field("Box 1 Perfect Pairs").click()
    visitor.press("Deal")
    expect(visitor.notice).to_have_text("A side bet needs a main bet on its box.")
    visitor.field("Box 1 Bet").click()
    visitor.press("Deal")
    visitor.expect_field("Box 1 Bet", "0.10, Win, 0.25 back")
    expect(page.locator(".hands .total:visible")).to_have_text("Blackjack")
    expect(visitor.announcer).to_contain_text("Box 1 Perfect Pairs: Lost.")
