"""A launch, inside an operator's own site."""

from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.harness.callers import POKER, Operator
from tests.harness.processes import manage

pytestmark = pytest.mark.only_on("sqlite")


@contextmanager
def site(folder):
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as running:
        Thread(target=running.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{running.server_port}"
        running.shutdown()


@pytest.fixture
def tab(browser):
    with browser.new_context() as context:
        yield context.new_page()


def test_a_launch_opens_at_its_table_in_its_operators_frame_alone(server, visitor, tab, tmp_path):
    with site(tmp_path) as own, site(tmp_path) as stranger:
        manage("create_operator", "acme", "--frame-origin", own, env=server.env)
        key = manage("create_operator_key", "site", "--operator", "acme", env=server.env).stdout
        acme = Operator(key.strip(), server.url)
        player = acme.new_player()
        acme.deposit(player, 50).expect(201)
        player.post("wallets/FUN/refills").expect(201)
        asked = {"table": POKER, "currency": "FUN", "return_url": f"{own}/lobby.html"}
        url = acme.post(f"operator/players/{player.id}/tokens", **asked).body["launch_url"]
        (tmp_path / "game.html").write_text(f'<iframe width="1200" height="700" src="{url}">')
        (tmp_path / "lobby.html").write_text("<h1>Acme</h1>")

        with tab.expect_console_message(lambda message: "frame-ancestors" in message.text):
            tab.goto(f"{stranger}/game.html")

        tab.goto(f"{own}/game.html")
        frame = tab.frame_locator("iframe")
        expect(frame.get_by_role("heading", level=1)).to_have_text("Three Card Poker")
        expect(frame.locator("#balance")).to_have_text("1000.00")
        expect(frame.get_by_role("link", name="Deposit")).to_have_count(0)
        frame.get_by_role("link", name="Lobby").click()
        expect(tab.get_by_role("heading")).to_have_text("Acme")

    # A player of the house must not be signed in on a page that Acme may frame.
    tab.goto(visitor.launch_url())
    expect(tab.locator("#username")).to_have_text(visitor.api.username)
    tab.goto(f"{server.url}/play/acme")
    expect(tab.get_by_text("Open the tables from your casino's own site.")).to_be_visible()
    expect(tab.get_by_label("Password")).to_have_count(0)
