"""All that is not a table: the way in, the lobby, history and the player's limits."""

import re

import pytest
from playwright.sync_api import expect

from tests.harness.callers import PASSWORD, POKER, RED_DOG, Caller
from tests.harness.processes import manage

pytestmark = pytest.mark.only_on("sqlite")

HTML = """<img src=x onerror="alert(1)"><script>alert('2')</script>&amp;"""


def enter(visitor, button, password):
    visitor.page.get_by_label("Username").fill(HTML)
    visitor.page.get_by_label("Password").fill(password)
    visitor.press(button)


def test_registering_and_signing_in_with_a_username_full_of_html(visitor, page, server):
    page.goto("/")
    enter(visitor, "Register", "short")
    expect(page.locator(".problem")).to_contain_text("too short")
    visitor.assert_accessible()
    enter(visitor, "Register", PASSWORD)
    expect(page.locator("#username")).to_have_text(HTML)
    expect(page.locator("main img, main script")).to_have_count(0)
    expect(visitor.balance).to_have_text("1000.00")

    visitor.go("Account")
    expect(page.locator("#username")).to_have_text(HTML)
    page.get_by_label("New password").fill("eight unlucky mules")
    for current, answer in [("a wrong guess", ".problem"), (PASSWORD, ".done")]:
        page.get_by_label("Current password").fill(current)
        visitor.press("Change password")
        expect(page.locator(answer)).to_contain_text("password")
        visitor.assert_accessible()

    token = page.evaluate("JSON.parse(sessionStorage.token)")
    visitor.press("Sign out")
    expect(page.get_by_text("You have signed out.")).to_be_visible()
    assert Caller(token, server.url).get("me").status == 401

    page.locator(f"a[href$='{POKER}']").click()
    expect(page.get_by_text("Sign in or register to sit down.")).to_be_visible()
    enter(visitor, "Sign in", PASSWORD)
    expect(page.locator(".problem")).to_contain_text("password")
    enter(visitor, "Sign in", "eight unlucky mules")
    expect(page.get_by_role("heading", level=1)).to_have_text("Three Card Poker")


def test_a_launch_url_works_once_and_leaves_no_trace(visitor, page, server):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    url = visitor.launch_url()
    page.goto(url)
    expect(page.locator("#username")).to_have_text(visitor.api.username)
    visited = page.context.new_cdp_session(page).send("Page.getNavigationHistory")["entries"]
    assert [entry["url"] for entry in visited] == ["about:blank", f"{server.url}/"]
    for secret in (url.partition("=")[2], page.evaluate("JSON.parse(sessionStorage.token)")):
        assert secret not in " ".join(asked) + server.output()

    page.goto(url)
    expect(page.get_by_text("That link has expired or was used already")).to_be_visible()

    visitor.arrive()
    visitor.operator.send("DELETE", f"operator/players/{visitor.api.id}/tokens").expect(204)
    # With the reload held back, the page must survive having forgotten its player.
    page.evaluate("() => { navigation.onnavigate = e => e.hashChange || e.preventDefault() }")
    page.get_by_role("link", name="History").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("That did not work")
    page.evaluate("() => { navigation.onnavigate = null; setTimeout(() => location.reload()) }")
    expect(page.get_by_text("You were signed out.")).to_be_visible()


def test_the_lobby_lists_tables_with_limits_rules_and_edge(phone, request):
    page = phone.page
    request.addfinalizer(lambda: phone.sql("UPDATE games_table SET open = true, vip_only = false"))
    phone.sql("UPDATE games_table SET open = false WHERE slug = 'red-dog-vip-average'")
    phone.sql("UPDATE games_table SET vip_only = true WHERE slug = 'red-dog-vip-high'")
    phone.arrive()
    expect(page.get_by_text("FUN is play money. It has no cash value.")).to_be_visible()
    red_dog, poker = (page.get_by_role("region", name=name) for name in ("Red Dog", "Poker"))
    expect(red_dog.get_by_role("heading", level=3)).to_have_text(["White tables", "VIP tables"])
    expect(red_dog.locator(".tables li")).to_contain_text(
        [
            "White low 0.10 to 5.00 FUN Sit down",
            "White high 0.50 to 20.00 FUN Sit down",
            "VIP low 10.00 to 200.00 FUN Sit down",
            "VIP average 25.00 to 500.00 FUN Closed",
            "VIP high 50.00 to 1000.00 FUN VIP players only",
        ]
    )
    expect(red_dog.get_by_role("link")).to_have_count(3)
    for game, line in [(red_dog, "Spread 4 to 11 1:1"), (poker, "Straight flush 40:1 4:1")]:
        game.get_by_text("Pay table and rules").tap()
        expect(game.get_by_role("row", name=line)).to_be_visible()
    expect(poker.get_by_text("The dealer needs queen high")).to_be_visible()
    expect(red_dog).to_contain_text("House edge with best play: 2.80%")
    expect(poker).to_contain_text("3.83% on ANTE, 7.93% on PAIRPLUS")
    phone.assert_accessible()

    page.get_by_label("Wallet").select_option("USD")
    expect(page.get_by_text("You are playing for real money, in USD.")).to_be_visible()
    expect(phone.balance).to_have_text("0.00")


def test_history_leads_to_a_receipt_that_verifies(phone, server, tmp_path):
    page = phone.page
    phone.sit(POKER)
    cards = phone.want_hands("nothing", None)
    phone.field("Box 2 ANTE").tap()
    phone.press("Deal", "Fold")
    phone.go("History")
    expect(page.locator("tbody td")).to_contain_text(["White low", "0.10", "0.00", "0.10 FUN"])
    phone.assert_accessible()
    page.get_by_role("link", name="Three Card Poker, White low").tap()
    expect(phone.verdict).to_contain_text("the commitment seen before the deal")
    expect(page.get_by_role("row", name="Box 2 ANTE 0.10 Lost 0.00")).to_be_visible()
    assert phone.cards(".showdown") == cards
    phone.assert_accessible()

    with page.expect_download() as download:
        phone.press("Download signed receipt")
    download.value.save_as(tmp_path / "receipt.json")
    checked = manage("verify_round", tmp_path / "receipt.json", env=server.env)
    assert "signature" in checked.stdout.lower()

    page.goto("/#/rounds/nonsense")
    expect(page.get_by_role("heading", level=1)).to_have_text("That did not work")


def test_the_statement_pages_back_and_shows_a_refill(visitor, page):
    for _ in range(3):
        round = visitor.api.deal(*[("ante", 1, box) for box in range(1, 6)]).expect(201)
        visitor.api.finish(round, "fold")
    for _ in range(12):
        visitor.operator.deposit(visitor.api, "0.10").expect(201)
        visitor.operator.withdraw(visitor.api, "0.10").expect(201)
    visitor.operator.deposit(visitor.api, "0.20").expect(201)
    visitor.operator.deposit(visitor.api, "0.10").expect(201)
    visitor.arrive()
    visitor.go("Statement")
    rows = page.locator("tbody tr")
    expect(rows).to_have_count(25)
    visitor.press("Show older")
    expect(rows).to_have_count(26)
    expect(visitor.button("Show older")).to_be_hidden()
    expect(rows.first.locator("td")).to_contain_text(["Deposit", "+0.10", "0.30"])
    visitor.assert_accessible()

    page.get_by_label("Wallet").select_option("FUN")
    expect(rows.first).to_contain_text("Stake, ANTE")
    page.get_by_role("link", name="Tables").click()
    visitor.press("Refill play money")
    expect(page.locator(".done")).to_have_text("Added 15.00 FUN.")
    expect(visitor.balance).to_have_text("1000.00")


def test_limits_are_set_and_then_refuse_a_deal(visitor, page):
    limit = {"currency": "FUN", "kind": "loss", "period": "week", "amount": "500"}
    visitor.operator.send("PUT", f"operator/players/{visitor.api.id}/limits", limit).expect(200)
    visitor.arrive()
    visitor.go("Limits")
    expect(page.get_by_role("row", name="Losses in 7 days The casino 500.00 FUN")).to_be_visible()
    money = page.locator("section", has_text="Set limit")
    page.get_by_label("Limit on").select_option("Bets")
    for amount, answer in [
        ("1,50", "at most one decimal point"),
        ("1,000.00", "The limit applies now"),
        (" 0.05 ", "The limit applies now"),
        ("1 000", "Becomes 1000.00 on"),
    ]:
        page.get_by_label("Amount").fill(amount)
        visitor.press("Set limit")
        expect(money).to_contain_text(answer)
    visitor.press("Lift limit")
    expect(page.get_by_role("row", name="Bets in 24 hours You 0.05 FUN Ends on")).to_be_visible()
    visitor.assert_accessible()

    visitor.sit(RED_DOG)
    visitor.field("Bet").click()
    visitor.press("Deal")
    expect(visitor.notice).to_contain_text("limit")
    assert visitor.rounds() == []


def test_self_exclusion_asks_first_and_then_stops_play(visitor, page):
    visitor.arrive()
    visitor.go("Limits")
    page.get_by_label("For how long").select_option("7 days")
    visitor.press("Exclude me", "Cancel")
    assert visitor.api.get("me").body["exclusion"] is None
    visitor.press("Exclude me", "Yes, exclude me")
    expect(page.get_by_text("You are excluded from play until")).to_be_visible()
    page.get_by_label("For how long").select_option("Indefinitely")
    visitor.press("Exclude me", "Yes, exclude me")
    expect(page.get_by_text("You are excluded from play indefinitely.")).to_be_visible()

    visitor.sit(RED_DOG)
    visitor.field("Bet").click()
    visitor.press("Deal")
    expect(visitor.notice).to_contain_text("You have excluded yourself from play.")


def test_the_reminder_comes_at_the_interval_that_the_player_sets(visitor, page):
    page.clock.install()
    visitor.arrive()
    visitor.go("Limits")
    page.get_by_label("Minutes between reminders").fill("10")
    visitor.press("Set reminder")
    visitor.sit(POKER)
    visitor.field("Box 1 ANTE").click()
    visitor.press("Deal", "Fold")
    page.reload()
    expect(visitor.verdict).to_have_attribute("data-verdict", "match")

    reminder = page.get_by_role("alertdialog")
    page.clock.fast_forward("08:00")
    expect(page.locator("#time-played")).to_have_text(re.compile(r"0:08:\d\d"))
    expect(reminder).to_have_count(0)
    page.clock.fast_forward("02:00")
    expect(reminder).to_contain_text("You have been here for 10 minutes.")
    expect(reminder).to_contain_text("\N{MINUS SIGN}0.10 FUN")
    visitor.press("Keep playing")
    expect(page.locator("dialog")).to_have_count(0)
    page.clock.fast_forward("10:00")
    expect(reminder).to_contain_text("20 minutes")
    visitor.press("Stop and sign out")
    expect(page.get_by_text("You have signed out.")).to_be_visible()


def test_history_shows_a_round_of_a_game_that_has_no_felt(visitor, page):
    def as_another_game(route):
        route.fulfill(json=route.fetch().json() | {"game": "casino-war"})

    round = visitor.api.finish(visitor.api.red_dog().expect(201))
    page.route(f"**/api/v1/rounds/{round['id']}", as_another_game)
    visitor.arrive()
    visitor.go("History")
    page.locator(f"a[href='#/rounds/{round['id']}']").click()
    expect(page.get_by_role("row", name="BET 1.00")).to_be_visible()
    expect(visitor.button("Download signed receipt")).to_be_visible()
