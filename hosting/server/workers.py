"""gunicorn keeps the workers running, and each serves the gateway with aiohttp."""

import gc
import os
import resource
import shutil
import signal
import sys
import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.urls import get_resolver
from gunicorn.app.base import BaseApplication

from casino.jobs import scheduler_process
from hosting.server.cpu_affinity import CoreAssignments

STOP_SECONDS = 30
MAX_CONNECTIONS = 10_000
STOP_SIGNALS = {signal.SIGINT, signal.SIGQUIT, signal.SIGTERM}
# Linux spreads connections evenly over a socket for each worker. macOS would give them all to one,
# so there the workers share a socket.
SOCKET_EACH = sys.platform == "linux"


class Server(BaseApplication):  # type: ignore[misc]
    """The gunicorn application.

    Create it before prometheus_client is imported, because that library reads
    PROMETHEUS_MULTIPROC_DIR on import. Forked workers also leave `run`, by raising SystemExit, so
    cleanup that only the master process may do belongs in `on_exit`.
    """

    def __init__(self, address: str, port: int, *, workers: int, threads: int, pin: bool) -> None:
        self.threads, self.cleanup = threads, ExitStack()
        self.cores = CoreAssignments(workers if pin else 0)
        self.folder = Path(tempfile.gettempdir(), f"casino-{os.urandom(8).hex()}")
        if workers > 1:  # The workers share their metrics through files in this folder.
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(self.folder)
        self.options = {
            "bind": f"[{address}]:{port}" if ":" in address else f"{address}:{port}",
            "workers": workers,
            "worker_class": "aiohttp.GunicornUVLoopWebWorker",
            "worker_tmp_dir": str(self.folder),
            # Workers share the loaded app's memory, and a new one starts at once.
            "preload_app": True,
            "reuse_port": SOCKET_EACH,
            "graceful_timeout": STOP_SECONDS,
            "control_socket_disable": True,
            "logconfig_dict": settings.LOGGING,
            "when_ready": lambda arbiter: self._start_scheduler(),
            "pre_fork": lambda arbiter, worker: self.cores.assign(worker),
            "post_fork": lambda arbiter, worker: self.cores.pin(worker),
            "child_exit": lambda arbiter, worker: self._on_worker_exit(worker),
            "on_exit": lambda arbiter: self.cleanup.close(),
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        self._make_folder()
        self.cleanup.callback(shutil.rmtree, self.folder, ignore_errors=True)
        from hosting.server import gateway

        _ = get_resolver().url_patterns  # Import every view before the fork.
        # Freeze what is loaded, so that no garbage collection scans it all during a request.
        gc.freeze()
        # A play thread releases the GIL at each statement, and must get it back quickly from a
        # thread that is computing a report.
        sys.setswitchinterval(0.001)
        _raise_file_limit()
        # Block the stop signals across a fork. Until a worker installs its own handlers, the
        # master's inherited ones would swallow them.
        os.register_at_fork(before=_block_signals, after_in_parent=_unblock_signals)

        async def make_runner() -> Any:
            _unblock_signals()  # The worker's event loop is running, so it can handle signals.
            return gateway.runner(self.threads)

        return make_runner

    def _on_worker_exit(self, ended: object) -> None:
        self.cores.release(ended)
        # A cleaner of temporary files may have removed the folder that a new worker needs.
        self._make_folder()

    def _make_folder(self) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)

    def _start_scheduler(self) -> None:
        if not settings.REDIS_URL:
            self.cleanup.enter_context(scheduler_process.scheduler())


_block_signals = partial(signal.pthread_sigmask, signal.SIG_BLOCK, STOP_SIGNALS)
_unblock_signals = partial(signal.pthread_sigmask, signal.SIG_UNBLOCK, STOP_SIGNALS)


def _raise_file_limit() -> None:
    """Each connection is an open file, and some systems allow only 256 by default."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MAX_CONNECTIONS if hard == resource.RLIM_INFINITY else min(MAX_CONNECTIONS, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
