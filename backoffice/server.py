"""Runs Granian's workers until a signal says to stop."""

import gc
import logging
import os
import time
from contextlib import suppress
from functools import partial
from typing import Any

from django.urls import get_resolver
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from backoffice import stopping

logger = logging.getLogger(__name__)


def serve(address: str, port: int, *, workers: int, threads: int) -> None:
    # Loaded before the fork, so workers share its memory and a new one is ready at once.
    _application()
    gc.freeze()  # Or a full collection would walk all of it, in the middle of a request.
    stopping.hold_signals_for_workers()
    while True:
        granian = Granian(
            "casino.wsgi:application",
            address=address,
            port=port,
            interface=Interfaces.WSGI,
            workers=workers,
            blocking_threads=threads,
            websockets=False,
            respawn_failed_workers=True,
            workers_kill_timeout=30,
            log_level=LogLevels.warning,
            log_dictconfig={"loggers": {"_granian": {"handlers": [], "propagate": True}}},
        )
        granian.main_loop_interrupt = stopping.LightSleep()
        with suppress(SystemExit):  # Granian gives up when a worker dies twice in five seconds.
            granian.serve(target_loader=partial(_start_worker, os.getpid()), wrap_loader=False)
        if not granian.interrupt_signal:
            logger.error("Starting the workers again.")
            time.sleep(1)
        if granian.interrupt_signal:
            return


def _application() -> Any:
    from casino.wsgi import application

    _ = get_resolver().url_patterns
    return application


def _start_worker(server: int) -> Any:
    stopping.watch(server)
    return _application()
