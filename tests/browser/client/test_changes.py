"""Staff change a table, or take it away, while a player is seated."""

from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.browser.client.network import TOTALS, posts
from tests.browser.client.visitor import Visitor
from tests.harness.callers import POKER, Operator
from tests.harness.processes import manage

pytestmark = [pytest.mark.only_on("sqlite"), pytest.mark.slow(on_demand=True)]

CUT_THE_PAY_TABLE = f"""
from games.models import RuleSet, Table
table = Table.objects.get(slug="{POKER}")
rules = table.rule_set.rules
rules["pairplus_pays"]["straight_flush"] = 25
table.rule_set = RuleSet.objects.create(name="Cut", game=table.rule_set.game, rules=rules)
table.save()
"""


@pytest.fixture
def cut_the_pay_table(visitor):
    (before,) = visitor.sql("SELECT rule_set_id FROM games_table WHERE slug = ?", POKER)
    yield lambda: visitor.run(CUT_THE_PAY_TABLE)
    visitor.sql("UPDATE games_table SET rule_set_id = ? WHERE slug = ?", before, POKER)


def expect_top_prize(page, odds):
    expect(page.locator(".left .pays td").first).to_have_text(odds)
    expect(page.locator(".panels .rules td").nth(1)).to_have_text(odds)


def test_a_deal_under_rules_that_have_changed_shows_them_and_needs_a_new_press(
    visitor, page, cut_the_pay_table
):
    page.set_viewport_size({"width": 320, "height": 568})
    visitor.launch(POKER)
    page.route(TOTALS, lambda route: route.abort())  # So that no poll brings the news.
    visitor.field("Box 1 PAIRPLUS").click()
    cut_the_pay_table()
    expect_top_prize(page, "40:1")
    visitor.press("Deal")
    told = page.get_by_role("alertdialog", name="This table's rules have changed.")
    expect(told).to_contain_text("A bet is 0.10 to 5.00 FUN.")
    expect(told.get_by_role("heading")).to_be_in_viewport()
    expect(visitor.button("Back to the table")).to_be_in_viewport(ratio=1)
    expect(told.get_by_role("cell", name="25:1")).to_be_visible()
    assert told.evaluate("it => it.scrollWidth <= it.clientWidth")
    visitor.press("Back to the table")
    expect_top_prize(page, "25:1")
    visitor.expect_field("Box 1 PAIRPLUS", "0.10")
    assert visitor.rounds() == []
    visitor.press("Deal")
    assert [round["staked"] for round in visitor.rounds()] == ["0.10"]


def test_a_round_keeps_its_own_rules_and_deal_again_first_shows_the_new(
    visitor, page, cut_the_pay_table
):
    visitor.api.deal(("ante", 1)).expect(201)
    cut_the_pay_table()
    visitor.launch(POKER)
    expect_top_prize(page, "40:1")
    visitor.press("Fold")
    expect_top_prize(page, "40:1")
    sent = posts(page)
    visitor.press("Deal again")
    expect(page.get_by_role("alertdialog")).to_contain_text("25:1")
    expect_top_prize(page, "25:1")
    assert sent == []


def test_new_limits_are_shown_with_the_refusal(visitor, page, request):
    change = "UPDATE games_tierlimit SET minimum = ? WHERE minimum = ?"
    visitor.launch("red-dog-white-high")
    page.route(TOTALS, lambda route: route.abort())
    visitor.field("Bet").click()
    visitor.sql(change, 60, 50)
    request.addfinalizer(lambda: visitor.sql(change, 50, 60))
    visitor.press("Deal", "Back to the table")
    expect(visitor.notice).to_contain_text("minimum is now 0.60 FUN")
    expect(visitor.placard).to_contain_text("0.60\N{EN DASH}20 FUN")
    expect(page.locator(".rack button").first).to_have_text("0.60")


@pytest.mark.parametrize(
    ("taken", "words"),
    [("tables=['red-dog-white-low']", "table is closed"), ("currencies=['FUN']", "not taken here")],
)
def test_a_round_is_finished_though_its_table_or_currency_is_gone(page, server, taken, words):
    slug = f"brand-{uuid4().hex[:8]}"
    manage("create_operator", slug, env=server.env)
    key = manage("create_operator_key", "tests", "--operator", slug, env=server.env).stdout.strip()
    visitor = Visitor(page, server, Operator(key, server.url))
    visitor.operator.deposit(visitor.api, "10.00").expect(201)
    visitor.api.deal(("ante", 1), currency="USD").expect(201)
    visitor.run(
        "from casino.operators.models import Operator;"
        f"Operator.objects.filter(slug='{slug}').update({taken})"
    )
    visitor.arrive()
    page.get_by_role("link", name="Finish your round").click()
    visitor.expect_field("Box 1 ANTE", "1.00")
    visitor.press("Call")
    expect(visitor.banner).to_contain_text("Staked 2.00")
    visitor.come_back()
    visitor.press("Deal again")
    expect(visitor.notice).to_contain_text(words)
    assert [round["status"] for round in visitor.rounds()] == ["settled"]
