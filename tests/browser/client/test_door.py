"""The way in and out, for a player with a password."""

import pytest
from playwright.sync_api import expect

from tests.browser.client.network import Held, lose_the_answer, refuse
from tests.harness.callers import PASSWORD, POKER, Caller, Player
from tests.harness.processes import manage

pytestmark = [pytest.mark.only_on("sqlite"), pytest.mark.slow(on_demand=True)]

HTML = """<img src=x onerror="alert(1)"><script>alert('2')</script>&amp;"""
TOKENS = "**/api/v1/tokens"
RULES = "A new password needs 8 characters or more, and must not be a common one."


def enter(visitor, button, password):
    visitor.page.get_by_label("Username").fill(HTML)
    visitor.page.get_by_label("Password").fill(password)
    visitor.press(button)


def reset_code(server, player):
    """As support makes it."""
    call = f"passwords.allow_reset('{player.id}', by='system', reason='Forgot it')"
    program = f"from casino.players import passwords; print({call}.token)"
    return manage("shell", "-c", program, env=server.env).stdout.split()[-1]


def test_registering_and_signing_in_with_a_username_full_of_html(visitor, page, server):
    page.goto("/")
    expect(page.locator(f"a[href$='{POKER}']")).to_contain_text("0.10 to 5.00 FUN 0.10 to 5.00 USD")
    enter(visitor, "Register", "short")
    expect(page.locator(".problem")).to_contain_text("too short")
    visitor.assert_accessible()
    enter(visitor, "Register", PASSWORD)
    expect(page.locator("#username")).to_have_text(HTML)
    expect(page.locator("main img, main script")).to_have_count(0)
    expect(visitor.balance).to_have_text("1,000.00")

    visitor.go("Account")
    expect(page.locator("#username")).to_have_text(HTML)
    page.get_by_label("New password").fill("eight unlucky mules")
    for current, answer, words in [
        ("a wrong guess", ".problem", "That is not your current password."),
        (PASSWORD, ".done", "Your password is changed."),
    ]:
        page.get_by_label("Current password").fill(current)
        visitor.press("Change password")
        expect(page.locator(answer)).to_have_text(words)
    visitor.assert_accessible()

    token = page.evaluate("JSON.parse(sessionStorage['house:']).token")
    visitor.button("Sign out").click()
    expect(page.get_by_text("You have signed out.")).to_be_visible()
    assert Caller(token, server.url).get("me").status == 401

    page.locator(f"a[href$='{POKER}']").click()
    expect(page.get_by_text("Sign in to sit down.")).to_be_visible()
    refuse(page, TOKENS, 429, "throttled", retry_after=881)
    for words in ["Too many tries. Try again in 15 minutes.", "or the password is wrong."]:
        enter(visitor, "Sign in", PASSWORD)
        expect(page.locator(".problem")).to_contain_text(words)
    enter(visitor, "Sign in", "eight unlucky mules")
    expect(page.get_by_role("heading", level=1)).to_have_text("Three Card Poker")


def test_a_forgotten_password_is_replaced_and_signing_out_offline_is_told(visitor, page, server):
    def with_registration_off(route):
        html = route.fetch().text().replace('"registration": true', '"registration": false')
        route.fulfill(body=html, content_type="text/html")

    player = Player.register(url=server.url)
    code = reset_code(server, player)
    page.route(f"{server.url}/", with_registration_off, times=1)
    page.goto("/")
    expect(page.locator("form .buttons button")).to_have_text(["Sign in"])
    page.get_by_role("link", name="Forgot password?").click()
    password = page.get_by_label("New password")
    expect(password).to_have_accessible_description(RULES)
    expect(password).to_have_attribute("type", "password")
    visitor.press("Show")
    expect(password).to_have_attribute("type", "text")

    for typed, new, words in [
        (code[::-1], "nine new lives", "That reset code is wrong, used or expired."),
        (code, "password", "That password is too common. Choose another."),
    ]:
        page.get_by_label("Reset code").fill(typed)
        password.fill(new)
        visitor.press("Set password")
        expect(page.locator(".problem")).to_have_text(words)

    page.get_by_label("Reset code").fill(f" {code[:30]} {code[30:]}")
    password.fill("nine new lives")
    request = Held(page, TOKENS)
    visitor.button("Set password").click()
    expect(page.locator("form[aria-busy=true] .done")).to_have_text("One moment…")
    request.release()
    expect(page.locator(".farewell")).to_have_text("Your password is changed.")
    expect(page.locator("#username")).to_have_text(player.username)
    credentials = {"username": player.username, "password": "nine new lives"}
    Caller(url=server.url).post("tokens", **credentials).expect(201)

    page.context.set_offline(True)
    visitor.button("Sign out").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Signed out here only")
    expect(page.locator("main")).to_contain_text("the casino could not be told")
    expect(visitor.balance).to_have_count(0)
    assert page.evaluate("sessionStorage.length") == 0
    page.context.set_offline(False)
    page.get_by_role("link", name="Back to the tables").click()
    expect(visitor.button("Sign in")).to_be_visible()


@pytest.mark.parametrize("lost", ["**/api/v1/players", TOKENS])
def test_a_registration_whose_answer_is_lost_is_not_then_called_taken(visitor, page, server, lost):
    def register(username):
        page.get_by_label("Username").fill(username)
        page.get_by_label("Password").fill(PASSWORD)
        visitor.press("Register")

    anothers = Player.register(url=server.url).username
    page.goto("/")
    register(anothers)
    expect(page.locator(".problem")).to_have_text("That username is taken.")
    page.route(lost, lose_the_answer, times=1)
    register(f"{anothers}2")
    expect(page.locator(".problem")).to_have_text("The casino cannot be reached.")
    page.reload()
    register(f"{anothers}2")
    expect(page.locator("#username")).to_have_text(f"{anothers}2")


def test_a_new_password_whose_answer_is_lost_is_not_then_called_wrong(visitor, page, server):
    player = Player.register(url=server.url)
    page.goto("/#/forgot")
    page.get_by_label("Reset code").fill(reset_code(server, player))
    page.get_by_label("New password").fill("nine new lives")
    page.route(TOKENS, lose_the_answer, times=1)
    for words in ("may be the old one or the new", "Sign in with the password that you chose"):
        visitor.press("Set password")
        expect(page.locator(".problem")).to_contain_text(words)
    page.get_by_role("link", name="Back to signing in").click()
    page.get_by_label("Username").fill(player.username)
    page.get_by_label("Password").fill("nine new lives")
    visitor.press("Sign in")

    visitor.go("Account")
    page.get_by_label("Current password").fill("nine new lives")
    page.get_by_label("New password").fill("ten more to come")
    page.route("**/me/password", lose_the_answer, times=1)
    for words in ("may be the old one or the new", "Your password is changed."):
        visitor.press("Change password")
        expect(page.locator("form")).to_contain_text(words)
    credentials = {"username": player.username, "password": "ten more to come"}
    Caller(url=server.url).post("tokens", **credentials).expect(201)
