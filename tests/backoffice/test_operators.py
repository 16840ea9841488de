"""The admin with several operators: setting one up, narrowing to one, and confined staff."""

import re
from decimal import Decimal
from ipaddress import ip_network
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.contrib import admin
from django.contrib.auth.models import Permission
from django.core.management import call_command
from django.db import IntegrityError, transaction
from django.utils import timezone

from backoffice.models import MoneyRequest
from backoffice.reports.catalogue import REPORTS
from casino.admin import narrowing
from casino.event_log import events
from casino.event_log.models import Event
from casino.operators import api_keys, isolation, models
from casino.operators.models import OperatorKey
from casino.players.models import Player
from casino.staff.models import Staff
from games.models import Table
from tests.harness.callers import POKER, Caller, Operator
from tests.harness.office import do, hire, pay, session, url
from wallets.tasks import seal_ledger


@pytest.fixture
def brands(database, settings, stack):
    """Each has one of everything, and its slug is in every name that it chose."""
    settings.OUTBOUND_NETWORKS = [ip_network("127.0.0.0/8")]
    stack("Ks Kd 4c  Qh 3d 2c")

    def business(slug, money):
        key = Operator.named(slug)
        key.post("operator/webhooks", url=f"http://127.0.0.1:1/of-{slug}").expect(201)
        player = key.new_player(f"ann-of-{slug}", external_id=f"id-of-{slug}")
        key.deposit(player, money, reference=f"paid-of-{slug}").expect(201)
        key.post("operator/cancellations", reference=f"late-of-{slug}").expect(201)
        round = player.finish(player.deal(("ante", 1), currency="USD").expect(201))
        key.post(f"operator/rounds/{round['id']}/voids", reason=f"fault-of-{slug}").expect(201)
        limit = {"currency": "USD", "kind": "loss", "period": "day", "amount": "5"}
        player.send("PUT", "me/limits", limit).expect(200)
        return SimpleNamespace(key=key, player=player, round=round["id"])

    made = {slug: business(slug, money) for slug, money in (("house", 777), ("acme", 55))}
    seal_ledger()
    return made


def confined(slug, role="manager"):
    member = hire(role, f"{role}-at-{slug}")
    Staff.objects.filter(pk=member.pk).update(operator=slug)
    return session(member)


def text_of(answer):
    return b"".join(answer).decode() if answer.streaming else answer.text


def lists_and_reports():
    pages = [url(it, "changelist") for it in apps.get_models() if admin.site.is_registered(it)]
    reports = [f"/admin/reports/{it.slug}/?currency=USD" for it in REPORTS if it.slug != "events"]
    reports.append("/admin/reports/events/?time_zone=UTC")
    return ["/admin/?currency=USD", *pages, *reports, *(f"{it}&format=csv" for it in reports)]


def signs_of(slug, brand):
    return [f"-of-{slug}", brand.player.id, brand.round, "777.00" if slug == "house" else "55.00"]


@pytest.mark.parametrize(("own", "other"), [("acme", "house"), ("house", "acme")])
def test_a_confined_member_finds_nothing_of_another_operators(brands, own, other):
    member, theirs = confined(own), signs_of(other, brands[other])
    member.get("/admin/narrow/", {"operator": other})
    shown = {page: text_of(member.get(page)) for page in lists_and_reports()}
    assert [page for page, text in shown.items() if any(it in text for it in theirs)] == []
    assert all(it in "".join(shown.values()) for it in signs_of(own, brands[own]))

    for name in ("ann", "id", "paid", "late"):
        assert "Nothing matches" in member.get("/admin/find/", {"q": f"{name}-of-{other}"}).text
        assert member.get("/admin/find/", {"q": f"{name}-of-{own}"}).status_code == 302

    for model in (it for it in apps.get_models() if issubclass(it, isolation.Owned)):
        with isolation.confined_to(other):
            rows = list(model.objects.all()[:3])
        for row in rows:
            page = url(model, "change", row.pk)
            assert member.get(page).status_code in (302, 403), page
            for action in admin.site.get_model_admin(model).row_actions:
                assert member.get(f"{page}{action.slug}/").status_code in (403, 404), page


def test_a_confined_member_works_for_their_operator_and_changes_nothing_shared(brands):
    member, player = confined("acme"), brands["acme"].player
    pay(member, player, "deposit", "5", reference="paid-of-house")
    assert player.balance("USD") == "60.00"

    table = url(Table, "change", Table.objects.get(slug=POKER).pk)
    assert (member.get(table).status_code, member.post(table).status_code) == (200, 403)
    assert member.post(url(models.Operator, "change", "acme")).status_code == 403
    for spanning in ("players/staff", "audit/finding", "wallets/checkpoint", "games/closure/add"):
        assert member.get(f"/admin/{spanning}/").status_code == 403
    with pytest.raises(IntegrityError), transaction.atomic():
        Staff.objects.filter(operator="acme").update(is_superuser=True)


def test_what_a_member_asked_of_another_operator_lapses_when_they_are_confined(
    brands, staff, settings
):
    settings.APPROVAL_ABOVE = Decimal(10)
    member = hire("manager")
    member.user_permissions.add(Permission.objects.get(codename="add_operatorkey"))
    pay(session(member), brands["house"].player, "adjust", "500")
    secret = api_keys.create("late", operator="house", by="staff:manager")
    Staff.objects.filter(pk=member.pk).update(operator="acme")

    do(staff, MoneyRequest, MoneyRequest.objects.get(status="waiting").pk, "approve")
    assert MoneyRequest.objects.get(asked_by=member).refusal == "manager may no longer ask for it."
    refusal = do(staff, OperatorKey, OperatorKey.objects.get(name="late").pk, "approve")
    assert "may no longer make a key" in refusal.text
    Operator(secret).get("operator/players").expect(401)


def test_a_row_that_names_no_operator_is_not_given_to_the_house(database):
    rows = (
        Player(username="ann", username_key="ann"),
        OperatorKey(name="shop", digest="0", scopes=["read"]),
        Event(action="restore", created_at=timezone.now()),
    )
    for row in rows:
        with pytest.raises(IntegrityError, match="operator_id"), transaction.atomic():
            row.save()


def test_a_new_operator_is_logged_as_its_own_and_not_as_the_houses(database):
    call_command("create_operator", "acme")
    assert Event.objects.get(action="operator_added").operator_id == "acme"


@pytest.mark.parametrize("page", ["/admin/players/event/", "/admin/reports/events/"])
def test_a_confined_member_is_offered_only_the_staff_whom_they_can_know(brands, page):
    for name in ("helpful", "stranger"):
        Staff.objects.create_user(name, operator_id="acme")
        events.record("staff_signed_in", by=f"staff:{name}", operator="house")
    events.record("player_unlocked", by="staff:helpful", player_id=brands["house"].player.id)
    text = confined("house").get(page).text
    assert ("helpful" in text, "stranger" in text) == (True, False)


def test_the_houses_key_reads_findings_only_while_no_other_operator_can_be_named(database):
    house = Operator.named("house")
    events.record("finding_acknowledged", by="staff:ann", subject="a wallet", operator="house")
    path = "operator/reports/events?action=finding_acknowledged"
    assert len(house.get(path).expect(200)["results"]) == 1
    Operator.named("acme")
    assert house.get(path).expect(200)["results"] == []


@pytest.mark.slow(on_demand=True)
def test_a_choice_narrows_lists_search_dashboard_and_reports(brands, staff):
    def operators_shown():
        text = "".join(text_of(staff.get(page)) for page in lists_and_reports())
        text += staff.get("/admin/find/", {"q": "ann"}, follow=True).text
        return {slug for slug in brands if any(it in text for it in signs_of(slug, brands[slug]))}

    assert operators_shown() == {"house", "acme"}
    chose = staff.get("/admin/narrow/", {"operator": "acme", "next": "https://example.com/"})
    assert (chose.url, operators_shown()) == ("/admin/", {"acme"})
    # A colleague's link still opens.
    assert "ann-of-house" in staff.get(url(Player, "change", brands["house"].player.id)).text
    staff.get("/admin/narrow/", {"operator": ""})
    assert staff.session[narrowing.SESSION_KEY] is None


def test_one_brand_gets_no_switcher_and_no_column(staff, player):
    def mentions():
        page = staff.get(url(Player, "changelist")).text
        return "All operators" in page, "column-its_operator" in page

    assert mentions() == (False, False)
    Operator.named("acme")
    assert mentions() == (True, True)


def test_a_page_sets_an_operator_up(staff):
    form = {"name": "Acme", "tables": [POKER], "currencies": ["*", "USD"], "reason": "A deal"}
    add = url(models.Operator, "add")
    refused = staff.post(add, form | {"slug": "h0use", "frame_origins": "*.acme.example"})
    assert set(refused.context["adminform"].form.errors) == {"slug", "frame_origins"}

    staff.post(add, form | {"slug": "Acme", "frame_origins": "acme.example/\r\nhttp://b.example"})
    made = models.Operator.objects.get(slug="acme")
    assert made.frame_origins == ["https://acme.example", "http://b.example"]
    assert (made.tables, made.currencies) == ([POKER], None)

    staff.post(
        url(models.Operator, "change", "acme"), form | {"currencies": ["USD"], "frame_origins": ""}
    )
    changed = Event.objects.get(action="operator_changed", operator="acme")
    assert changed.after == {"frame_origins": [], "currencies": ["USD"]}


def test_a_key_is_made_with_scopes_and_shows_its_last_use(staff):
    Operator.named("acme")

    def make(**fields):
        return staff.post(url(OperatorKey, "add"), {"name": "Board", "reason": "A test"} | fields)

    assert "only a key of house" in make(operator="acme", scopes=["metrics"]).text
    assert "Tick at least one" in make(operator="acme").text
    key = Caller(re.search(r"op_\w{64}", make(operator="acme", scopes=["read"]).text)[0])
    page = url(OperatorKey, "change", OperatorKey.objects.get(name="Board", operator="acme").pk)
    assert "No use recorded" in staff.get(page).text
    assert key.post("operator/players", external_id="1").refusal[:2] == (403, "scope_missing")
    assert key.get("operator/players").status == 200
    assert "No use recorded" not in staff.get(page).text


def test_a_superuser_erases_a_player_and_a_manager_may_not(brands, staff):
    key, player = brands["acme"].key, brands["acme"].player
    assert do(session(hire("manager")), Player, player.id, "erase").status_code == 403
    assert "Pay it out first" in do(staff, Player, player.id, "erase").text
    key.withdraw(player, 55).expect(201)
    page = do(staff, Player, player.id, "erase").text
    assert ("Only the books remain" in page, "ann-of-acme" in page) == (True, False)
