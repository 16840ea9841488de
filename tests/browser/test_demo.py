"""The demonstration operator, started as `make demo` starts it."""

import csv
import re
import socket
import sys
from decimal import Decimal
from pathlib import Path

import pytest
import requests
from playwright.sync_api import expect

from tests.harness.processes import ROOT, Process, environment, free_port, manage

pytestmark = [pytest.mark.only_on("sqlite"), pytest.mark.slow(on_demand=True)]
expect.set_options(timeout=20_000)

DEMO = [sys.executable, "-m", "demo"]


class Demo(Process):
    def ready(self):
        return "Ctrl-C" in self.output()


# Later tests need the tests' database, and Django cannot make it once Playwright is running.
@pytest.mark.usefixtures("django_db_setup")
def test_a_newcomer_sees_a_rollback_and_plays_a_round(browser, tmp_path):
    real_data, casino_port = tmp_path / "real", free_port()
    env = environment(CASINO_DATA_DIR=real_data, DATABASE_URL=f"sqlite:///{real_data}/db")
    command = [*DEMO, "--port", free_port(), "--casino-port", casino_port]
    with Demo(command, env=env, cwd=ROOT) as demo, browser.new_context() as context:
        (url,) = re.findall(r"http://\S+", demo.output())
        scratch = Path(re.search(r"CASINO_DATA_DIR=(.+)", demo.output())[1])
        assert (scratch / "casino.sqlite3").exists()
        page = context.new_page()
        page.goto(url)
        page.get_by_role("button", name="Play Three Card Poker").first.click()
        table, calls = page.frame_locator("iframe"), page.locator("#calls b")
        expect(table.locator("#balance")).to_have_text("100.00")
        expect(table.locator(".brand")).to_have_text("Demo operator")
        table.get_by_role("button", name="Deposit").click()
        expect(table.locator("#balance")).to_have_text("150.00")
        for said in ("paused", "resumed"):
            page.get_by_label("Pause play").click()
            expect(page.locator("#said")).to_have_text(said)

        table.locator(".field[aria-label^='Box 1 ANTE:']").click()
        with page.expect_response("**/fault"):
            page.get_by_label("The wallet").select_option("bets")
        table.get_by_role("button", name="Deal").click()
        expect(table.locator(".notice")).to_contain_text("That move was not made")
        expect(calls.filter(has_text="rollback")).to_have_count(1)

        with page.expect_response("**/fault"):
            page.get_by_label("The wallet").select_option("none")
        page.wait_for_timeout(600)  # Or the table would take this for half of a double click.
        table.get_by_role("button", name="Deal").click()
        table.get_by_role("button", name=re.compile("^Call")).click()
        expect(table.locator(".banner")).to_contain_text("Staked 0.20")
        paid = Decimal(re.search(r"(\S+) back", table.locator(".banner").inner_text())[1])
        balance = Decimal("149.80") + paid
        expect(table.locator("#balance")).to_have_text(str(balance))
        expect(page.locator("#balance")).to_have_text(f"{balance} USD")

        rows = csv.DictReader(requests.get(f"{url}transactions.csv").text.splitlines())
        assert [row["type"] for row in rows][:4] == ["bet", "rollback", "bet", "bet"]
        table.get_by_role("button", name="Menu").click()
        table.get_by_role("link", name="Statement").click()
        expect(table.get_by_role("columnheader")).to_have_text(["Entry", "Amount"])
        expect(table.get_by_role("row").last).to_contain_text("Stake, Box 1 ANTE")
        table.get_by_role("button", name="Lobby").click()
        lobby = page.get_by_role("heading", name="Choose a table")
        expect(lobby).to_be_visible()

        page.get_by_role("button", name="Give 5 free bets").click()
        expect(page.locator("#news")).to_contain_text("5 more free bets")
        page.get_by_role("button", name="Play Three Card Poker").first.click()
        table.locator("dialog").get_by_role("button", name="Play free bets").click()
        for left in range(4, -1, -1):
            for name in ("^(Deal|Again)", "^Call"):
                page.wait_for_timeout(600)
                table.get_by_role("button", name=re.compile(name, re.IGNORECASE)).click()
            expect(table.locator(".free-strip")).to_contain_text(f"{left or 'No'} free bet")
        total = calls.filter(has_text="free bets").inner_text()
        balance += Decimal(total.removeprefix("free bets "))
        expect(table.locator("#balance")).to_have_text(str(balance))
        table.get_by_role("button", name="Lobby").click()

        page.set_viewport_size({"width": 375, "height": 667})
        page.get_by_role("button", name="Try").last.click()
        expect(table.locator(".table")).to_be_visible()
        expect(page.locator("iframe")).to_be_in_viewport(ratio=0.99)
        page.get_by_label("Pause play").check()  # Its answer comes after `handle` is taken.
        expect(page.locator("#said")).to_have_text("paused")
        expect(table.get_by_text("Deposit")).to_have_count(0)
        assert requests.post(f"{url}deposit", json={"currency": "FUN"}).status_code == 400
        assert requests.get(f"{url}state").json()["balance"] == f"{balance} USD"
        page.evaluate("history.back()")
        expect(lobby).to_be_visible()
        expect(page.locator("iframe")).to_have_count(0)

    assert not scratch.exists()
    assert not real_data.exists()
    socket.create_server(("127.0.0.1", casino_port)).close()  # Its casino has stopped too.


def test_a_taken_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = manage("--port", port, program=DEMO, env=environment(), cwd=ROOT, check=False)
    assert done.returncode == 1
    assert done.stderr.startswith(f"Cannot use port {port}: Address already in use.")
