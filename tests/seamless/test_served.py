"""The SDK against real servers, whose requests give up their threads while they wait."""

import json
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Event

from tests.concurrency import together
from tests.harness.callers import POKER, RED_DOG
from tests.harness.processes import Server, wait_for
from tests.seamless.conftest import command, only, settle, transfers
from wallets.tasks import seal_ledger

FIVE_BOXES = [(spot, 1, box) for box in range(1, 6) for spot in ("ante", "pairplus")]


def test_the_sdk_plays_through_a_hung_wallet_and_a_killed_server(
    committed, connect, wallet, request, tmp_path
):
    env = committed | {"CASINO_OUTBOUND_NETWORKS": "127.0.0.0/8"}
    hung, released = connect("brio"), Event()
    request.addfinalizer(released.set)
    with Server("--workers", 1, env=env) as server, ThreadPoolExecutor(12) as threads:
        # More players wait for Brio's wallet than the server has threads.
        waiting = [hung.launch(url=server.url) for _ in range(12)]
        hung.answer = only("bet", lambda call: (call.take(), released.wait(60), None)[-1])
        ann = wallet.launch("1000", url=server.url)
        for player in waiting:
            threads.submit(player.red_dog, currency="USD")
        wait_for(lambda: len(hung.books.transactions) == 12, "the debits")
        assert transfers() == [("bet", -100, "pending")] * 12

        twins = together(*[partial(ann.red_dog, currency="USD", key="once")] * 2)
        assert twins[0].expect(201)["id"] == twins[1].expect(201)["id"]
        assert wallet.kinds().count("bet") == 1
        hung.answer = lambda call: released.wait(60) and None
        server.kill()

    released.set()
    hung.answer = lambda call: call.take()
    with Server(env=env) as server:
        ann.url = server.url
        assert {RED_DOG, POKER} < {it["identifier"] for it in wallet.client(ann.url).list_games()}
        rounds = [ann.finish(twins[0].body, "raise")]
        while not any(len(it["bets"]) == 2 for it in rounds):
            rounds.append(ann.finish(ann.red_dog(currency="USD").expect(201), "raise"))
        rounds.append(ann.finish(ann.deal(*FIVE_BOXES, currency="USD").expect(201)))
        assert len(rounds[-1]["bets"]) == 15
        net = sum(float(it["paid"]) - float(it["staked"]) for it in rounds)
        assert rounds[-1]["balance"] == wallet.balance_of(ann) == f"{1000 + net:.2f}"

        seal_ledger()
        for round in rounds[-2:]:
            for document in ("receipt", "proof"):
                path, file = f"rounds/{round['id']}/{document}", tmp_path / "saved.json"
                wait_for(lambda path=path: ann.get(path).status == 200, "the log")
                file.write_text(json.dumps(ann.get(path).body))
                assert "Verified" in command("verify_round", file)

    request.getfixturevalue("clock").advance(minutes=1)
    settle()
    assert {hung.balance_of(it) for it in waiting} == {"100.00"}
    assert all(hung.books.rounds.values())
    assert all(wallet.books.rounds.values())
    assert "sound" in command("audit")
