"""The routes that grant, list and cancel."""

from datetime import timedelta

import pytest
from django.db import IntegrityError, transaction

from casino.players import accounts
from casino.players.models import Player as PlayerRow
from free_bets import books
from free_bets.models import Grant
from games.models import Table
from tests.free_bets.conftest import PUSHES, after, events, findings, run_job, standing
from tests.harness.callers import BLACKJACK, POKER, RED_DOG, Operator

GUID = "3F2504E0-4F89-11D3-9A0C-0305E82C3301"


def test_a_reference_makes_a_grant_safe_to_repeat(player, operator, clock):
    terms = {"reference": "welcome", "expires_at": after(clock, hours=1)}
    first = operator.give(player, 10, tables=[RED_DOG, POKER], **terms).expect(201)
    shown = {"amount": "1.00", "count": 10, "left": 10, "won": "0.00", "status": "active"}
    assert first.items() >= shown.items()

    clock.advance(hours=2)
    operator.amend(player, status="blocked").expect(200)
    tables = [POKER.upper(), RED_DOG, POKER]
    again = operator.give(player, 10, tables=tables, amount=1.0, currency="usd", **terms)
    assert (again.expect(201)["id"], again.headers["Idempotent-Replayed"]) == (first["id"], "true")
    for who, count in [(player, 11), (operator.new_player(), 10)]:
        refused = operator.give(who, count, tables=tables, **terms)
        assert refused.refusal == (409, "idempotency_conflict", "reference")
    assert [it["free_bet"] for it in events(operator, "free_bets.granted")] == [first["id"]]
    acme = Operator.named("acme")
    acme.give(acme.new_player(), reference="welcome").expect(201)


def test_terms_that_could_not_be_played_are_refused(player, operator, clock):
    operator.set_policy(closed_tables=[POKER])
    for fields, refusal in [
        ({"amount": "0.05"}, ("stake_below_minimum", "amount")),
        ({"amount": "6"}, ("stake_above_maximum", "amount")),
        ({"amount": "1.001"}, ("max_decimal_places", "amount")),
        ({"amount": "1.01", "tables": [BLACKJACK]}, ("stake_off_step", "amount")),
        ({"count": 0}, ("min_value", "count")),
        ({"count": 10_001}, ("max_value", "count")),
        ({"tables": []}, ("min_length", "tables")),
        ({"tables": RED_DOG}, ("not_a_list", "tables")),
        ({"tables": ["roulette"]}, ("does_not_exist", "tables")),
        ({"tables": [POKER]}, ("does_not_exist", "tables")),
        ({"currency": "XYZ"}, ("does_not_exist", "currency")),
        ({"expires_at": after(clock)}, ("min_value", "expires_at")),
        ({"expires_at": after(clock, days=367)}, ("max_value", "expires_at")),
        ({"expires_at": "9999-12-31"}, ("max_value", "expires_at")),
        ({"expires_at": "soon"}, ("invalid", "expires_at")),
        ({"expires_at": 5}, ("invalid", "expires_at")),
    ]:
        assert operator.give(player, **fields).refusal == (400, *refusal), fields
    assert not Grant.objects.exists()


def test_a_date_lasts_to_its_end(player, operator, clock):
    day = clock.now.date()
    grant = operator.give(player, expires_at=str(day)).expect(201)
    assert grant["expires_at"] == f"{day + timedelta(days=1)}T00:00:00Z"


def test_who_may_not_play_gets_no_grant(operator):
    blocked, excluded, erased, plain = (operator.new_player() for _ in range(4))
    operator.amend(blocked, status="blocked").expect(200)
    excluded.post("me/exclusions", days=1).expect(201)
    operator.send("DELETE", f"operator/players/{erased.id}").expect(204)
    Table.objects.filter(slug=RED_DOG).update(vip_only=True)
    refusals = [operator.give(it).refusal[1] for it in (blocked, excluded, erased, plain)]
    assert refusals == ["player_blocked", "self_excluded", "player_erased", "vip_only"]
    operator.set_policy(free_bets=False)
    assert operator.give(plain, tables=[POKER]).refusal == (409, "free_bet_unavailable", None)
    assert not Grant.objects.exists()


def test_each_status_is_listed_and_each_grant_ends_once(player, operator, stack, clock):
    stack(PUSHES)
    grants = {it: operator.give(player, 1).expect(201) for it in ("active", "used", "cancelled")}
    grants["expired"] = operator.give(player, expires_at=after(clock, minutes=1)).expect(201)
    player.free_bet(grants["used"]).expect(201)
    clock.advance(minutes=1)
    for name in ("used", "cancelled", "cancelled", "expired"):
        cancelled = operator.send("DELETE", f"operator/free-bets/{grants[name]['id']}")
        assert (cancelled.expect(200)["status"], cancelled.body["left"]) == (name, 0)
    for _ in range(2):
        for status, grant in grants.items():
            for caller, path in [(operator, "operator"), (player, "me")]:
                listed = caller.everything(f"{path}/free-bets?status={status}")
                assert [(it["id"], it["status"]) for it in listed] == [(grant["id"], status)]
        run_job()
        clock.advance(minutes=-1)  # What has ended stays so.
    ended = events(operator, "free_bets.ended")
    assert [it["status"] for it in ended] == ["used", "cancelled", "expired"]
    found = operator.everything(f"operator/free-bets?reference={grants['used']['reference']}")
    assert [it["id"] for it in found] == [grants["used"]["id"]]
    assert operator.new_player().everything("me/free-bets") == []
    assert findings() == ""


def test_a_grant_that_cannot_be_ended_holds_up_no_other(player, operator, clock, monkeypatch):
    bad, good = (operator.give(player, expires_at=after(clock, hours=it)).body for it in (1, 2))
    save = books.save

    def save_all_but_one(grant, now):
        assert str(grant.id) != bad["id"]
        save(grant, now)

    monkeypatch.setattr(books, "save", save_all_but_one)
    clock.advance(hours=2)
    with pytest.raises(RuntimeError, match=bad["id"]):
        run_job()
    assert [it["free_bet"] for it in events(operator, "free_bets.ended")] == [good["id"]]


def test_exclusion_cancels_what_a_player_and_their_twin_hold(acme, clock):
    first, twin = acme.new_player(external_id=GUID), acme.new_player(external_id="other")
    key = GUID.lower()
    PlayerRow.objects.filter(id=twin.id).update(external_id=key, external_key=key, twin=1)
    held = [(it, acme.give(it).expect(201)) for it in (first, twin)]
    first.post("me/exclusions", until=after(clock, minutes=1)).expect(201)
    clock.advance(minutes=2)
    for player, grant in held:
        assert not accounts.find(player.id).is_excluded(clock.now)
        assert standing(player, grant) == ("cancelled", 0, "0.00")
        assert player.free_bet(grant).refusal[1] == "free_bet_unavailable"


def test_erasure_cancels_them_too(player, operator, grant):
    operator.send("DELETE", f"operator/players/{player.id}").expect(204)
    assert operator.get(f"operator/free-bets/{grant['id']}").expect(200)["status"] == "cancelled"
    assert findings() == ""


@pytest.mark.parametrize(
    "change", [{"count": 4}, {"amount": 200}, {"played": 4}, {"cancelled_at": None}]
)
def test_the_database_guards_a_grant(operator, grant, change):
    operator.send("DELETE", f"operator/free-bets/{grant['id']}").expect(200)
    with pytest.raises(IntegrityError), transaction.atomic():
        Grant.objects.update(**change)
