"""What is the same at every table: the chips, the buttons and their keys, and the loading."""

import re

import pytest
from playwright.sync_api import expect

from tests.harness.callers import BACCARAT, BLACKJACK, POKER, RED_DOG

pytestmark = [pytest.mark.only_on("sqlite"), pytest.mark.slow]

SPOTS = {RED_DOG: "Bet", POKER: "Box 2 ANTE", BLACKJACK: "Box 3 Bet", BACCARAT: "Player"}


def test_every_table_has_the_same_buttons_in_the_same_places_with_the_same_keys(visitor, page):
    places = []
    for table, name in SPOTS.items():
        visitor.sit(table)
        controls = page.locator(".rail .buttons button:visible")
        expect(controls).to_have_text(["Undo", "Clear", "Double", "Rebet", "Deal"])
        places.append([it.bounding_box() for it in controls.all()])
        page.keyboard.press(visitor.button("Chip 1.00").get_attribute("aria-keyshortcuts"))
        visitor.field(name).click()
        for key, holding in zip(
            "xXxluu", ["2.00", "4.00", "4.00", "empty", "4.00", "2.00"], strict=True
        ):
            page.keyboard.press(key)
            assert visitor.field(name).get_attribute("aria-label") == f"{name}: {holding}"
        page.locator(".panels input").press_sequentially("xn")  # Typing is no shortcut.
        visitor.expect_field(name, "2.00")
    assert places == [places[0]] * 4
    assert visitor.rounds() == []


def test_chips_cannot_be_piled_past_the_balance(visitor):
    visitor.operator.deposit(visitor.api, "2.50").expect(201)
    visitor.launch(BACCARAT)
    visitor.press("Chip 1.00")
    for name in ("Player", "Tie", "Banker"):
        visitor.field(name).click()
    expect(visitor.notice).to_have_text("Your balance is 0.50 USD short.")
    visitor.press("Double")
    expect(visitor.notice).to_have_text("Your balance is 1.50 USD short.")
    expect(visitor.banner).to_have_text("Total bet 2.00 USD")

    visitor.operator.deposit(visitor.api, "1.50").expect(201)
    visitor.come_back()
    expect(visitor.notice).to_have_text("")
    visitor.press("Double")
    expect(visitor.banner).to_have_text("Total bet 4.00 USD")


def test_a_table_loads_its_own_game_and_language_alone(visitor, page):
    asked = []
    page.on("request", lambda it: asked.append(it.url))
    visitor.launch(BLACKJACK, locale="es")
    parts = re.findall(r"/(?:games|languages|screens)/([\w-]+)", " ".join(asked))
    assert set(parts) == {"index", "table", "blackjack", "blackjack-felt", "es"}


def test_a_screen_whose_module_did_not_arrive_opens_at_the_next_try(visitor, page):
    visitor.arrive()
    page.route("**/baccarat-felt.js", lambda route: route.abort(), times=1)
    page.locator(f"a[href='#/tables/{BACCARAT}']").click()
    expect(page.locator("main")).to_contain_text("The casino cannot be reached.")
    visitor.sit(BACCARAT)
