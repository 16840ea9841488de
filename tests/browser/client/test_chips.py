"""Which chips a table offers, and that each one's value fits on it."""

import pytest
from playwright.sync_api import expect

from tests.harness.callers import BACCARAT, POKER, Operator
from tests.harness.processes import Server, environment, manage

pytestmark = [pytest.mark.only_on("sqlite"), pytest.mark.slow]

BITCOIN = ["0.00000100", "0.00000250", "0.00001000", "0.00025000", "0.01000000"]
# A currency's digits, its own chips and its limits, then a table and the chips that it offers.
RACKS = {
    "JPY": (0, [], 20, 1000, POKER, "20 50 100 250 500 1000"),
    "KRW": (0, [500, 1000, 1010, 50000, 10**7], 1000, 10**6, BACCARAT, "1000 50K"),
    "IDR": (0, [2000], 1000, 10**6, POKER, "1000 2000 5000 10K 100K 1M"),
    "VND": (0, [], 10_000, 5_000_000, POKER, "10K 50K 100K 500K 1M 5M"),
    "BTC": (8, BITCOIN, "0.000001", "0.1", POKER, "1µ 2.5µ 10µ 250µ 0.01"),
}


@pytest.fixture(scope="module")
def server(copy_database):
    """One of its own, since a currency cannot be taken away again."""
    with Server(env=environment(**copy_database())) as running:
        yield running


@pytest.fixture(scope="module")
def server_operator(server):
    scopes = [f"--scope={it}" for it in ("read", "players", "money", "manage")]
    key = manage("create_operator_key", "tests", *scopes, env=server.env).stdout.strip()
    return Operator(key, server.url)


def test_each_currency_has_chips_that_suit_it(phone):
    for code, (digits, chips, minimum, maximum, table, offered) in RACKS.items():
        limits = {"white-low": {"minimum": minimum, "maximum": maximum}}
        body = {"digits": digits, "chips": chips, "limits": limits, "reason": "A test"}
        phone.operator.send("PUT", f"operator/currencies/{code}", body).expect(200)
        phone.launch(table, currency=code)
        rack = phone.page.locator(".rack .chip")
        expect(rack).to_have_text(offered.split())
        for box in (it.bounding_box() for it in rack.all()):
            assert box["width"] == pytest.approx(box["height"], abs=1), code

    phone.operator.deposit(phone.api, 1, currency="BTC").expect(201)
    phone.come_back()
    phone.press("Chip 0.00000250")
    phone.field("Box 1 ANTE").click()
    expect(phone.field("Box 1 ANTE")).to_contain_text("2.5µ")
