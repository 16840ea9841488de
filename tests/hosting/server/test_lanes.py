"""The bounds of a lane, with work that ends only when the test says so."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from time import monotonic

import pytest

from casino.refusals import Unavailable
from hosting.server import lanes
from hosting.server.caller_queues import CallerQueues
from hosting.server.wsgi import Answer


def run(scene):
    with ThreadPoolExecutor(1) as thread:  # The browser tests leave a loop running in this one.
        return thread.submit(asyncio.run, scene).result()


async def code_of(working):
    try:
        return await working
    except Unavailable as refusal:
        return refusal.code


def test_overdue_work_holds_its_queue_so_its_repeats_never_begin():
    begun, release = [], Event()

    def work():
        begun.append(1)
        release.wait(60)
        return Answer(200, [], b"")

    async def scene():
        lane = lanes.Lane("test", 4, queue_timeout=0.5, answer_timeout=1.5)
        queues = CallerQueues()
        items = (lanes.WorkItem(work, lane, "a", since=monotonic()) for _ in range(3))
        codes = [await code_of(queues.run(item, "ann")) for item in items]
        release.set()
        return codes

    assert run(scene()) == ["answer_overdue", "server_busy", "server_busy"]
    assert begun == [1]


def test_a_full_lane_refuses_and_so_does_a_free_one_after_the_queue_timeout(monkeypatch):
    monkeypatch.setattr(lanes, "MAX_REQUESTS", 3)

    async def scene():
        lane, release = lanes.Lane("test", 1), Event()
        late = await code_of(lanes.run(lambda: "begun", lane, "a", since=monotonic() - 60))
        working = [code_of(lanes.run(release.wait, lane, "a", since=monotonic())) for _ in range(4)]
        asyncio.get_running_loop().call_later(0.1, release.set)
        return late, await asyncio.gather(*working)

    assert run(scene()) == ("server_busy", [True, True, True, "server_busy"])


@pytest.mark.parametrize(
    ("request_line", "body", "lane"),
    [
        ("POST /api/v1/rounds", b"{}", "play"),
        ("GET /readyz", b"", "play"),
        ("GET /healthz", b"", "pages"),
        ("POST /api/v1/players/", b"{}", "passwords"),
        ("POST /api/v1/tokens", b'{"launch_code": "0a"}', "operator"),
        ("POST /api/v1/tokens", b'{"launch_code": "0a", "password": "x"}', "passwords"),
        ("POST /admin/login/", b"", "passwords"),
        ("POST /api/v1/operator/players", b"{}", "operator"),
        ("GET /api/v1/operator/reports/close", b"", "reports"),
        ("GET /admin/reports/close/", b"", "reports"),
        ("GET /api/schema", b"", "admin"),
        ("GET /", b"", "play"),
        ("GET /play/acme", b"", "play"),
    ],
)
def test_each_kind_of_work_has_its_lane(request_line, body, lane):
    all_lanes = lanes.Lanes(1)
    assert all_lanes.of(*request_line.split(), body) is getattr(all_lanes, lane)
