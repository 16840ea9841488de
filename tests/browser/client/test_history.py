"""History, a round's receipt, and the statement."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.browser.client.network import refuse
from tests.browser.client.visitor import Visitor
from tests.harness.callers import POKER, RED_DOG
from tests.harness.processes import manage

pytestmark = [pytest.mark.only_on("sqlite"), pytest.mark.slow(on_demand=True)]


def test_history_leads_to_a_receipt_that_verifies(phone, server, tmp_path):
    page = phone.page
    phone.sit(POKER)
    cards = phone.want_hands("nothing", None)
    phone.field("Box 2 ANTE").tap()
    phone.press("Deal", "Fold")
    phone.go("History")
    expect(page.locator("tbody td")).to_contain_text(["White Low", "0.10", "0.00", "0.10 FUN"])
    phone.assert_accessible()
    page.get_by_role("link", name="Three Card Poker White Low").tap()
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
    expect(page.locator("main p")).to_contain_text("There is nothing at this address.")


def test_history_keeps_its_filter_and_its_place(visitor, page):
    def as_another_game(route):
        route.fulfill(json=route.fetch().json() | {"game": "casino-war"})

    oldest, *_ = (visitor.api.finish(visitor.api.red_dog().expect(201)) for _ in range(26))
    visitor.api.deal(("ante", 1, 1)).expect(201)
    visitor.arrive()
    visitor.go("History")
    rows = page.locator("tbody tr")
    page.get_by_label("Status").select_option("Open")
    expect(rows).to_contain_text(["Three Card Poker"])
    expect(rows).to_have_count(1)
    page.get_by_label("Table").select_option(RED_DOG)
    expect(page.get_by_text("No round fits this filter.")).to_be_visible()
    refuse(page, "**/api/v1/rounds?*", 500, "error", retry_after=0)
    page.get_by_label("Currency").select_option("FUN")
    expect(page.locator(".problem")).to_contain_text("Something went wrong at the casino.")
    page.get_by_label("Status").select_option("All")
    expect(rows).to_have_count(25)
    visitor.press("Show older")
    expect(rows).to_have_count(26)
    expect(visitor.button("Show older")).to_be_hidden()

    # A game that has no felt still has its bets and its receipt.
    page.route(f"**/api/v1/rounds/{oldest['id']}", as_another_game)
    link = rows.last.get_by_role("link")
    link.click()
    expect(page.get_by_role("row", name="BET 1.00")).to_be_visible()
    expect(visitor.button("Download signed receipt")).to_be_visible()

    page.go_back()
    expect(rows).to_have_count(26)
    expect(link).to_be_focused()
    expect(link).to_be_in_viewport()
    expect(page.get_by_label("Table")).to_have_value(RED_DOG)


def test_history_is_narrowed_to_the_players_own_days(open_page, server, server_operator):
    # At any hour, the date in one of these is not that of UTC.
    for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago"):
        with open_page(timezone_id=zone) as page:
            visitor = Visitor(page, server, server_operator)
            dealt = datetime.fromisoformat(visitor.api.red_dog().expect(201)["created_at"])
            day = dealt.astimezone(ZoneInfo(zone)).date()
            visitor.arrive()
            visitor.go("History")
            for first, last, count in [(0, 0, 1), (1, 2, 0), (1, -1, 1), (-2, -1, 0)]:
                for label, days in [("From", first), ("To", last)]:
                    page.get_by_label(label, exact=True).fill(str(day + timedelta(days)))
                visitor.wait()
                expect(page.locator("tbody tr")).to_have_count(count)
            page.reload()
            expect(page.get_by_text("No round fits this filter.")).to_be_visible()
            expect(page.get_by_label("To", exact=True)).to_have_value(str(day - timedelta(1)))


def test_a_rounds_page_follows_a_time_out_and_a_void(visitor, page):
    round = visitor.api.deal(("ante", 1, 1)).expect(201)
    visitor.arrive()
    page.goto(f"/#/rounds/{round['id']}")
    expect(page.get_by_role("row", name="Box 1 ANTE 1.00 Open")).to_be_visible()
    for change, words in [(visitor.time_out, "Time ran out"), (visitor.void, "voided this round")]:
        change(round)
        visitor.come_back()
        expect(page.locator("main")).to_contain_text(words)
        expect(page.get_by_role("link", name="Finish your round")).to_have_count(0)


def test_the_statement_names_table_and_box_and_follows_the_server(visitor, page):
    visitor.api.finish(visitor.api.deal(("ante", 5, 4)).expect(201), "fold")
    page.clock.install()
    visitor.arrive()
    visitor.go("Statement")
    newest = page.locator("tbody tr").first.locator("td")
    expect(newest).to_contain_text(["Stake, Box 4 ANTE", "\N{MINUS SIGN}5.00", "995.00"])
    expect(newest.first).to_contain_text("Three Card Poker White Low")
    visitor.assert_accessible()

    visitor.api.deal(("ante", 2, 3)).expect(201)
    page.clock.fast_forward("00:05")
    expect(newest).to_contain_text(["Stake, Box 3 ANTE", "\N{MINUS SIGN}2.00", "993.00"])
    expect(page.locator(".facts dd")).to_have_text(["FUN · Play money", "993.00", "2.00"])

    page.get_by_role("link", name="Tables").click()
    expect(page.locator(f"a[href$='{POKER}']")).to_contain_text("Finish your round")
    visitor.press("Refill play money")
    expect(page.locator(".done")).to_have_text("Added 5.00 FUN.")
    expect(visitor.balance).to_have_text("998.00")

    visitor.go("Statement")
    page.get_by_label("Wallet").select_option("USD")
    expect(page.get_by_text("Nothing has moved in this wallet yet.")).to_be_visible()
