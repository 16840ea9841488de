import json
from datetime import timedelta
from functools import partial

import jsonschema
import psycopg
import pytest
from django.core.management import call_command
from django.db import connection, transaction
from django.utils import timezone

from casino import outbox
from casino.database import plain_sql
from casino.outbox import OperatorEvent
from casino.players import accounts
from integrations import feed
from integrations.tasks import deliver_events
from play import voids
from tests.concurrency import together
from wallets import limits
from wallets.models import Currency

LOSING, WINNING = "2s 5d 9h  Jh 8d 3c", "5s 6s 7s  Jh 8d 3c"


def test_each_type_of_event_is_sent_as_the_openapi_document_describes(acme, stack, tmp_path):
    player = acme.new_player(external_id="007")
    Currency.objects.filter(code="USD").update(large_win=4000)
    acme.deposit(player, 10, reference="r").expect(201)
    stack(LOSING)
    lost = player.deal(("pairplus", 1), currency="USD").expect(201)
    stack(WINNING)
    player.deal(("pairplus", 1), currency="USD").expect(201)
    voids.void(lost["id"], by="staff:root", reason="A test")
    acme.post("operator/reversals", reference="r").expect(201)
    player.finish(player.free_bet(acme.give(player, 1).expect(201)).expect(201))
    acme.amend(player, vip=True).expect(200)
    usd = Currency.objects.get(code="USD")
    limits.set_limit(player.id, usd, kind="loss", period="day", amount=500, by="staff:root")
    player.post("me/session/acknowledgements").expect(201)
    accounts.exclude_until(player.id, timezone.now() + timedelta(days=1), by="staff:root")
    outbox.publish(outbox.Type.PLAYER_ERASED, player.id)

    events = acme.everything("operator/events?limit=3")
    assert {it["type"] for it in events} == set(outbox.Type.values)
    assert events[1]["data"] == {
        "player": player.id,
        "external_id": "007",
        "round": lost["id"],
        "table": lost["table"],
        "currency": "USD",
        "staked": "1.00",
        "paid": "0.00",
    }
    call_command("spectacular", format="openapi-json", file=tmp_path / "openapi.json")
    document = json.loads((tmp_path / "openapi.json").read_text())
    shapes = document["components"]["schemas"]
    for shape in shapes.values():
        shape["additionalProperties"] = False
    for event in events:
        shape = shapes["Event"]["discriminator"]["mapping"][event["type"]]
        jsonschema.Draft4Validator(document | {"$ref": shape}).validate(event)


def test_an_event_exists_only_if_its_cause_committed(acme):
    player = acme.new_player()
    acme.withdraw(player, 1).expect(409)
    acme.deposit(player, 1, dry_run=True).expect(200)
    with transaction.atomic():
        acme.deposit(player, 1).expect(201)
        transaction.set_rollback(True)
    for _ in range(2):
        acme.deposit(player, 1, reference="once").expect(201)
    player.deal(("ante", "0.01"), currency="USD").expect(400)
    assert [it["data"]["reference"] for it in acme.everything("operator/events")] == ["once"]


def test_a_cursor_resumes_an_operators_own_feed(acme, operator):
    ours, theirs = acme.new_player(), operator.new_player()
    page, read = acme.get("operator/events").expect(200), []
    assert (page["results"], page["next"]) == ([], None)
    for number in range(3):
        operator.deposit(theirs, 1).expect(201)
        acme.deposit(ours, 1, reference=str(number)).expect(201)
        page = acme.get(f"operator/events?after={page['cursor']}").expect(200)
        read += [it["data"]["reference"] for it in page["results"]]
    assert read == ["0", "1", "2"]
    end = f"operator/events?after={page['cursor']}"
    assert acme.get(end).body == {"results": [], "next": None, "cursor": page["cursor"]}
    assert acme.get(f"{end}0").refusal == (409, "cursor_expired", "after")
    assert acme.get("operator/events?after=3").refusal == (400, "invalid", "after")


@pytest.mark.only_on("postgresql")
def test_an_event_that_commits_late_is_not_passed_over(committed, acme):
    player = acme.new_player()
    with psycopg.connect(committed["DATABASE_URL"]) as slow:
        slow.execute(
            """INSERT INTO players_operatorevent (operator_id, type, player_id, data, created_at)
            VALUES ('acme', 'player.erased', %s, '{}', now())""",
            [player.id],
        )
        acme.deposit(player, 1).expect(201)
        page = acme.get("operator/events").expect(200)
    (early,), (late,) = page["results"], acme.everything(f"operator/events?after={page['cursor']}")
    assert int(late["id"]) < int(early["id"])


def test_readers_and_jobs_that_race_with_payments_leave_no_gap(committed, acme):
    def pay(player):
        for _ in range(10):
            acme.deposit(player, 1).expect(201)

    def follow():
        seen, cursor = [], ""
        for _ in range(15):
            deliver_events()
            page = acme.get(f"operator/events?after={cursor}").expect(200)
            seen, cursor = seen + page["results"], page["cursor"]
        return seen, cursor

    payers = [partial(pay, acme.new_player()) for _ in range(3)]
    followers = together(follow, follow, *payers)[:2]
    everything = acme.everything("operator/events")
    for seen, cursor in followers:
        assert seen + acme.everything(f"operator/events?after={cursor}") == everything
    assert sorted(OperatorEvent.objects.values_list("position", flat=True)) == [*range(1, 31)]


@pytest.mark.only_on("postgresql")
def test_a_burst_of_events_is_numbered_in_one_pass(player):
    def write(positions):
        event = partial(
            OperatorEvent,
            operator_id="house",
            player_id=player.id,
            data={},
            created_at=timezone.now(),
        )
        OperatorEvent.objects.bulk_create(event(position=it) for it in positions)

    write(range(1, 2001))
    connection.cursor().execute("ANALYZE players_operatorevent")  # It finds none waiting.
    write([None] * 100)
    plan = plain_sql.run(f"EXPLAIN ANALYZE {feed.NUMBER}", operator="house", last=2000)
    (numbering,) = [step["QUERY PLAN"] for step in plan if "WindowAgg" in step["QUERY PLAN"]]
    assert numbering.endswith("loops=1)")
    assert feed.last_position("house") == 2100
