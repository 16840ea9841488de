"""Which language the page speaks, and how it writes and reads amounts, times and refusals."""

import re

import pytest
from playwright.sync_api import expect

from casino.api import codes
from tests.browser.client.visitor import Visitor, script

pytestmark = [pytest.mark.only_on("sqlite"), pytest.mark.slow(on_demand=True)]

# A locale, what is typed, and what that is read as.
TYPED = [
    ("en", " 12 ", "12"),
    ("en", ".5", "0.5"),
    ("en", "1,50", "1.50"),
    ("en", "1,000", "1000"),
    ("en", "1,000.00", "1000.00"),
    ("en", "1.000,50", "1000.50"),
    ("en", "1 000", "1000"),
    ("en", "0,001", "0.001"),
    ("en-IN", "1,00,000", "100000"),
    ("de", "1,50", "1.50"),
    ("de", "1.50", "1.50"),
    ("de", "1.000", "1000"),
    ("de", "1,000", "1.000"),
    ("de", "1.000,50", "1000.50"),
    ("de", "1,000.00", "1000.00"),
    ("de-CH", "1\N{RIGHT SINGLE QUOTATION MARK}000.50", "1000.50"),
    ("de-CH", "1,000", None),
    ("es", "1.000", "1000"),
    ("es-MX", "1,000", "1000"),
    ("fr", "1\N{NARROW NO-BREAK SPACE}000,50", "1000.50"),
    ("fr", "1.000", None),
    ("ja", "１，０００．５", "1000.5"),  # noqa: RUF001
    *(("en", it, None) for it in ["", ".", "-5", "1e3", "1 50", "1.2.3", "1,2,3", "$5", "10²"]),
]

# A locale, a refusal, and its words.
REFUSALS = [
    ("en", {"code": "throttled", "retryAfter": 881}, "Too many tries. Try again in 15 minutes."),
    ("en", {"code": "throttled", "retryAfter": 40}, "Too many tries. Try again in 40 seconds."),
    ("es", {"code": "throttled", "retryAfter": 7000}, "Vuelve a probar dentro de 2 horas."),
    ("de", {"code": "insufficient_funds", "meta": {"shortfall": "1234.50"}}, "1.234,50 EUR."),
    ("en", {"code": "insufficient_funds"}, "Your balance is too low for this."),
    (
        "en",
        {"code": "wallet_unavailable", "status": 503, "meta": {"owed": "1200.00"}},
        "No new deal until your payout of 1,200.00 EUR has reached your wallet. It is not lost.",
    ),
    ("en", {"code": "max_value", "attr": "amount", "status": 400}, "That amount is too large."),
    ("en", {"code": "authentication_failed", "status": 401}, "You were signed out."),
    ("en", {"code": "not_yet_invented", "status": 409}, "Please try again."),
]


def test_the_launch_chooses_the_language_and_else_the_browser(open_page, server, server_operator):
    with open_page(locale="es-MX", timezone_id="Asia/Tokyo") as page:
        visitor = Visitor(page, server, server_operator)
        heading = page.get_by_role("heading", level=1)
        page.goto("/")
        expect(heading).to_have_text("Toma asiento")

        # There is no French catalogue, but amounts can still be French.
        page.goto(visitor.launch_url(locale="fr"))
        expect(heading).to_have_text("Elige una mesa")
        expect(visitor.balance).to_have_text("1\N{NARROW NO-BREAK SPACE}000,00")

        visitor.api.post("me/exclusions", until="2033-03-04T20:05:00Z").expect(201)
        page.goto(visitor.launch_url(locale="de-DE"))
        expect(heading).to_have_text("Wählen Sie einen Tisch")
        expect(page.locator("html")).to_have_attribute("lang", "de")
        expect(visitor.balance).to_have_text("1.000,00")
        expect(page.get_by_text("Sie sind bis 05.03.2033, 05:05 vom Spiel")).to_be_visible()

        visitor.go("Limits")
        page.get_by_label("Betrag").fill("1.000,50")
        page.get_by_label("Währung").select_option("FUN")
        visitor.press("Limit festlegen")
        expect(page.get_by_role("cell", name="1.000,50 FUN")).to_be_visible()
        assert visitor.api.everything("me/limits")[0]["amount"] == "1000.50"


def test_the_player_chooses_a_language_and_default_table_names_follow(visitor, page):
    heading = page.get_by_role("heading", level=1)
    names = page.locator(".tables b")
    page.goto("/")
    page.get_by_label("Language").select_option("español")
    expect(heading).to_have_text("Toma asiento")
    expect(page.get_by_label("Idioma")).to_be_focused()
    page.reload()
    expect(names.first).to_have_text("Blanca Baja")

    visitor.api.finish(visitor.api.red_dog().expect(201))
    page.goto(visitor.launch_url(locale="de"))
    expect(names).to_contain_text(["Weiß Niedrig", "Weiß Hoch", "VIP Mittel"])
    visitor.go("Verlauf")
    expect(page.get_by_role("link", name="Red Dog Weiß Niedrig")).to_be_visible()
    page.get_by_role("link", name="Tische").click()
    page.get_by_label("Sprache").select_option("English")
    expect(heading).to_have_text("Choose a table")
    expect(page.get_by_role("link", name="History")).to_be_visible()
    page.goto(visitor.launch_url(locale="de", table="red-dog-white-low"))
    expect(visitor.placard).to_contain_text("White Low")


def test_amounts_are_read_and_refusals_worded_as_the_locale_does(page):
    def call(file, name, cases):
        return page.evaluate(script("in-locale"), [file, name, cases])

    def in_words(cases):
        plain = {"meta": {}, "retryAfter": 2, "detail": "Words for a programmer."}
        return call("refusals", "inWords", [[at, plain | it, "EUR"] for at, it, *_ in cases])

    page.goto("/")
    read = call("money", "typedAmount", [[locale, typed] for locale, typed, _ in TYPED])
    assert [(*case[:2], it) for case, it in zip(TYPED, read, strict=True)] == TYPED

    for said, (*_, words) in zip(in_words(REFUSALS), REFUSALS, strict=True):
        assert said.endswith(words)
    every = [
        (locale, {"code": code, "status": status})
        for locale in ("en", "de", "es")
        for status, group in codes.BY_STATUS.items()
        for code in group
    ]
    assert [it for it in in_words(every) if re.search(r"programmer|undefined|[{_]", it)] == []
