"""An operator's link, which signs a player in."""

import pytest
from playwright.sync_api import expect

from tests.browser.client.network import Held, refuse
from tests.browser.client.visitor import script

pytestmark = [pytest.mark.only_on("sqlite"), pytest.mark.slow]

TOKEN = "JSON.parse(sessionStorage['house:']).token"


def test_a_launch_url_works_once_and_leaves_no_trace(visitor, page, server):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    refuse(page, "**/api/v1/tokens", 503, "server_busy", retry_after=0)
    url = visitor.launch_url()
    page.goto(url)
    expect(page.locator("#username")).to_have_text(visitor.api.username)
    assert asked.count(f"{server.url}/api/v1/tokens") == 2
    visited = visitor.devtools.send("Page.getNavigationHistory")["entries"]
    assert [entry["url"] for entry in visited] == ["about:blank", f"{server.url}/"]
    token = page.evaluate(TOKEN)
    for secret in (url.partition("=")[2], token):
        assert secret not in " ".join(asked) + server.output()

    # This player has no password to change.
    expect(page.get_by_role("link", name="Account")).to_have_count(0)
    page.goto("/#/account")
    expect(page.get_by_role("heading", level=1)).to_have_text("Account")
    expect(page.locator("input")).to_have_count(0)

    page.goto(url)
    expect(page.get_by_role("heading", level=1)).to_have_text("Choose a table")
    expect(page.locator(".farewell")).to_have_count(0)
    assert page.evaluate(TOKEN) == token

    # With the reload held back, the page must survive having forgotten its player.
    page.evaluate("() => { navigation.onnavigate = event => event.destination.sameDocument }")
    page.evaluate("Object.defineProperty(document, 'hidden', { value: true }).title")
    visitor.operator.send("DELETE", f"operator/players/{visitor.api.id}/tokens").expect(204)
    page.get_by_role("link", name="History").click()
    expect(page.locator("main")).to_contain_text("You were signed out.")
    page.evaluate("() => { navigation.onnavigate = null; setTimeout(() => location.reload()) }")
    expect(page.locator(".farewell")).to_contain_text("Any open round is kept for you.")
    expect(page.locator("input, button")).to_have_count(0)


def test_a_used_link_ends_the_last_players_visit_and_speaks_its_own_language(visitor, page):
    visitor.arrive()
    visitor.go("History")
    next_person = visitor.operator.new_player()
    launch = visitor.operator.post(f"operator/players/{next_person.id}/tokens", locale="de")
    spent = launch.expect(201)["launch_url"]
    next_person.post("tokens", launch_code=spent.rpartition("=")[2]).expect(201)
    request = Held(page, "**/api/v1/tokens")
    page.goto(spent, wait_until="commit")
    expect(page.locator(".loading")).to_have_text("Einen Moment …")
    request.release()
    expect(page.locator(".farewell")).to_contain_text("Dieser Link ist abgelaufen")
    expect(visitor.balance).to_have_count(0)
    page.go_back()
    expect(page.get_by_role("heading", level=1)).to_have_text("Take a seat")
    assert page.evaluate("sessionStorage.length") == 0


def test_a_page_that_back_brings_to_life_does_not_bring_back_an_ended_visit(visitor, page):
    """Playwright turns the browser's cache of pages off, so this sends that cache's event."""
    come_back = "dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))"
    visitor.arrive()
    page.evaluate(come_back)
    visitor.go("History")
    page.evaluate(f"sessionStorage.clear(), setTimeout(() => {come_back})")
    expect(page.get_by_role("heading", level=1)).to_have_text("Take a seat")


def test_with_storage_blocked_back_brings_back_no_visit(visitor, page):
    page.add_init_script(script("no-crypto-or-storage"))
    visitor.arrive()
    come_back = "dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))"
    page.evaluate(f"setTimeout(() => {come_back})")
    expect(page.get_by_role("heading", level=1)).to_have_text("Take a seat")


def test_a_reload_after_signing_out_keeps_the_language_and_the_way_back(visitor, page):
    page.goto(visitor.launch_url(locale="de", return_url="https://acme.example/lobby"))
    visitor.button("Abmelden").click()
    expect(page.locator(".farewell")).to_have_text("Sie haben sich abgemeldet.")
    for _ in range(2):
        page.reload()
        back = page.get_by_role("link", name="Zurück zu Casino")
        expect(back).to_have_attribute("href", "https://acme.example/lobby")


def test_a_launch_opens_in_a_wallet_that_can_play_and_lists_those_that_tables_take(visitor, page):
    def with_gold(route):
        """No table takes gold."""
        answer = route.fetch().json()
        gold = {"currency": "XAU", "play_money": False, "balance": "9.00"}
        answer["results"].insert(0, answer["results"][0] | gold)
        route.fulfill(json=answer)

    page.route("**/me/totals", with_gold)
    wallet = page.get_by_label("Wallet")
    visitor.operator.deposit(visitor.api, "0.09").expect(201)
    visitor.arrive()
    expect(wallet.locator("option")).to_have_text(["FUN · Play money", "USD · Real money"])
    expect(wallet).to_have_value("FUN")

    visitor.operator.deposit(visitor.api, "0.01").expect(201)
    page.goto(visitor.launch_url())
    expect(page.get_by_text("You are playing for real money, in USD.")).to_be_visible()
    expect(visitor.balance).to_have_text("0.10")
    page.unroute_all(behavior="ignoreErrors")
