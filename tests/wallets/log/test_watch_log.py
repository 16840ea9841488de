"""`watch_log` against a house on loopback that holds the signing key, and cheats with it."""

import json
import os
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import StringIO
from urllib.parse import parse_qs, urlsplit

import pytest
from django.core.management import CommandError, call_command

from casino import signing
from tests.harness.callers import Caller, Player
from tests.harness.processes import Server, environment, free_port, manage
from tests.harness.witnesses import ObligingWitness
from tests.wallets.log.oracle import Oracle
from wallets.log import notes, remote
from wallets.tasks import seal_ledger


def history(size, rewritten=None):
    return [b"%31d%d" % (number, number == rewritten) for number in range(size)]


class House(BaseHTTPRequestHandler):
    """Serves the best proofs that there are for whatever history it holds now."""

    def do_GET(self):
        house, url = self.server, urlsplit(self.path)
        route, tree = url.path.removeprefix("/api/v1/"), Oracle(house.leaves)
        if route in house.tricks:
            with suppress(OSError):
                house.tricks[route](self)
        elif route == "log/checkpoint":
            size = len(house.leaves)
            head = notes.Head(house.origin, size, tree.root(size)).signed()
            self.answer(f"{head}{house.cosign(head.body)}")
        elif route == "log/consistency":
            sizes = [int(it) for (it,) in parse_qs(url.query).values()]
            self.answer(json.dumps({"hashes": [*map(notes.in_base64, tree.consistency(*sizes))]}))
        else:
            self.answer(json.dumps({"results": [{"public_key": it} for it in house.listed()]}))

    def answer(self, text, status=200, **headers):
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def house():
    with ThreadingHTTPServer(("127.0.0.1", 0), House) as house:
        house.origin, house.leaves, house.tricks = "casino/log/test", history(11), {}
        house.listed, house.url = signing.public_keys, f"http://127.0.0.1:{house.server_port}"
        house.cosign = lambda body: ""
        threading.Thread(target=house.serve_forever, args=[0.01]).start()
        yield house
        house.shutdown()


@pytest.fixture
def state(tmp_path):
    return tmp_path / "head"


@pytest.fixture
def watch(house, state):
    def watch(*options, url=house.url):
        call_command("watch_log", url, "--state", state, *options, stdout=(output := StringIO()))
        return output.getvalue()

    return watch


@pytest.fixture
def live(committed):
    with Server(env=committed) as server:
        yield server


@pytest.mark.slow(on_demand=True)
def test_it_follows_a_real_casino_with_no_database(live, state, tmp_path):
    nowhere = f"postgresql://nobody@127.0.0.1:{free_port()}/nothing"
    outsider = environment(CASINO_DATA_DIR=tmp_path / "outsider", DATABASE_URL=nowhere)
    key = Caller(url=live.url).get("signing-keys").body["results"][0]["public_key"]
    player = Player.register(url=live.url)
    for said in ("is the first one kept", "extends the kept one"):
        player.finish(player.red_dog().expect(201))
        seal_ledger()
        done = manage("watch_log", live.url, "--state", state, "--key", key, env=outsider)
        assert said in done.stdout
    assert state.read_text() == Caller(url=live.url).get("log/checkpoint").body
    assert not (tmp_path / "outsider").exists()
    call_command("audit", "--checkpoint", state)


def test_no_password_is_sent_from_netrc(house, watch, tmp_path, monkeypatch):
    (netrc := tmp_path / "netrc").write_text("default login me password secret\n")
    monkeypatch.setenv("NETRC", str(netrc))
    sent = []
    house.tricks["log/checkpoint"] = lambda it: (sent.append(it.headers), it.answer("", 404))
    with pytest.raises(CommandError, match="404"):
        watch()
    assert [it["Authorization"] for it in sent] == [None]


def test_the_proxy_is_used_unless_the_host_is_exempt(house, watch, monkeypatch):
    def refuse_tunnel(request):
        asked.append((request.path, request.headers["Proxy-Authorization"]))
        request.answer("", 403)

    asked, nobody = [], f"127.0.0.1:{free_port()}"
    monkeypatch.setattr(House, "do_CONNECT", refuse_tunnel, raising=False)
    monkeypatch.setenv("https_proxy", house.url.replace("//", "//me:pw@"))
    for exempt in ("other.example", "127.0.0.1"):
        monkeypatch.setenv("no_proxy", exempt)
        with pytest.raises(CommandError, match="Cannot fetch") as refused:
            watch(url=f"https://{nobody}")
        assert "pw" not in str(refused.value)
    assert asked == [(nobody, "Basic bWU6cHc=")]


def test_an_honest_house_is_followed_from_nothing(house, watch, state):
    for size in (0, 0, 1, 8, 8, 21):
        house.leaves = history(size)
        assert f"has size {size}," in watch()
    assert (list(state.parent.iterdir()), watch("--verbosity=0")) == ([state], "")


@pytest.mark.parametrize("ending", ["/", "/api/v1", "/api/v1/", "/api/v1/log/checkpoint", " "])
def test_any_usual_form_of_the_address_will_do(house, watch, ending):
    assert "has size 11" in watch(url=house.url + ending)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_state_file_that_an_editor_saved_still_pins(house, watch, state, encoding):
    watch()
    state.write_text(state.read_text().strip(), encoding, newline="\r\n")
    assert "extends the kept one, of size 11" in watch()


@pytest.mark.parametrize(
    ("cheat", "said"),
    [
        ({"leaves": history(20, rewritten=3)}, "history has been rewritten"),
        ({"leaves": history(20, rewritten=10)}, "history has been rewritten"),
        ({"leaves": history(9)}, "shrunk from size 11 to 9"),
        ({"leaves": history(9) + history(20)[::-1]}, "history has been rewritten"),
        ({"leaves": history(11, rewritten=3)}, "two histories of size 11"),
        ({"origin": "casino/log/other"}, "new origin.*restored from a backup"),
        (
            {"leaves": history(20), "tricks": {"log/consistency": lambda it: it.answer("", 500)}},
            "did not prove its new head",
        ),
    ],
    ids=["old", "last", "dropped", "dropped and regrown", "forked", "restored", "no proof"],
)
def test_a_cheat_is_caught_and_both_heads_are_kept(house, watch, state, cheat, said):
    key = ("--key", signing.public_keys()[0])
    watch(*key)
    kept = state.read_text()
    vars(house).update(cheat)
    for _ in range(2):
        with pytest.raises(CommandError, match=said):
            watch(*key)
    files = {it.suffix: it.read_text() for it in state.parent.iterdir()}
    seen = Caller(url=house.url).get("log/checkpoint").body
    assert files == {"": kept, ".kept": kept, ".seen": seen}


def test_a_change_of_key_is_followed_only_if_the_old_key_vouches_for_it(house, watch, settings):
    old, old_public = settings.SIGNING_KEYS, signing.public_keys()
    watch()
    settings.SIGNING_KEYS = ["an impostor's"]
    house.listed = lambda: [*signing.public_keys(), *old_public]
    for options in ([], ["--key", old_public[0]]):
        with pytest.raises(CommandError, match="not signed by the key"):
            watch(*options)
    for settings.SIGNING_KEYS in (["the next", *old], ["the next"]):
        assert "extends" in watch()


def test_the_house_is_not_blamed_for_a_kept_head_that_it_never_signed(watch, state):
    watch()
    state.write_text(str(notes.Head.read(state.read_text())._replace(root=bytes(32))))
    with pytest.raises(CommandError, match="the fault may lie with that file"):
        watch("--key", signing.public_keys()[0])


def test_repeated_keys_and_signatures_cost_one_check(monkeypatch):
    head, checks = notes.Head("log", 0, bytes(32)).signed(), []
    monkeypatch.setattr(signing, "verify_bytes", lambda *it: not checks.append(it))
    repeated = head._replace(signatures=head.signatures * 100)
    assert (repeated.signers(signing.public_keys() * 1000), len(checks)) == (
        signing.public_keys(),
        1,
    )


def test_a_first_head_under_another_key_is_not_kept(watch, state):
    with pytest.raises(CommandError, match="not signed by the pinned key"):
        watch("--key", "ab" * 32)
    assert not state.exists()


def without_end(chunk, pause=0):
    def answer(handler):
        handler.answer("")
        for _ in range(1000):
            handler.wfile.write(chunk)
            threading.Event().wait(pause)

    return answer


@pytest.mark.parametrize("route", ["log/checkpoint", "signing-keys", "log/consistency"])
@pytest.mark.parametrize(
    ("trick", "said"),
    [
        (without_end(b"x" * 100_000), "larger than 128 KiB"),
        (without_end(b"x", pause=0.02), "did not answer within"),
        (lambda it: it.answer("[" * 100_000), "is not"),
        (lambda it: it.answer('{"hashes": [1], "results": [{"public_key": []}]}'), "is not a"),
        (lambda it: it.answer("\x1b[2J<html>"), "is not"),
        (lambda it: it.answer("", 302, Location="/elsewhere"), "It redirects"),
        (lambda it: it.wfile.write(b"\x1b[2J\r\n\r\n"), "Cannot fetch"),
    ],
    ids=["huge", "slow", "nested", "wrong types", "text", "redirect", "not HTTP"],
)
def test_a_hostile_answer_is_refused_and_changes_nothing(
    house, watch, state, monkeypatch, route, trick, said
):
    watch()
    kept, house.leaves, house.tricks = state.read_text(), history(12), {route: trick}
    if "within" in said:
        monkeypatch.setattr(remote, "DEADLINE_SECONDS", 0.5)
    with pytest.raises(CommandError, match=said) as refusal:
        watch()
    assert str(refusal.value).isprintable()
    assert state.read_text() == kept


@pytest.mark.parametrize("content", ["", "{}", "a\n" * 3_000_000], ids=["empty", "other", "huge"])
def test_a_spoiled_state_file_is_never_replaced(watch, state, content):
    state.write_text(content)
    with pytest.raises(CommandError, match=r"left as it is|larger than"):
        watch()
    assert state.read_text() == content


@pytest.mark.parametrize("url", ["casino.example.com", "file:///etc/hostname", ""])
def test_what_is_no_web_address_is_refused(watch, url):
    with pytest.raises(CommandError, match="Give the casino's address"):
        watch(url=url)


@pytest.fixture
def ann(house):
    with ObligingWitness("ann") as ann:
        house.cosign = ann.line
        yield ann


def test_each_witness_must_have_cosigned_or_the_head_is_not_kept(house, watch, state, ann):
    assert "Cosigned by ann, at 20" in watch("--witness", ann.vkey)
    kept, house.leaves = state.read_text(), history(12)
    with ObligingWitness("bob") as bob, pytest.raises(CommandError, match="cosignature by bob"):
        watch("--witness", ann.vkey, "--witness", bob.vkey)
    house.cosign = lambda body: ann.line(notes.Head.read(kept).body)
    with pytest.raises(CommandError, match="no valid cosignature by ann"):
        watch("--witness", ann.vkey)
    with pytest.raises(CommandError, match="--witness cannot be used"):
        watch("--witness", "ann")
    assert state.read_text() == kept


@pytest.mark.parametrize("off_by", [-700, 700])
def test_max_age_fails_on_a_cosignature_of_another_time(house, watch, ann, off_by):
    house.cosign = lambda body: ann.line(body, int(time.time()) + off_by)
    watch("--witness", ann.vkey, "--max-age", "1h")
    with pytest.raises(CommandError, match="stands still, or a clock is wrong"):
        watch("--witness", ann.vkey, "--max-age", "10m")


def test_max_age_fails_on_a_log_that_stands_still_however_fresh_its_cosignature(
    house, watch, state, ann
):
    options = "--witness", ann.vkey, "--max-age", "600"
    watch(*options)
    os.utime(state, (time.time() - 700,) * 2)
    watch()
    for _ in range(2):
        with pytest.raises(CommandError, match=r"stands still\. It has had size 11 for 7"):
            watch(*options)
    house.leaves = history(12)
    assert "extends the kept one" in watch(*options)
    with pytest.raises(CommandError, match="give seconds"):
        watch("--max-age", "soon")
