"""A player is erased: nothing names them any more, and the books and their exclusion stay."""

import json
from decimal import Decimal

import pytest
from django.db import connection

from audit.models import Finding
from audit.tasks import audit_new
from backoffice import erasure
from backoffice.models import MoneyRequest
from backoffice.reports.catalogue import REPORTS
from casino.api.times import FOREVER
from casino.event_log.models import Event
from casino.operators import models
from casino.outbox import OperatorEvent
from casino.players import accounts, passwords
from games.models import Round
from play import voids
from tests.harness.callers import PASSWORD, Caller, Operator, Player
from tests.harness.office import do, hire, pay, session
from wallets import grants
from wallets.models import Entry
from wallets.tasks import seal_ledger

NAME, EXTERNAL_ID, ADDRESS = "Ada Lovelace", "crm-ada-1815", "127.0.0.1"
ABOUT = f"{NAME} ({EXTERNAL_ID}) rang"


def erase(operator, player):
    return operator.send("DELETE", f"operator/players/{player.id}")


def tables_holding(text):
    """Reads every column of every table that the database has, with a model or without."""
    found = set()
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names(cursor):
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            if text.lower() in str(cursor.fetchall()).lower():
                found.add(table)
    return found


def reports_holding(text, operator, player):
    days = "from=2020-01-01&to=2099-01-01"
    queries = {"statement": f"{days}&player={player.id}&currency=USD"}
    found = set()
    for report in REPORTS:
        query = queries.get(report.slug, days if "from" in report.query().fields else "")
        if text in str(operator.get(f"operator/reports/{report.slug}?{query}").expect(200)):
            found.add(report.slug)
    return found


@pytest.fixture
def ada(committed, operator, anyone, settings):
    """She has left text wherever it can be left, and has no money. Some events are unsealed."""
    row = grants.enrol(NAME, password=PASSWORD, external_id=EXTERNAL_ID, operator="house")
    ada = Player(anyone.post("tokens", username=NAME, password=PASSWORD).expect(201)["token"])
    ada.id, ada.password = str(row.id), row.password
    ann, bob = session(hire("manager", "ann")), session(hire("manager", "bob"))
    operator.deposit(ada, 50, reference="in").expect(201)
    round = ada.deal(("ante", 1), currency="USD").expect(201)

    # Three requests are refused at once, so that no event has their reasons.
    pay(ann, ada, "withdraw", "500", reason=ABOUT)
    pay(ann, ada, "deposit", "50", reference="in", reason=ABOUT)
    models.Operator.objects.update(currencies=["FUN"])
    pay(ann, ada, "deposit", "5", reason=ABOUT)
    models.Operator.objects.update(currencies=None)
    settings.APPROVAL_ABOVE = Decimal(0)
    pay(ann, ada, "deposit", "5", reason=ABOUT)
    pay(ann, ada, "deposit", "6", reason=ABOUT)
    do(ann, Round, round["id"], "void", reason=ABOUT)
    waiting = MoneyRequest.objects.filter(status="waiting").order_by("id")
    for request, decision in zip(waiting, ["approve", "decline", "approve"], strict=True):
        do(bob, MoneyRequest, request.pk, decision, reason=ABOUT)
    anyone.post("tokens", username=NAME, password="not the one").expect(401)
    seal_ledger()

    operator.withdraw(ada, 55).expect(201)
    accounts.exclude_until(row.id, FOREVER, by="test", reason=ABOUT)
    ada.reset_code = passwords.allow_reset(row.id, by="test", reason=ABOUT).token
    return ada


def test_nothing_in_the_database_names_an_erased_player_and_the_books_are_sound(
    ada, operator, anyone, audit, tmp_path
):
    kept = tmp_path / "events.json"
    kept.write_text(json.dumps(operator.get("operator/event-checkpoints").body))
    assert MoneyRequest.objects.filter(status="refused").count() == 3
    holders = {"players_player", "players_event", "games_void", "backoffice_moneyrequest"}
    assert tables_holding(NAME) == tables_holding(EXTERNAL_ID) == holders
    assert tables_holding(ada.password)
    assert tables_holding(ADDRESS)
    assert "cashier" in reports_holding(NAME, operator, ada)
    entries = list(Entry.objects.order_by("id").values())

    erase(operator, ada).expect(204)

    for text in (NAME, EXTERNAL_ID, ada.password, ADDRESS):
        assert tables_holding(text) == set(), text
    for text in (NAME, EXTERNAL_ID):
        assert reports_holding(text, operator, ada) == set(), text
    assert list(Entry.objects.order_by("id").values()) == entries
    assert ada.get("me").status == 401
    anyone.post("tokens", username=NAME, password=PASSWORD).expect(401)
    anyone.post("tokens", reset_code=ada.reset_code, password=PASSWORD).expect(401)
    seal_ledger()
    audit_new()
    assert (audit("--checkpoint", kept), Finding.objects.count()) == ("", 0)


def test_a_repeat_changes_nothing_but_text_written_since(operator, audit):
    player = operator.new_player()
    round = player.finish(player.deal(("ante", 1)).expect(201))
    erase(operator, player).expect(204)
    erased, logged = operator.get(f"operator/players/{player.id}").body, Event.objects.count()
    assert erased["erased_at"]
    assert erased["username"].startswith("erased-")
    erase(operator, player).expect(204)
    assert Event.objects.count() == logged

    voids.void(round["id"], by="test", reason=ABOUT)
    erase(operator, player).expect(204)
    assert tables_holding(NAME) == set()
    assert operator.get(f"operator/players/{player.id}").body == erased
    assert OperatorEvent.objects.filter(type="player.erased", player=player.id).count() == 1


def test_money_an_open_round_or_a_waiting_request_stops_it(operator, staff, settings):
    player = operator.new_player(NAME)
    operator.deposit(player, "0.01").expect(201)
    refused = erase(operator, player)
    assert (refused.refusal, "0.01 USD" in refused.detail) == (
        (409, "player_has_money", None),
        True,
    )
    operator.withdraw(player, "0.01").expect(201)
    round = player.deal(("ante", 1)).expect(201)
    assert erase(operator, player).refusal == (409, "round_in_progress", None)
    player.finish(round)
    settings.APPROVAL_ABOVE = Decimal(0)
    pay(staff, player, "deposit", "5")
    assert erase(operator, player).refusal == (409, "request_waiting", None)
    assert player.get("me").expect(200)["username"] == NAME
    assert not OperatorEvent.objects.filter(type="player.erased").exists()

    do(staff, MoneyRequest, MoneyRequest.objects.get().pk, "decline")
    erase(operator, player).expect(204)


def test_an_erased_player_takes_no_more_and_what_comes_back_can_be_paid_out(operator):
    player = operator.new_player()
    operator.deposit(player, 5).expect(201)
    operator.withdraw(player, 5, reference="bounced").expect(201)
    erase(operator, player).expect(204)
    for answer in [
        operator.deposit(player, 5),
        operator.amend(player, vip=True),
        operator.post(f"operator/players/{player.id}/tokens"),
    ]:
        assert answer.refusal == (409, "player_erased", None)
    operator.post("operator/reversals", reference="bounced").expect(201)
    erase(operator, player).expect(204)
    operator.withdraw(player, 5).expect(201)


def test_an_exclusion_binds_the_same_external_id_at_the_same_operator(database, clock):
    acme, other = Operator.named("acme"), Operator.named("other")
    player = acme.new_player(NAME, external_id=EXTERNAL_ID)
    exclusion = acme.post(f"operator/players/{player.id}/exclusions", days=30).expect(201)
    for _ in range(2):
        erase(acme, player).expect(204)
        before, player = player, acme.new_player(NAME, external_id=EXTERNAL_ID)
        assert (player.id != before.id, player.get("me").body["exclusion"]) == (True, exclusion)
        assert acme.deposit(player, 5).refusal == (403, "self_excluded", None)
    assert other.new_player(external_id=EXTERNAL_ID).get("me").body["exclusion"] is None

    clock.advance(days=31)
    erase(acme, player).expect(204)
    assert acme.new_player(external_id=EXTERNAL_ID).get("me").body["exclusion"] is None


def test_it_needs_the_players_own_operator_and_the_scope(operator):
    player = operator.new_player(NAME)
    assert erase(Operator.named("acme"), player).status == 404
    assert erase(Operator.named(scopes=["read", "money"]), player).refusal[1] == "scope_missing"
    assert erase(Caller(), player).status == 401
    assert player.get("me").body["username"] == NAME


@pytest.mark.parametrize(
    ("reason", "kept"),
    [("Ticket 4711", "Ticket 4711"), ("ADA asked", ""), ("See crm_47", "")],
)
def test_the_reason_for_an_erasure_is_kept_unless_it_names_the_player(operator, reason, kept):
    player = operator.new_player("Ada", external_id="47")
    for _ in range(2):
        erasure.erase_player(player.id, by="test", reason=reason)
    assert Event.objects.get(action="player_erased").reason == kept
