from casino.event_log.models import Event
from games.models import Table, Tier, TierLimit
from tests.harness.callers import POKER
from tests.harness.office import do, hire, session, url

UNPLAYABLE = "is open, but nobody can play there"


def test_a_currency_is_taken_off_a_tier_and_its_open_round_finishes(player):
    round = player.deal(("ante", 1)).expect(201)
    fun, usd = Table.objects.get(slug=POKER).tier.limits.all()
    assert do(session(hire("cashier")), TierLimit, fun.pk, "take-off").status_code == 403
    manager = session(hire("manager"))
    assert UNPLAYABLE not in do(manager, TierLimit, fun.pk, "take-off", reason="Unused").text
    event = Event.objects.get(action="tier_limit_removed")
    assert (event.reason, event.before["maximum"]) == ("Unused", "5.00 FUN")
    assert player.finish(round)["status"] != "open"
    assert player.deal(("ante", 1)).refusal[1] == "currency_not_offered"
    assert f"{POKER} {UNPLAYABLE}" in do(manager, TierLimit, usd.pk, "take-off").text
    assert player.get(f"tables/{POKER}").status == 200


def test_opening_a_table_on_a_tier_with_no_limits_gives_a_warning(staff):
    empty, table = Tier.objects.create(slug="empty"), Table.objects.get(slug=POKER)
    fields = {"tier": empty.pk, "min_deal_interval": 0, "time_limit": 5, "reason": "A test"}
    page = url(Table, "change", table.pk)
    assert UNPLAYABLE not in staff.post(page, fields, follow=True).text
    assert UNPLAYABLE in staff.post(page, fields | {"open": "on"}, follow=True).text
    new = fields | {"slug": "new", "rule_set": table.rule_set_id, "open": "on"}
    assert f"new {UNPLAYABLE}" in staff.post(url(Table, "add"), new, follow=True).text
