from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.harness.callers import PASSWORD
from tests.harness.processes import manage

pytestmark = [pytest.mark.only_on("sqlite"), pytest.mark.slow(on_demand=True)]
LOGO = Path(__file__).parents[1] / "integrations/logos/logo.png"


def test_a_day_in_the_back_office(server, server_operator, page, tmp_path):
    def press(name, role="button"):
        page.get_by_role(role, name=name, exact=True).first.click()

    def look(name, text):
        expect(page.get_by_text(text).first).to_be_visible()
        page.screenshot(path=tmp_path / f"{name}.png", full_page=True)

    def search(text):
        page.goto("/admin/")
        page.get_by_role("textbox", name="Search").fill(text)
        page.keyboard.press("Enter")

    env = server.env | {"DJANGO_SUPERUSER_PASSWORD": PASSWORD}
    manage("createsuperuser", "--noinput", "--username=root", "--email=a@example.com", env=env)
    player = server_operator.new_player("ada")

    page.goto("/admin/")
    page.get_by_label("Username").fill("root")
    page.locator("[name=password]").fill(PASSWORD)
    look("sign-in", "authenticator app")
    press("Sign in")
    expect(page.get_by_text("Owed to players")).to_be_visible()

    search("ADA")
    press("Deposit", "link")
    page.get_by_label("Currency").select_option("USD")
    page.get_by_label("Amount").fill("1,000")
    page.get_by_label("Reason").fill("Bank transfer")
    press("Deposit")
    look("deposit", "could mean 1000 or 1")
    page.get_by_label("Amount").fill("1,000.00")
    press("Deposit")
    look("confirm", "Deposit of 1000.00 USD for ada")
    assert player.balance("USD") == "0.00"
    page.get_by_role("button", name="Confirm").dblclick()
    expect(page.get_by_text("USD statement")).to_be_visible()
    assert player.balance("USD") == "1000.00"

    bets = ("ante", 5), ("pairplus", 1), ("ante", 2, 3)
    round = player.finish(player.deal(*bets, currency="USD").expect(201))
    search(round["id"])
    expect(page.locator(".card")).to_have_count(9)
    # The log's panel gains a check of its own whenever the sealing job comes by.
    fairness = page.locator(".panel", has=page.get_by_role("heading", name="Fairness"))
    expect(fairness.get_by_text("Passed")).to_have_count(4)
    press("Void", "link")
    page.get_by_label("Reason").fill("Complaint upheld")
    press("Void")
    press("Confirm")
    look("round", "Voided by staff:root")
    assert player.balance("USD") == "1000.00"
    player.finish(player.deal(*bets, currency="USD").expect(201))
    press("ada", "link")
    look("player", "Complaint upheld")

    page.goto("/admin/wallets/entry/")
    look("ledger", "Page 1")
    page.goto("/admin/")
    look("dashboard", "Gross gaming revenue")
    page.goto("/admin/reports/")
    page.get_by_label("Start", exact=True).fill("2020-01-01")
    press("Show")
    look("report", round["table"])
    with page.expect_download() as download:
        press("Download CSV")
    assert round["table"] in download.value.path().read_text("utf-8-sig")
    assert download.value.suggested_filename.startswith("games_2020-01-01_to_")

    long = server_operator.new_player("w" * 150)
    server_operator.deposit(long, 77, reference="r" * 128).expect(201)
    for address in (
        "wallets/entry/",
        "reports/cashier/?from=",
        f"players/player/{long.id}/change/",
    ):
        page.goto(f"/admin/{address}")
        amount = page.locator("td", has_text="77.00").first.bounding_box()
        assert amount["x"] + amount["width"] <= page.viewport_size["width"], address


def test_the_rule_set_popup_closes_and_chooses_the_new_rules(server, page):
    env = server.env | {"DJANGO_SUPERUSER_PASSWORD": PASSWORD}
    manage("createsuperuser", "--noinput", "--username=pat", "--email=a@example.com", env=env)
    page.goto("/admin/games/table/add/")
    page.get_by_label("Username").fill("pat")
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url("/admin/games/table/add/")  # The link opens a popup once scripts have loaded.
    with page.expect_popup() as opened:
        page.locator("#add_id_rule_set").dispatch_event("click")
    popup = opened.value
    popup.get_by_role("link", name="The default rules of Red Dog").click()
    popup.get_by_label("Name").fill("From the popup")
    popup.get_by_label("Reason").fill("A new table")
    popup.get_by_role("button", name="Preview the odds").click()
    with popup.expect_event("close"):
        popup.get_by_role("button", name="Save").dispatch_event("click")
    expect(page.locator("#id_rule_set option:checked")).to_have_text("From the popup")


def test_an_operator_is_set_up_past_a_mistake_a_double_click_and_a_reload(server, page):
    def save():
        page.get_by_role("button", name="Save", exact=True).click()

    env = server.env | {"DJANGO_SUPERUSER_PASSWORD": PASSWORD}
    manage("createsuperuser", "--noinput", "--username=sam", "--email=a@example.com", env=env)
    page.goto("/admin/players/operator/add/")
    page.get_by_label("Username").fill("sam")
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    for name in ("slug", "name", "colour", "reason"):
        page.locator(f"[name={name}]").fill("zenith")
    page.locator("[name=logo]").set_input_files(LOGO)
    save()
    expect(page.get_by_text("The file that you chose is kept")).to_be_visible()
    page.locator("[name=colour]").fill("0a7")
    save()
    expect(page.get_by_text("was added successfully")).to_be_visible()
    assert page.request.get("/play/zenith/logo").body() == LOGO.read_bytes()

    page.goto("/admin/players/operatorkey/add/")
    page.get_by_label("Name").fill("Zenith's server")
    page.locator("[name=operator]:visible").last.select_option("zenith")
    page.get_by_label("Reason").fill("Going live")
    page.get_by_role("button", name="Make").dblclick(delay=5)
    expect(page.locator(".secret")).to_contain_text("op_")
    page.reload()
    expect(page.get_by_text("had been sent already")).to_be_visible()
    expect(page.get_by_role("link", name="Zenith's server")).to_have_count(1)


def test_a_large_file_is_uploaded_in_parts_and_compared(server, open_page, tmp_path):
    settings = {"CASINO_OUTBOUND_NETWORKS": "127.0.0.0/8", "DJANGO_SUPERUSER_PASSWORD": PASSWORD}
    env, file = server.env | settings, tmp_path / "theirs.csv"
    manage("createsuperuser", "--noinput", "--username=fin", "--email=a@example.com", env=env)
    manage("create_operator", "acme", "--wallet-url", "http://127.0.0.1:1/", env=env)
    with open_page() as page:

        def upload(text):
            file.write_text(text)
            page.set_input_files("[name=file]", file)
            page.get_by_role("button", name="Upload", exact=True).click()

        page.goto("/admin/seamless/reconciliation/add/")
        page.get_by_label("Username").fill("fin")
        page.locator("[name=password]").fill(PASSWORD)
        page.keyboard.press("Enter")
        upload("")
        expect(page.get_by_role("alert")).to_contain_text("empty")
        upload("Txn,type,amount,memo\n" + "".join(f"t{n},bet,1,{'x' * 999}\n" for n in range(5000)))
        page.get_by_label("Our id for the transaction").select_option("Txn")
        page.get_by_role("button", name="Compare").click()
        expect(page.get_by_text("Differences: 5,000 extra")).to_be_visible(timeout=60_000)
