"""What the page makes of an operator's own wallet that is slow, away, or says no."""

from decimal import Decimal
from threading import Event
from uuid import uuid4

import pytest
from beexar import Money
from playwright.sync_api import expect

from tests.browser.client.network import posts
from tests.browser.client.visitor import HURRIED
from tests.harness.callers import POKER, RED_DOG
from tests.harness.processes import manage, wait_for
from tests.harness.wallet import Call, Wallet
from tests.seamless.conftest import lose_request, only, refuse

pytestmark = [pytest.mark.only_on("sqlite"), pytest.mark.slow(on_demand=True)]


@pytest.fixture(scope="module")
def connected(server):
    with Wallet(f"wallet-{uuid4().hex[:8]}") as wallet:
        made = manage("create_operator", wallet.slug, "--wallet-url", wallet.url, env=server.env)
        wallet.secret = made.stdout.strip()
        yield wallet


@pytest.fixture
def wallet(connected, visitor, server):
    """It holds 100.00 USD of the visitor's."""
    connected.answer = Call.take
    visitor.api = connected.launch(url=server.url)
    visitor.page.clock.install()
    return connected


def launch(visitor, wallet, table):
    account = {"id": visitor.api.account, "currency": "USD"}
    request = {"game": table, "account": account, "session_id": str(uuid4())}
    visitor.page.goto(wallet.client(visitor.server.url).launch_real(request))
    expect(visitor.page.locator(".table")).to_be_visible()


def test_an_idle_page_leaves_the_wallet_alone_until_the_player_comes_back(visitor, page, wallet):
    launch(visitor, wallet, RED_DOG)
    expect(visitor.balance).to_have_text("100.00")
    wallet.books.balances[visitor.api.account] = Decimal(150)
    polls = []
    page.on("requestfinished", lambda request: "me/totals" in request.url and polls.append(request))
    visitor.poll_until(lambda: len(polls) >= 3)
    expect(visitor.balance).to_have_text("100.00")
    visitor.come_back()
    expect(visitor.balance).to_have_text("150.00")


def test_a_wallet_that_is_away_at_first_bars_nothing_else_and_is_asked_again(visitor, page, wallet):
    wallet.answer = lose_request
    launch(visitor, wallet, RED_DOG)
    expect(visitor.notice).to_have_text("Your wallet cannot be reached just now. We keep trying.")
    expect(visitor.balance).to_have_text("\N{EN DASH}")
    visitor.go("Limits")
    visitor.sit(RED_DOG)
    wallet.answer = Call.take
    visitor.poll_until(lambda: visitor.balance.text_content() == "100.00")
    expect(visitor.notice).to_be_empty()


def test_a_slow_stake_is_waited_for_and_a_refused_one_is_not_sent_again(visitor, page, wallet):
    launch(visitor, wallet, POKER)
    visitor.field("Box 1 ANTE").click()
    sent, answered = posts(page), Event()
    wallet.answer = only("bet", lambda call: answered.wait(20) and call.take())
    visitor.button("Deal").click()
    page.clock.fast_forward(2000)
    expect(visitor.banner).to_have_text("Waiting for your wallet…")
    answered.set()
    expect(visitor.banner).to_have_text("Box 1: call or fold?")

    wallet.answer = only("bet", refuse("105", Money.parse("99.90")))
    visitor.press("Call")
    expect(visitor.notice).to_contain_text("over a limit on your account")
    visitor.expect_field("Box 1 PLAY", "empty")
    wallet.answer = Call.take
    visitor.press("Call")
    expect(visitor.banner).to_contain_text("Staked 0.20")
    expect(visitor.balance).to_have_text(wallet.balance_of(visitor.api))
    assert len(sent) == 3


def test_a_stake_that_comes_back_late_is_shown_and_so_is_the_wallets_return(visitor, page, wallet):
    def take_the_bet_and_fall_silent(call):
        if call.kind == "bet":
            call.take()
        return call.take() if call.kind == "balance" else lose_request(call)

    launch(visitor, wallet, RED_DOG)
    visitor.field("Bet").click()
    wallet.answer = take_the_bet_and_fall_silent
    scenes = visitor.record()
    visitor.press("Deal")
    visitor.poll_until(lambda: visitor.balance.text_content() == "99.90")
    wallet.answer = Call.take
    visitor.poll_until(lambda: visitor.balance.text_content() == "100.00")
    expect(visitor.notice).to_contain_text("Your wallet is back")
    said = next(scene["notice"] for scene in scenes() if scene["notice"])
    assert "That move was not made, and any stake is given back." in said
    assert visitor.rounds() == []


def test_an_owed_win_is_named_until_it_arrives(visitor, page, wallet):
    launch(visitor, wallet, RED_DOG)
    visitor.field("Bet").click()

    # This one arrives while the cards are being dealt, so the page never sees it owed.
    visitor.want_ranks("555")
    wallet.answer = only("win", lose_request, times=1)
    visitor.set_pace(0)
    visitor.button("Deal").click()
    expect(visitor.banner).to_have_text("No more bets")
    wait_for(lambda: wallet.balance_of(visitor.api) == "101.10", "the win")
    visitor.set_pace(HURRIED)
    expect(visitor.net).to_have_text("+1.10 USD")
    visitor.poll_until(lambda: visitor.balance.text_content() == "101.10")
    expect(visitor.notice).to_be_empty()

    visitor.want_ranks("555")
    wallet.answer = only("win", lose_request)
    visitor.press("Deal again")
    expect(visitor.notice).to_contain_text("Your payout of 1.20 USD is on its way")
    expect(visitor.balance).to_have_text("101.00")
    visitor.press("Deal again")
    expect(visitor.notice).to_contain_text("No new deal until your payout of 1.20 USD")
    wallet.answer = Call.take
    visitor.poll_until(lambda: visitor.balance.text_content() == "102.20")
    expect(visitor.notice).to_contain_text("Your wallet is back")
