"""Writes log lines as JSON, or as plain text on a terminal.

Secrets are masked, and a request never waits for its line to be written.
"""

import json
import logging
import os
import re
import threading
import time
from collections import deque
from contextlib import suppress
from contextvars import ContextVar
from datetime import UTC, datetime

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

# Tokens, keys and seeds are 64 hex digits, and PostgreSQL quotes a refused row after DETAIL.
SECRETS = re.compile(r"[0-9a-f]{64}|(?<=DETAIL: ).*|(?<=://)[^/\s@]*:[^/\s@]*(?=@)")


def timestamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="milliseconds")


class Formatter(logging.Formatter):
    def __init__(self, *, as_json: bool) -> None:
        super().__init__()
        self.as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        message = SECRETS.sub("[hidden]", record.getMessage())
        trace = record.exc_info and SECRETS.sub("[hidden]", self.formatException(record.exc_info))
        time = timestamp(datetime.fromtimestamp(record.created, UTC))
        if not self.as_json:
            line = f"{time} {record.levelname} {message.encode('unicode_escape').decode()}"
            return f"{line}\n{trace}" if trace else line
        fields: dict[str, object] = {"time": time, "level": record.levelname, "logger": record.name}
        fields |= {"message": message, "request_id": request_id.get(), "exception": trace}
        fields |= getattr(record, "fields", {})
        return json.dumps({name: value for name, value in fields.items() if value is not None})


class Handler(logging.Handler):
    """Writes to standard error from a thread of its own, and drops lines if nobody reads them."""

    MAX_LINES = 2000
    MORE_ROOM = {"casino.protection": 100_000}  # A restore needs this logger's lines.
    FLUSH_SECONDS = 0.05  # Waking for each line would slow the requests.
    ATOMIC_BYTES = 4096  # A pipe does not mix a write of up to this size with another process's.
    dropped = 0  # Lines that this process has dropped and the metric has not yet counted.

    def __init__(self) -> None:
        super().__init__()
        self.process: int | None = None

    def emit(self, record: logging.LogRecord) -> None:
        if self.process != os.getpid():  # A forked process needs its own writer thread.
            self.process, self.unreported = os.getpid(), 0
            self.lines, self.writing = deque[bytes](), threading.Lock()
            threading.Thread(target=self._keep_writing, name="log", daemon=True).start()
        if len(self.lines) >= self.MORE_ROOM.get(record.name, self.MAX_LINES):
            self.unreported += 1
            Handler.dropped += 1
            return
        try:
            for each in [_drop_notice(self.unreported), record] if self.unreported else [record]:
                self.lines.append(f"{self.format(each)}\n".encode(errors="backslashreplace"))
            self.unreported = 0
        except Exception:
            self.handleError(record)

    def flush(self) -> None:
        """Wait up to a second for the queued lines to be written. `logging` calls this at exit."""
        if self.process == os.getpid():
            deadline = time.monotonic() + 1
            while (self.lines or self.writing.locked()) and time.monotonic() < deadline:
                time.sleep(0.01)

    def _keep_writing(self) -> None:
        while True:
            time.sleep(self.FLUSH_SECONDS)
            # Write to the file descriptor directly. A stuck write to sys.stderr would hold its
            # lock, and so block a fork or an exit.
            with self.writing, suppress(OSError):
                while self.lines:
                    unwritten = self.lines.popleft()
                    while self.lines and len(unwritten) + len(self.lines[0]) <= self.ATOMIC_BYTES:
                        unwritten += self.lines.popleft()
                    while unwritten:
                        unwritten = unwritten[os.write(2, unwritten) :]


def _drop_notice(lines: int) -> logging.LogRecord:
    message = f"{lines} log lines were dropped, since standard error was not being read."
    return logging.LogRecord(__name__, logging.WARNING, "", 0, message, None, None)
