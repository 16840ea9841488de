import pytest
from django.apps import apps
from django.contrib import admin
from django.contrib.auth.models import Group, Permission
from django.utils import timezone

from casino.event_log.models import Event
from casino.operators.models import Logo, OperatorKey
from casino.players import accounts
from casino.players.models import ErasureKey, Player, Token
from casino.staff.models import Staff
from games.models import Bet, Closure, NextSeed, Round, RuleSet, Table, Tier, TierLimit
from tests.harness.callers import PASSWORD, Caller
from tests.harness.office import do, hire, pay, session, url
from wallets import ledger
from wallets.chain import Movement
from wallets.models import Currency, Entry, Wallet
from wallets.tasks import seal_ledger

OURS = [model for model in apps.get_models() if not model.__module__.startswith("django")]
OURS.remove(Logo)  # It is on its operator's page.
OURS.remove(ErasureKey)  # It is a secret, and nothing else.


@pytest.fixture
def played(player, operator):
    operator.deposit(player, 5).expect(201)
    player.finish(player.red_dog().expect(201))
    return player.deal(("ante", 1)).expect(201)


@pytest.mark.slow(on_demand=True)
def test_an_auditor_opens_every_model_and_can_change_none(played, staff):
    auditor, round = session(hire("auditor")), played["id"]
    do(staff, Round, round, "void")
    staff.post(url(Closure, "add"), {"reason": "A test"})
    seal_ledger()
    for model in [*OURS, Group]:
        for query in ({}, {"q": "a"}, {"q": round}, {"o": "2"}):
            assert auditor.get(url(model, "changelist"), query).status_code == 200, model
        assert auditor.post(url(model, "add")).status_code == 403, model
        if row := model.objects.order_by("pk").last():
            page = url(model, "change", row.pk)
            assert auditor.get(page).status_code == staff.get(page).status_code == 200, model
            assert auditor.post(page).status_code == 403, model
            for action in admin.site.get_model_admin(model).row_actions:
                assert action.title in staff.get(f"{page}{action.slug}/").text
                assert do(auditor, model, row.pk, action.slug).status_code == 403, action


@pytest.mark.parametrize("model", [Wallet, Entry, Round, Bet, NextSeed, Token])
def test_not_even_a_superuser_can_touch_money_or_rounds(staff, played, model):
    pk = model.objects.latest("pk").pk
    for page in (url(model, "change", pk), url(model, "delete", pk), url(model, "add")):
        assert staff.post(page, {"post": "yes"}).status_code == 403


@pytest.mark.parametrize(
    ("model", "field"),
    [(Round, "salt"), (NextSeed, "salt"), (Token, "digest"), (Player, "password")],
)
def test_secrets_are_neither_shown_nor_searchable(staff, played, model, field):
    row = model.objects.latest("pk")
    assert getattr(row, field) not in staff.get(url(model, "change", row.pk)).text
    assert staff.get(url(model, "changelist"), {f"{field}__startswith": "a"}).status_code == 400


def test_a_player_cannot_sign_in_to_the_admin(client, player):
    client.post("/admin/login/", {"username": player.username, "password": PASSWORD})
    assert client.get("/admin/").status_code == 302


def test_staff_can_block_a_player(player):
    do(session(hire("support")), Player, player.id, "block", reason="Fraud")
    assert player.red_dog().refusal == (403, "player_blocked", None)
    event = Event.objects.latest("id")
    assert (event.actor, event.reason, event.after["status"]) == (
        "staff:support",
        "Fraud",
        "blocked",
    )


def test_staff_set_limits_and_exclude(staff, player, operator):
    pay(staff, player, "limit", "1,000.00", kind="deposit", period="day")
    assert operator.deposit(player, 1001).refusal[1] == "limit_reached"
    assert "1000.00 USD" in do(staff, Player, player.id, "exclude", days=2).text
    assert player.red_dog().refusal[1] == "self_excluded"


def test_a_reset_code_is_good_once(staff, player, anyone):
    code = do(staff, Player, player.id, "reset-password").context["secret"]
    assert anyone.post("tokens", reset_code=code, password="short").status == 400
    anyone.post("tokens", reset_code=code, password="nine new ponies").expect(201)
    assert anyone.post("tokens", reset_code=code, password="ten new ponies").status == 401
    assert player.get("me").status == 401
    anyone.post("tokens", username=player.username, password="nine new ponies").expect(201)


def test_search_finds_whatever_a_player_quotes(staff, player, operator, played):
    operator.withdraw(player, 99, reference="wire 7").expect(409)
    assert "Refused payment" in staff.get("/admin/find/", {"q": " wire 7 "}).text
    assert staff.get("/admin/find/", {"q": played["id"].upper()}).url == url(
        Round, "change", played["id"]
    )
    for text in ("wire 7", played["id"], player.username[:9].upper()):
        assert player.username in staff.get(url(Player, "changelist"), {"q": text}).text


def test_the_fairness_check_can_pass_and_fail(staff, player, stack):
    def check(round):
        return set(staff.get(url(Round, "change", round["id"])).context["fairness"].values())

    round = player.deal(("ante", 1), ("pairplus", 1)).expect(201)
    assert check(round) == set()
    assert check(player.finish(round)) == {True}
    stack("As As As  As As As")
    assert False in check(round)


def test_nobody_raises_their_own_rights(database):
    manager = hire("manager")
    manager.user_permissions.set(
        Permission.objects.filter(codename__in=["change_staff", "add_staff"])
    )
    for page in (url(Staff, "change", manager.pk), url(Staff, "add"), url(OperatorKey, "add")):
        assert session(manager).post(page, {"is_superuser": "on"}).status_code == 403


def test_a_superuser_hires_staff(staff, client):
    role = Group.objects.get(name="cashier").pk
    fields = {"username": "cy", "first_password": PASSWORD, "groups": role, "is_active": "on"}
    assert staff.post(url(Staff, "add"), fields | {"reason": "Hired"}).status_code == 302
    assert Event.objects.latest("id").after["roles"] == "cashier"
    assert client.login(username="cy", password=PASSWORD)


def test_a_superuser_edits_roles_and_sets_passwords(staff):
    member, role = hire("support"), Group.objects.get(name="support")
    fields = {"name": "support", "permissions": Permission.objects.get(codename="void").pk}
    staff.post(url(Group, "change", role.pk), fields | {"reason": "A test"})
    assert Event.objects.latest("id").after == {"permissions": ["void"]}
    do(staff, Staff, member.pk, "password", password="nine new ponies")
    staff.post(url(Staff, "change", member.pk), {"reason": "Left"})
    assert Event.objects.latest("id").after == {"is_active": False, "roles": ""}
    assert Staff.objects.get(pk=member.pk).check_password("nine new ponies")


def test_a_manager_adds_a_tier_and_a_table(player):
    manager, why = session(hire("manager")), {"reason": "A test"}
    manager.post(url(Tier, "add"), {"slug": "Micro", "stakes_class": "white"} | why)
    tier = {"tier": Tier.objects.get(slug="micro").pk} | why
    manager.post(url(TierLimit, "add"), tier | {"currency": "FUN", "minimum": ".01", "maximum": 1})
    rule_set = RuleSet.objects.get(game="red-dog").pk
    table = {"slug": "Penny", "rule_set": rule_set, "min_deal_interval": 0, "time_limit": 5}
    manager.post(url(Table, "add"), tier | table | {"open": "on"})
    player.red_dog("0.01", table="penny").expect(201)
    assert Event.objects.get(action="table_added").after["id"] == Table.objects.get(slug="penny").id


def test_an_operator_key_is_shown_once_and_revoked(staff):
    form = {"name": "Shop", "operator": "house", "scopes": "read", "reason": "New"}
    secret = staff.post(url(OperatorKey, "add"), form).context["secret"]
    Caller(secret).get("operator/players").expect(200)
    assert secret not in do(staff, OperatorKey, OperatorKey.objects.get().pk, "revoke").text
    assert Caller(secret).get("operator/players").status == 401


@pytest.mark.parametrize(
    ("minimum", "maximum", "message"),
    [
        ("6", "5", "above the maximum"),
        ("0.105", "5", "multiple of 0.01"),
        ("1", "1,000", "could mean"),
        ("1", "900 000 000 000", "could pay"),
        ("0", "", "0.01 or more"),
        ("1", "1 000.00", "changed successfully"),
    ],
)
def test_tier_limits_are_validated(staff, minimum, maximum, message):
    limit = TierLimit.objects.first()
    fields = {"minimum": minimum, "maximum": maximum, "reason": "A test"}
    assert message in staff.post(url(TierLimit, "change", limit.pk), fields, follow=True).text
    logged = [(event.before["maximum"], event.after["maximum"]) for event in Event.objects.all()]
    assert logged == [("5.00 FUN", "1000.00 FUN")] * ("success" in message)


def test_a_new_currency_reaches_players_and_tables(committed, player):
    manager = session(hire("manager"))
    fields = {"code": "gem", "digits": 0, "allowance": "50", "reason": "A test"}
    assert "Only play money" in manager.post(url(Currency, "add"), fields).text
    assert manager.post(url(Currency, "add"), fields | {"play_money": "on"}).status_code == 302
    limits = {"tier": 1, "currency": "GEM", "minimum": 1, "maximum": 5, "reason": "A test"}
    assert manager.post(url(TierLimit, "add"), limits).status_code == 302
    assert "already exists" in manager.post(url(TierLimit, "add"), limits).text
    assert player.balance("GEM") == "0"
    player.post("wallets/GEM/refills").expect(201)
    player.red_dog(currency="GEM").expect(201)


def test_closing_stops_deals_and_lets_rounds_finish(player, played):
    manager = session(hire("manager"))
    manager.post(url(Closure, "add"), {"game": "", "reason": "Upgrade"})
    assert player.red_dog().refusal[1] == "table_closed"
    player.finish(played)
    do(manager, Closure, Closure.objects.get().pk, "reopen")
    player.red_dog().expect(201)
    table = Table.objects.get(slug=played["table"])
    fields = {"tier": table.tier_id, "min_deal_interval": 0, "time_limit": 1440, "reason": "Quiet"}
    manager.post(url(Table, "change", table.pk), fields)
    assert Event.objects.latest("id").after == {"open": False}
    assert player.deal(("ante", 1)).refusal[1] == "table_closed"


def test_lists_make_as_many_queries_for_10000_rows_as_for_10(
    staff, player, played, count_statements
):
    def queries():
        with count_statements() as statements:
            for model in (Entry, Round, Bet, Event, Player):
                assert staff.get(url(model, "changelist")).status_code == 200
        assert not [sql for sql in statements if "COUNT(" in sql]
        return len(statements)

    few = queries()
    with accounts.locked(player.id):
        grants = [Movement("grant", 1, ledger.PLAY_MONEY)] * 100
        for _ in range(100):
            ledger.post(Wallet.objects.get(currency="FUN"), grants, now=timezone.now())
    for _ in range(5):
        type(player).register().red_dog().expect(201)
    assert queries() == few
