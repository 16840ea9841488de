"""Writes what the history left on one kind of database."""

import os
from contextlib import contextmanager

from django.apps import apps
from django.db import connection, transaction

from tests.harness.callers import PASSWORD
from tests.releases import dumps, exchanges
from tests.releases.promises import codes, metrics
from tests.releases.recording.history import History
from tests.releases.recording.scenes import SCENES


def write(release, clock):
    history, vendor = History(clock), connection.vendor
    operator, regular = history.operator, history.regular
    acme, orbit = history.acme, history.orbit
    keys = {"operator": operator, "acme": acme.key, "orbit": orbit.key}
    tokens = {name: it.token for name, it in (history.players | keys).items()}
    (release.folder / vendor).mkdir()
    (release.folder / vendor / "database.sql").write_text(dumps.dump(os.environ), "utf-8")
    rows = {model._meta.label: model.objects.count() for model in apps.get_models()}

    scenes, names = {}, {token: name for name, token in tokens.items()}
    for scene, varying in SCENES.items():
        with undone(), exchanges.recording(names, without=varying) as scenes[scene.__name__]:
            scene(history)
    release.write(f"{vendor}/scenes.json", scenes)

    for name, round in {"receipt": history.settled, "void-receipt": history.voided}.items():
        receipt = regular.get(f"rounds/{round['id']}/receipt").expect(200)
        release.write(f"{vendor}/{name}.json", receipt)
    release.write(f"{vendor}/checkpoint.json", operator.everything("operator/checkpoints")[0])
    events = operator.everything("operator/event-checkpoints")[0]
    release.write(f"{vendor}/event-checkpoint.json", events)
    proof = regular.get(f"rounds/{history.settled['id']}/proof").expect(200)
    release.write(f"{vendor}/proof.json", proof)
    (release.folder / vendor / "head.txt").write_text(history.head, "utf-8")
    unread = operator.everything(f"operator/ledger?after={history.cursor}")
    kept = {
        "now": clock.now.isoformat(),
        "tokens": tokens,
        "password": PASSWORD,
        "session": history.session,
        "authenticator": history.authenticator.key,
        "cursor": history.cursor,
        "entries_after_cursor": [entry["id"] for entry in unread],
        "rows": rows,
        "webhook": {"secret": acme.receiver.secret, "delivered": sorted(acme.delivered)},
        "wallet": {"secret": orbit.wallet.secret, "ann": orbit.balance, "owed": orbit.won["paid"]},
    }
    release.write(f"{vendor}/kept.json", kept, depth=1)

    if vendor == "sqlite":  # These are the same on either database.
        release.write("openapi.json", operator.get("/api/schema?format=json").expect(200), depth=3)
        release.write(
            "metrics.json", metrics.describe(operator.get("/metrics").expect(200)), depth=1
        )
        release.write("codes.json", codes.offered())


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
