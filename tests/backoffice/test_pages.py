"""What the admin's pages list, and what they tell staff."""

import html
import re
from decimal import Decimal

import pytest
from django.apps import apps
from django.contrib import admin
from django.contrib.auth.models import Group
from django.test import Client

from backoffice.models import MoneyRequest
from casino.admin.edits import EditableAdmin
from casino.event_log import events
from casino.event_log.models import Event
from casino.jobs.models import Job
from casino.players.models import Player
from odds.models import Bookmark
from tests.harness.office import do, hire, pay, session, url
from wallets.models import Entry, Seal, Sealer, Wallet


def test_events_are_filtered_by_staff_and_action(staff, operator):
    hire("support", "ann")
    for action, by in (("void", "staff:ann"), ("ours", "staff:ann"), ("void", "staff:root")):
        events.record(action, by=by, operator="house")
    for query, expected in {
        "staff=ann": {("void", "staff:ann"), ("ours", "staff:ann")},
        "action=void": {("void", "staff:ann"), ("void", "staff:root")},
        "staff=ann&action=ours": {("ours", "staff:ann")},
        "action=unheard-of": set(),
    }.items():
        listed = staff.get(f"{url(Event, 'changelist')}?{query}").context["cl"].result_list
        assert {(it.action, it.actor) for it in listed} == expected
        reported = operator.everything(f"operator/reports/events?{query}")
        assert {(it["action"], it["by"]) for it in reported} == expected
    refusal = operator.get("operator/reports/events?staff=nobody").refusal
    assert refusal == (400, "does_not_exist", "staff")


def test_the_filters_do_not_read_the_log_for_their_choices(staff, count_statements):
    with count_statements() as statements:
        assert "?staff=root" in staff.get(url(Event, "changelist")).text
    assert len([sql for sql in statements if "players_event" in sql]) == 1


def test_a_payment_shows_that_its_reversal_waits_and_then_that_it_was_made(staff, player, settings):
    for reference in ("d", "other"):
        pay(staff, player, "deposit", "5", reference=reference)
    deposit, other = Entry.objects.filter(kind="deposit").order_by("id")
    page = url(Entry, "change", deposit.pk)
    lists = url(Entry, "changelist"), url(Player, "change", player.id)

    def notes():
        return [re.findall(r"\((revers.*?)\)", staff.get(it).text) for it in (page, *lists)]

    assert notes() == [[]] * 3
    settings.APPROVAL_ABOVE = Decimal(1)
    asked = do(session(hire("cashier")), Entry, deposit.pk, "reverse")
    request = MoneyRequest.objects.get(status="waiting")
    assert url(MoneyRequest, "change", request.pk) in asked.text
    assert notes() == [["reversal waiting"]] * 3
    assert "is waiting" not in staff.get(url(Entry, "change", other.pk)).text

    do(staff, MoneyRequest, request.pk, "approve")
    assert notes() == [["reversed"]] * 3
    assert url(Entry, "change", Entry.objects.get(reverses=deposit).pk) in staff.get(page).text
    assert "(reversed)" in staff.get("/admin/find/", {"q": "d"}).text


def test_jobs_go_by_names_in_words(staff, settings):
    Job.objects.bulk_create(Job(name=name) for name in settings.JOBS)
    for page in ("/admin/", url(Job, "changelist")):
        shown = html.unescape(re.sub(r"<[^>]*>", "", staff.get(page).text))
        assert "Payouts against the odds" in shown
        assert all(job.label in shown for job in settings.JOBS.values())
        assert ".tasks." not in shown


def test_every_page_where_staff_can_act_is_listed(staff):
    home = staff.get("/admin/").text
    pages = map(admin.site.get_model_admin, filter(admin.site.is_registered, apps.get_models()))
    acted_on = [it.model for it in pages if it.row_actions or isinstance(it, EditableAdmin)]
    assert [model for model in acted_on if url(model, "changelist") not in home] == []


def test_internal_records_are_not_listed(staff):
    shown = "".join(staff.get(f"/admin/{app}").text for app in ("", "wallets/", "odds/"))
    listed = [it for it in (Wallet, Seal, Sealer, Bookmark) if url(it, "changelist") in shown]
    assert listed == [Wallet]
    sidebar = staff.get("/admin/").context["sidebar_navigation"]
    titles = {it["link"]: it["title"] for group in sidebar for it in group["items"]}
    assert titles[url(Group, "changelist")] == "Roles"


@pytest.mark.parametrize(
    ("signed_in", "address", "again"),
    [
        (True, "/admin/games/closure/add/", "/admin/games/closure/add/"),
        (True, "/admin/logout/", "/admin/"),
        (False, "/admin/login/?next=/admin/find/", "/admin/login/?next=/admin/find/"),
    ],
)
def test_a_stale_form_is_explained_and_offered_again(database, signed_in, address, again):
    client = Client(enforce_csrf_checks=True)
    if signed_in:
        client.force_login(hire("manager"))
    page = client.post(address, {"reason": "A test"})
    assert (page.status_code, "Dashboard" in page.text) == (403, signed_in)
    assert f'href="{again}">Open it again' in page.text
    assert not Event.objects.exists()
