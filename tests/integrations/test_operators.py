"""What two operators share, and what each has to itself."""

from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError, connection, transaction
from django.utils import timezone

from casino.operators import models
from casino.outbox import OperatorEvent
from casino.players.models import Player as PlayerRow
from tests.audit.splits import full_audit
from tests.harness.callers import PASSWORD, POKER, RED_DOG, Caller, Operator, Player
from wallets.models import Entry
from wallets.tasks import seal_ledger


def test_names_ids_and_references_are_each_operators_own(operator, acme):
    ours, theirs = (it.new_player("ada", external_id="7") for it in (operator, acme))
    assert ours.id != theirs.id
    assert acme.post("operator/players", external_id="7").expect(201)["id"] == theirs.id
    assert acme.post("operator/players", username="ADA").refusal[1] == "username_taken"

    operator.deposit(ours, 50, reference="r").expect(201)
    assert acme.withdraw(theirs, 50).refusal[1] == "insufficient_funds"
    assert "Idempotent-Replayed" not in acme.deposit(theirs, 5, reference="r").headers
    acme.post("operator/reversals", reference="r").expect(201)
    assert (ours.balance("USD"), theirs.balance("USD")) == ("50.00", "0.00")
    assert operator.deposit(ours, 50, reference="r").headers["Idempotent-Replayed"] == "true"

    # One operator's feed does the sealing, and must not pass over the other's entries.
    assert len(acme.everything("operator/ledger")) == 2
    assert [it["kind"] for it in operator.everything("operator/ledger")] == ["grant", "deposit"]
    seal_ledger()
    assert not full_audit().findings


def test_a_player_needs_only_an_external_id(acme):
    made = acme.post("operator/players", external_id="ada@example.com", test=True).expect(201)
    assert made["test"]
    assert "example" not in made["username"]
    assert acme.post("operator/players", external_id="ada@example.com").expect(201) == made
    assert acme.post("operator/players", vip=True).refusal == (400, "required", "username")


def test_only_the_houses_players_have_passwords(anyone, acme):
    theirs, ours = acme.new_player("ada"), Player.register("ada")
    token = anyone.post("tokens", username="ada", password=PASSWORD).expect(201)["token"]
    assert Caller(token).get("me").expect(200)["id"] == ours.id
    changed = theirs.post("me/password", current_password=PASSWORD, new_password="nine red geese")
    assert changed.refusal == (400, "wrong_password", "current_password")


def test_another_operators_player_gets_play_money_by_asking(acme):
    player = acme.new_player()
    assert not Entry.objects.exists()
    assert player.red_dog().refusal[1] == "insufficient_funds"
    assert player.post("wallets/FUN/refills").expect(201)["balance"] == "1000.00"


def test_an_operator_chooses_its_tables_and_currencies(acme, player, stack):
    stack("Ks Kd 4c  Qh 3d 2c")
    early, choose = acme.new_player(), models.Operator.objects.filter(slug="acme").update
    acme.deposit(early, 9).expect(201)
    unfinished = early.deal(("ante", 1), currency="USD", key="k").expect(201)
    choose(tables=[RED_DOG], currencies=["FUN"])

    late = acme.new_player()
    assert [it["currency"] for it in late.everything("wallets")] == ["FUN"]
    assert late.deal(("ante", 1), table=POKER).refusal == (400, "does_not_exist", "table")
    for refused in (early.red_dog(currency="USD"), acme.deposit(early, 1)):
        assert refused.refusal == (400, "currency_not_offered", "currency")
    player.deal(("ante", 1), table=POKER).expect(201)

    # What was begun can be finished, and money is never shut in.
    assert early.deal(("ante", 1), currency="USD", key="k").expect(201)["id"] == unfinished["id"]
    assert early.finish(unfinished)["status"] == "settled"
    acme.withdraw(early, early.balance("USD")).expect(201)


def test_an_exclusion_until_a_time_is_safe_to_repeat(acme):
    player, until = acme.new_player(), (timezone.now() + timedelta(days=2)).replace(microsecond=0)
    route = f"operator/players/{player.id}/exclusions"
    for sent in (until, until, until - timedelta(days=1)):
        answer = acme.post(route, until=sent.isoformat()).expect(201)
        assert answer == {"until": f"{until:%Y-%m-%dT%H:%M:%SZ}"}
    assert OperatorEvent.objects.filter(type="player.excluded").count() == 1
    assert acme.post(route, until="2020-01-01T00:00Z").refusal == (400, "min_value", "until")
    assert acme.post(route, until=until.isoformat(), days=1).refusal[:2] == (400, "invalid")


def test_the_database_keeps_a_player_and_a_payment_with_their_operator(acme):
    player = acme.new_player()
    acme.deposit(player, 5).expect(201)
    for change in ({"operator": "house"}, {"test": True}):
        with pytest.raises(IntegrityError, match="keeps_its_operator"), transaction.atomic():
            PlayerRow.objects.update(**change)
    copy = Entry.objects.get()
    copy.pk, copy.number, copy.balance, copy.reference_owner = None, 2, 1000, "house"
    with pytest.raises(IntegrityError, match="payment_names_its_operator"), transaction.atomic():
        copy.save()


@pytest.mark.only_on("postgresql")
def test_play_neither_writes_nor_locks_the_operators_row(committed):
    acme = Operator.named("acme")
    player = acme.new_player()
    acme.deposit(player, 50).expect(201)

    def versions():
        with connection.cursor() as cursor:
            cursor.execute("SELECT xmin::text, xmax::text FROM players_operator ORDER BY slug")
            return cursor.fetchall()

    before = versions()
    player.finish(player.deal(("ante", 1), ("pairplus", 1), currency="USD").expect(201))
    assert versions() == before


def test_a_key_from_the_command_has_the_scopes_asked_for(acme, capsys):
    def scopes(*options):
        call_command("create_operator_key", "mine", *options)
        return models.OperatorKey.objects.latest("id").scopes

    assert scopes() == ["read", "players", "money", "metrics"]
    assert scopes("--operator", "ACME") == ["read", "players", "money"]
    assert scopes("--scope", "manage", "--scope", "Read") == ["read", "manage"]
    with pytest.raises(CommandError, match="only a key of house"):
        scopes("--operator", "acme", "--scope", "metrics")
    with pytest.raises(CommandError, match="There are: acme, house"):
        scopes("--operator", "acne")


def test_a_keys_last_use_is_kept_to_within_a_minute(acme, clock):
    def last_use_after(seconds):
        clock.advance(seconds=seconds)
        acme.get("operator/players").expect(200)
        return (models.OperatorKey.objects.get().last_used_at - began).total_seconds()

    began = clock.now
    assert models.OperatorKey.objects.get().last_used_at is None
    assert [last_use_after(seconds) for seconds in (0, 59, 2)] == [0, 0, 61]
