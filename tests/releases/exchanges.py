"""Requests that a release answered, to be sent again to today's code."""

from contextlib import contextmanager
from unittest import mock

from tests.harness.callers import Caller

# Text for people and opaque links may change. So may a signature, when a field is added under it.
NEVER_KEPT = ("detail", "next", "cursor", "value")
KEPT_HEADERS = ("Idempotent-Replayed",)


@contextmanager
def recording(names, *, without=()):
    """Collects what callers send and get. `names` says who holds each token."""
    exchanges, send = [], Caller.send

    def send_and_note(caller, *request, **options):
        answer = send(caller, *request, **options)
        kept = _without(_outcome(answer), {*NEVER_KEPT, *without})
        by = names.get(caller.token)
        exchanges.append({"by": by, "request": request, "options": options, "answer": kept})
        return answer

    with mock.patch.object(Caller, "send", send_and_note):
        yield exchanges


def replay(exchanges, tokens, url=None):
    """Sends each request again, and lists how the answers fall short of the recorded ones."""
    assert exchanges
    found = []
    for it in exchanges:
        answer = Caller(tokens.get(it["by"]), url).send(*it["request"], **it["options"])
        found += differences(it["answer"], _outcome(answer), " ".join(it["request"][:2]) + " ")
    return found


def differences(old, new, path=""):
    """An object may gain fields, and a page may gain rows. All else must be as it was."""
    if isinstance(old, dict) and isinstance(new, dict):
        found = [f"{path}.{name} is gone" for name in old if name not in new]
        for name in filter(new.__contains__, old):
            compare = _lost_rows if name == "results" else differences
            found += compare(old[name], new[name], f"{path}.{name}")
        return found
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        pairs = enumerate(zip(old, new, strict=True))
        return [it for n, pair in pairs for it in differences(*pair, f"{path}.{n}")]
    same = type(old) is type(new) and old == new
    return [] if same else [f"{path} was {old!r} and is {new!r}"]


def _lost_rows(old, new, path):
    if len(old) >= len(new):
        return differences(old, new, path)
    rest = iter(new)  # Shared by the searches, so the old rows must keep their order.
    lost = [row for row in old if all(differences(row, other) for other in rest)]
    return [f"{path} has lost {row!r}" for row in lost[:1]]


def _outcome(answer):
    headers = {name: answer.headers.get(name) for name in KEPT_HEADERS if name in answer.headers}
    body = {"body": answer.body} if isinstance(answer.body, dict) else {}
    return {"status": answer.status, "headers": headers} | body


def _without(value, names):
    if isinstance(value, dict):
        return {name: _without(item, names) for name, item in value.items() if name not in names}
    return [_without(item, names) for item in value] if isinstance(value, list) else value
