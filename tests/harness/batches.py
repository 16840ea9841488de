"""Runs requests in this process as `serve` would if they all arrived at one moment."""

import asyncio
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial
from threading import Thread
from time import monotonic

from django.db import connection

from hosting.server.batch_thread import BatchThread, PausableItem
from hosting.server.lanes import Lane


class Batcher:
    def __init__(self, loop):
        self.loop, self.thread = loop, BatchThread("test")
        self.lane = Lane("test", 2, queue_timeout=60, answer_timeout=60)

    def start(self, *requests, operators=None):
        """A future for each. None begins before all are waiting."""
        futures = [Future() for _ in requests]

        def pass_on(future, done):
            if done.exception():
                future.set_exception(done.exception())
            else:
                future.set_result(done.result())

        async def arrive():
            items = [
                PausableItem(self.thread, it, self.lane, operator, since=monotonic())
                for it, operator in zip(requests, operators or "a" * len(requests), strict=True)
            ]
            with self.thread.arrival:
                for item in items:
                    item.start()
            for item, future in zip(items, futures, strict=True):
                item.result.add_done_callback(partial(pass_on, future))

        asyncio.run_coroutine_threadsafe(arrive(), self.loop)
        return list(futures)

    def __call__(self, *requests, **options):
        return [it.result(60) for it in self.start(*requests, **options)]


@contextmanager
def batcher():
    loop = asyncio.new_event_loop()
    Thread(target=loop.run_forever, daemon=True).start()
    running = Batcher(loop)
    try:
        yield running
    finally:
        running(lambda: connection.close())
        loop.call_soon_threadsafe(loop.stop)
