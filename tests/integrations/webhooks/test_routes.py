from importlib import import_module

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection
from prometheus_client.parser import text_string_to_metric_families

from casino.event_log.models import Event
from integrations.models import Retry, Webhook
from integrations.webhooks import endpoints
from tests.harness.callers import Operator
from tests.harness.office import do, hire, session, url
from tests.integrations.webhooks.conftest import deliver, pay, references, state


def test_a_secret_and_a_token_in_the_url_are_stored_encrypted_and_hidden_from_staff(
    acme, endpoint, staff
):
    receiver = endpoint(path="/hunter2?token=hunter2")
    secret, webhook = receiver.secret.removeprefix("whsec_"), Webhook.objects.get()
    with connection.cursor() as cursor:
        cursor.execute("SELECT * FROM operators_webhook")
        stored = str(cursor.fetchall())
    assert [it for it in (secret, "hunter2") if it in stored] == []
    assert state(acme, receiver) | {"created_at": None} == {
        "id": receiver.id,
        "url": f"{receiver.url}/hunter2?token=hunter2",
        "types": None,
        "created_at": None,
        "retired_at": None,
        "backlog": 0,
        "given_up": 0,
        "last_failure": None,
    }
    shown = staff.get(url(Webhook, "change", receiver.id)).text + str([*Event.objects.values()])
    shown += staff.get(url(Webhook, "changelist")).text
    assert "webhook_added" in shown
    assert [it for it in (secret, webhook.secret, webhook.path, "hunter2") if it in shown] == []


@pytest.mark.parametrize("has_key", [True, False])
def test_an_older_url_is_encrypted_unless_that_could_lose_it(acme, endpoint, settings, has_key):
    receiver, ours = endpoint(), settings.SEED_KEYS
    Webhook.objects.update(url=f"{receiver.url}/a%2Fb?token=c%2Fd", path="")
    settings.SEED_KEYS = ours if has_key else ["another key" * 3]
    import_module("operators.migrations.0004_encrypted_paths").encrypt_paths(apps, None)
    settings.SEED_KEYS = ours
    assert ("token" in str([*Webhook.objects.values()])) != has_key
    pay(acme, acme.new_player(), "a")
    deliver()
    assert [it.path for it in receiver.calls] == ["/a%2Fb?token=c%2Fd"]


def test_a_410_retires_a_webhook_and_a_replay_loses_nothing(acme, endpoint, clock, staff):
    def seen():
        families = text_string_to_metric_families(Operator.named().get("/metrics").expect(200))
        retired = next(it for it in families if it.name == "casino_webhooks_retired")
        is_retired = state(acme, receiver)["retired_at"] is not None
        return [is_retired, "is retired" in staff.get("/admin/").text, retired.samples[0].value]

    receiver, player = endpoint(lambda call: 410), acme.new_player()
    pay(acme, player, "a", "b")
    deliver()
    assert seen() == [True, True, 1]
    receiver.answer = lambda call: 200
    pay(acme, player, "c")
    clock.advance(hours=2)
    deliver()
    assert (references(receiver), state(acme, receiver)["backlog"]) == (["a"], 3)

    latest = acme.get("operator/events").body["cursor"]
    acme.post(f"operator/webhooks/{receiver.id}/replays", after=latest).expect(202)
    deliver()
    assert (references(receiver), seen()) == (["a", "a", "b", "c"], [False, False, 0])


def test_bad_input_is_refused_and_saves_nothing(acme, endpoint, settings, monkeypatch):
    ours = endpoint().url

    def refusal(url, **fields):
        return acme.post("operator/webhooks", url=url, **fields).refusal

    host = ours.removeprefix("http://")
    malformed = [host, f"ftp://{host}", "https://", "http://[", f"{ours}0000", f"{ours}/a b"]
    for bad in [*malformed, f"http://me:secret@{host}"]:
        assert refusal(bad) == (400, "url_not_allowed", "url"), bad
    assert refusal(ours, types=["round.end"]) == (400, "invalid_choice", "types.0")
    assert refusal(ours, types=[]) == (400, "min_length", "types")
    monkeypatch.setattr(endpoints, "MAX_WEBHOOKS", 1)
    assert refusal(ours) == (409, "too_many_webhooks", None)
    settings.OUTBOUND_NETWORKS = []
    assert refusal(ours) == (400, "url_not_allowed", "url")
    assert Webhook.objects.count() == 1


def test_only_its_own_operator_manages_a_webhook(acme, endpoint):
    receiver, house = endpoint(), Operator.named()
    reader, path = Operator.named("acme", scopes=["read"]), f"operator/webhooks/{receiver.id}"
    for caller, status in ((house, 404), (reader, 403)):
        assert caller.send("DELETE", path).status == caller.post(f"{path}/replays").status == status
    assert reader.post("operator/webhooks", url=receiver.url).status == 403
    assert (house.everything("operator/webhooks"), state(reader, receiver)["backlog"]) == ([], 0)


def test_a_removed_webhook_gets_nothing_more(acme, endpoint, clock):
    receiver, player = endpoint(lambda call: 500), acme.new_player()
    pay(acme, player, "a")
    deliver()
    acme.send("DELETE", f"operator/webhooks/{receiver.id}").expect(204)
    pay(acme, player, "b")
    clock.advance(minutes=1)
    deliver()
    assert (references(receiver), Retry.objects.count()) == (["a"], 0)


def test_a_replay_sends_again_what_follows_a_cursor(acme, endpoint):
    player = acme.new_player()
    pay(acme, player, "a")
    receiver = endpoint()
    pay(acme, player, "b")
    cursor = acme.get("operator/events").body["cursor"]
    pay(acme, player, "c")
    replays = f"operator/webhooks/{receiver.id}/replays"
    assert acme.post(replays, after=cursor).expect(202)["backlog"] == 2  # It skips nothing.
    deliver()
    assert acme.post(replays, after=cursor).expect(202)["backlog"] == 1
    deliver()
    acme.send("POST", replays).expect(202)
    deliver()
    assert references(receiver) == ["b", "c", "c", "a", "b", "c"]
    assert acme.post(replays, after="2").refusal == (400, "invalid", "after")


def test_after_a_restore_cursors_expire_and_deliveries_go_on(acme, endpoint):
    receiver, player = endpoint(), acme.new_player()
    pay(acme, player, "a")
    cursor = acme.get("operator/events").body["cursor"]
    call_command("after_restore")
    pay(acme, player, "b")
    deliver()
    expired = (409, "cursor_expired", "after")
    assert acme.get(f"operator/events?after={cursor}").refusal == expired
    assert acme.post(f"operator/webhooks/{receiver.id}/replays", after=cursor).refusal == expired
    before, after = receiver.events()
    assert int(after["id"]) > int(before["id"]) + 10**9


def test_staff_see_the_backlog_and_the_failure_and_a_manager_replays(acme, endpoint, clock):
    receiver, player = endpoint(), acme.new_player()
    pay(acme, player, "old")
    deliver()
    clock.advance(hours=2)
    receiver.answer = lambda call: 503
    pay(acme, player, "a", "b")
    deliver()

    manager, auditor = session(hire("manager")), session(hire("auditor"))
    page = auditor.get(url(Webhook, "changelist"))
    assert "It answered with status 503." in page.text
    assert [it.backlog for it in page.context["cl"].result_list] == [2]
    assert auditor.get(url(Retry, "change", Retry.objects.first().id)).status_code == 200
    assert do(auditor, Webhook, receiver.id, "replay").status_code == 403

    receiver.answer = lambda call: 200
    assert "Its backlog is 2" in do(manager, Webhook, receiver.id, "replay", hours=1).text
    deliver()
    assert references(receiver) == ["old", "a", "b", "a", "b"]
    assert "was removed" in do(manager, Webhook, receiver.id, "remove").text
    logged = Event.objects.filter(actor="staff:manager", operator="acme").order_by("id")
    assert [it.action for it in logged] == ["webhook_replayed", "webhook_removed"]


@pytest.mark.parametrize("tried", [False, True])
def test_a_metric_gives_the_age_of_the_oldest_undelivered(acme, endpoint, clock, tried):
    def age():
        families = text_string_to_metric_families(Operator.named().get("/metrics").expect(200))
        (family,) = (it for it in families if it.name == "casino_webhook_age_seconds")
        return family.samples[0].value

    receiver, player = endpoint(lambda call: 500), acme.new_player()
    endpoint(types=["round.ended"])
    pay(acme, player, "a")
    if tried:
        deliver()
    clock.advance(seconds=90)
    pay(acme, player, "b")
    assert age() == 90
    receiver.answer = lambda call: 200
    deliver()
    assert age() == 0
