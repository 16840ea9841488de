"""A signal to stop is heard whenever it comes, and whichever thread the kernel hands it to."""

import os
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from django.db import connection

from casino.players import accounts
from tests.harness import stalls
from tests.harness.callers import Player
from tests.harness.processes import ROOT, Process, Server, free_port, wait_for

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="It aims a signal at one thread.")

STOPPED_WHILE_A_WORKER_STARTS = """
import atexit, os, signal, time
from casino.__main__ import main

def stop_and_dawdle():
    os.kill(os.getppid(), signal.SIGTERM)
    time.sleep(1)
    atexit.register(print, "The worker left by itself.")

os.register_at_fork(after_in_child=stop_and_dawdle)
main()
"""


def a_request_is_waiting():
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted")
        return cursor.fetchone()


def terminate_through_another_thread(pid):
    """Linux offers a signal first to the thread whose id was named."""
    threads = {int(task.name) for task in Path(f"/proc/{pid}/task").iterdir()}
    os.kill(min(threads - {pid}), signal.SIGTERM)


@pytest.mark.slow(on_demand=True)
@pytest.mark.only_on("postgresql")
@pytest.mark.parametrize(
    ("send", "how", "times"),
    [(os.kill, signal.SIGTERM, 1), (os.killpg, signal.SIGTERM, 4), (os.killpg, signal.SIGINT, 4)],
    ids=["sigterm", "sigterm to the group, again and again", "ctrl-c, again and again"],
)
def test_the_requests_under_way_are_finished(committed, send, how, times):
    with Server(env=committed) as server, ThreadPoolExecutor() as threads:
        player = Player.register(url=server.url)
        with accounts.locked(player.id):
            deal = threads.submit(player.deal, ("ante", 1))
            wait_for(a_request_is_waiting, "the deal to wait for the lock")
            for _ in range(times):
                send(server.process.pid, how)
                time.sleep(0.1)  # Signals that come together count as one.
            wait_for(lambda: not server.ready(), "the server to stop listening")
        deal.result().expect(201)
        assert server.process.wait(60) == 0


@pytest.mark.slow(on_demand=True)
@on_linux
def test_the_server_hears_a_signal_on_any_thread(committed):
    with Server(env=committed) as server:
        terminate_through_another_thread(server.process.pid)
        assert server.process.wait(60) == 0


@pytest.mark.slow(on_demand=True)
@on_linux
def test_a_worker_hears_a_signal_on_any_thread(committed):
    with Server(env=committed) as server:
        (worker,) = server.workers()
        terminate_through_another_thread(worker)
        wait_for(lambda: worker not in server.children(), "the worker to stop")
        assert wait_for(server.ready, "a new worker")


@pytest.mark.slow(on_demand=True)
@pytest.mark.only_on("sqlite")
def test_a_worker_that_dies_again_and_again_is_replaced(committed):
    with Server(env=committed) as server:
        for _ in range(4):
            (worker,) = server.workers()
            os.kill(worker, signal.SIGKILL)
            wait_for(lambda it=worker: server.workers() - {it} and server.ready(), "a new worker")
        assert server.process.poll() is None


@pytest.mark.slow(on_demand=True)
def test_a_worker_hears_a_signal_while_it_starts(committed):
    command = [sys.executable, "-c", STOPPED_WHILE_A_WORKER_STARTS, "serve", "--port", free_port()]
    with Process(command, env=committed, cwd=ROOT) as server:
        assert server.process.wait(60) == 0
        assert "The worker left by itself." in server.output()


@pytest.mark.only_on("sqlite")
def test_a_request_that_is_still_arriving_is_told_to_try_again(committed):
    with (
        Server(env=committed) as server,
        stalls.stalled_client(server, stalls.HALF_A_BODY) as client,
    ):
        assert server.ready()  # By now the server has read what came before.
        server.process.terminate()
        assert client.recv(12) == b"HTTP/1.1 503"
