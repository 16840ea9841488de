"""Stale forms, wrong turns and odd addresses."""

import re
import time
from functools import partial

import pytest
from django.utils import timezone

from audit.models import Finding
from casino.event_log.models import Event
from casino.jobs.models import Job
from casino.players.models import Player
from casino.staff.models import Staff
from games.admin import ClosureForm
from games.engine import rules
from games.models import Closure, Round, RuleSet, Table, Tier
from tests.concurrency import together
from tests.harness.callers import POKER
from tests.harness.office import do, hire, pay, session, url
from wallets.models import Entry

HUGE = "9" * 30


def table_fields(table, **changes):
    usual = {"tier": table.tier_id, "open": "on", "min_deal_interval": 0, "time_limit": 1440}
    return usual | {"reason": "A test"} | changes


def test_a_stale_form_does_not_reopen_a_table(staff):
    table = Table.objects.get(slug=POKER)
    page = url(Table, "change", table.pk)
    seen = re.search(r'name="seen" value="(\w+)"', staff.get(page).text)[1]
    for _ in range(2):  # A double click.
        closing = staff.post(page, table_fields(table, open="", seen=seen), follow=True)
        assert "changed successfully" in closing.text
    stale = staff.post(page, table_fields(table, vip_only="on", seen=seen), follow=True)
    assert "Not saved" in stale.text
    table.refresh_from_db()
    assert (table.open, table.vip_only, Event.objects.count()) == (False, False, 1)


def test_an_edit_in_a_popup_is_saved(staff):
    tier = Tier.objects.get(slug="vip-low")
    fields = {"slug": "vip-least", "stakes_class": "vip", "reason": "A test", "_popup": 1}
    fields |= {"limits-TOTAL_FORMS": 0, "limits-INITIAL_FORMS": 0}
    assert "popup_response" in staff.post(f"{url(Tier, 'change', tier.pk)}?_popup=1", fields).text
    assert Tier.objects.get(pk=tier.pk).slug == "vip-least"


def test_a_double_click_adds_one_row_and_says_so(committed, monkeypatch):
    manager, valid = hire("manager"), ClosureForm.is_valid

    def slowly(form):
        answer = valid(form)
        time.sleep(0.2)  # For the other click to get as far, if nothing holds it back.
        return answer

    monkeypatch.setattr(ClosureForm, "is_valid", slowly)
    fields = {"game": "", "reason": "Fire drill"}
    clicks = [partial(session(manager).post, url(Closure, "add"), fields) for _ in range(2)]
    first, second = sorted(together(*clicks), key=lambda page: -page.status_code)
    assert (first.status_code, Closure.objects.count()) == (302, 1)
    assert "This is closed already." in second.text


def test_a_new_table_with_unusual_odds_must_be_confirmed(staff):
    table = Table.objects.get(slug=POKER)
    game = table.rule_set.engine
    fields = rules.flatten(game, table.rule_set.rules) | {"pairplus_pays.pair": 2}
    generous = RuleSet.objects.create(name="G", game=game.SLUG, rules=rules.assemble(game, fields))
    fields = table_fields(table, slug="new", rule_set=generous.pk)
    assert "favours the player" in staff.post(url(Table, "add"), fields).text
    assert staff.post(url(Table, "add"), fields | {"confirmed": "on"}).status_code == 302


def test_huge_numbers_in_forms_are_refused(staff):
    table = Table.objects.get(slug=POKER)
    fields = table_fields(table, min_deal_interval=10**15)
    assert "or equal to 3600" in staff.post(url(Table, "change", table.pk), fields).text
    page = staff.post(url(Staff, "add"), {"groups": HUGE})
    assert "groups" in page.context["adminform"].form.errors
    page = staff.post(url(RuleSet, "change", table.rule_set_id), {"tables": HUGE})
    assert "tables" in page.context["form"].errors
    ticked = {"action": "acknowledge", "_selected_action": HUGE}
    assert staff.post(url(Finding, "changelist"), ticked).status_code == 404


def test_odd_addresses_get_a_page_of_the_admin(committed):
    staff = session(hire("manager"))
    for address, status in {
        "games/tier/?pk__in=" + HUGE: 400,
        "games/closure/?reason__regex=(": 400,
        "games/tierlimit/?currency__code__exact=USD": 200,
        "games/ruleset/?game__exact=red-dog&q=" + "a+" * 1500: 200,
        "games/round/?created_at__gte=9999-12-31T23:59-23:00": 200,
        "games/round/x/change/void/": 404,
        "wallets/entry/?wallet=" + HUGE: 200,
        "wallets/entry/?p=" + HUGE: 200,
        "wallets/entry/add/": 403,
        "r/1/1/": 404,
        "nowhere/": 404,
    }.items():
        page = staff.get(f"/admin/{address}", follow=True)
        assert (page.status_code, "Dashboard" in page.text) == (status, True), address


@pytest.mark.parametrize("role", ["support", "cashier"])
def test_no_tile_of_the_dashboard_leads_to_a_refusal(database, role):
    client = session(hire(role))
    links = re.findall(r'class="panel"><a href="([^"]+)"', client.get("/admin/").text)
    assert {client.get(link).status_code for link in links} == {200}


def test_what_people_type_stays_text(staff, operator):
    markup = "<i>x</i>"
    player = operator.new_player(markup)
    round = player.red_dog().expect(201)
    pages = [
        pay(staff, player, "deposit", "5", reference=markup, reason=markup),
        do(staff, Round, round["id"], "void", reason=markup),
        staff.get("/admin/find/", {"q": markup}),
        staff.get("/admin/reports/cashier/?from="),
        *(staff.get(url(model, "changelist")) for model in (Player, Entry, Event)),
    ]
    for page in pages:
        assert "&lt;i&gt;x" in page.text
        assert markup not in page.text


def test_running_a_job_and_acknowledging_a_finding_keep_their_reasons(staff):
    job = Job.objects.create(name="wallets.tasks.seal_ledger", started_at=timezone.now())
    finding = Finding.objects.create(subject="a", problem="b", found_at=timezone.now())
    do(staff, Job, job.pk, "run", reason="Late")
    ticked = {"action": "acknowledge", "_selected_action": finding.pk, "reason": "Known"}
    staff.post(url(Finding, "changelist"), ticked)
    assert Job.objects.get().started_at is None
    assert list(Event.objects.order_by("id").values_list("action", "reason")) == [
        ("job_requested", "Late"),
        ("finding_acknowledged", "Known"),
    ]
