import json
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.harness.processes import manage
from tests.harness.witnesses import ObligingWitness

pytestmark = [pytest.mark.only_on("sqlite"), pytest.mark.slow(on_demand=True)]


def test_history_waits_for_the_log_checks_the_proof_and_offers_it(visitor, server, tmp_path):
    page = visitor.page
    visitor.arrive()
    bets = [("ante", 1, box) for box in (1, 2, 3)]
    round = visitor.api.finish(visitor.api.deal(*bets).expect(201))
    errors = [{"code": "not_sealed_yet", "detail": "Not yet.", "attr": None}]
    early = {"status": 409, "json": {"errors": errors}, "headers": {"Retry-After": "1"}}
    page.route("**/proof", lambda route: route.fulfill(**early))
    page.goto(f"/#/rounds/{round['id']}")
    status = page.locator(".in-log")
    expect(status).to_contain_text("on its way into the public log")

    manage("run_jobs", "--once", env=server.env)
    page.unroute("**/proof")
    expect(status).to_have_attribute("data-verdict", "match")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download proof").click()
    download.value.save_as(file := tmp_path / "proof.json")
    assert "is in the log" in manage("verify_round", file, env=server.env).stdout

    proof = json.loads(file.read_text())
    first, *rest = proof["entries"]
    name, extra, index, _, *others = first.split("\n")
    false_path = "\n".join([name, extra, index, "A" * 43 + "=", *others])
    for entries in ([false_path, *rest], rest, ["nonsense", *rest]):
        page.route(
            "**/proof", lambda route, _, it=entries: route.fulfill(json=proof | {"entries": it})
        )
        page.reload()
        expect(status).to_have_attribute("data-verdict", "mismatch")


def test_it_checks_each_cosignature_and_says_whose_list_it_is(visitor, server, request):
    page = visitor.page
    visitor.arrive()
    round = visitor.api.finish(visitor.api.red_dog().expect(201))
    with ObligingWitness("ann") as ann, ObligingWitness("bob") as bob:
        bob.answer = lambda call: 404
        manage("run_jobs", "--once", env=server.env)
        page.goto(f"/#/rounds/{round['id']}")
        expect(page.locator(".witnesses")).to_contain_text("names no witness")
        for it in (ann, bob):
            manage("add_witness", it.url, it.vkey, env=server.env)
            request.addfinalizer(partial(manage, "remove_witness", it.name, env=server.env))
        page.reload()
        expect(page.locator(".witnesses [data-verdict=match]")).to_contain_text("ann cosigned")
        expect(page.locator(".witnesses [data-verdict=absent]")).to_contain_text("bob has not")
        expect(page.locator(".witnesses")).to_contain_text("the casino's own word")
        visitor.assert_accessible()

        proof = visitor.api.get(f"rounds/{round['id']}/proof").expect(200)
        for false in (ann.line("another head"), "— ann AAAA\n", ann.line("", at=2**63)):
            entries = [it[: it.index("— ann")] + false for it in proof["entries"]]
            page.route(
                "**/proof", lambda route, _, it=entries: route.fulfill(json=proof | {"entries": it})
            )
            page.reload()
            expect(page.locator(".witnesses [data-verdict=mismatch]")).to_contain_text(
                "ann is false"
            )
