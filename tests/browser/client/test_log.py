import json

import pytest
from playwright.sync_api import expect

from tests.harness.processes import manage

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
