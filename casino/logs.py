"""Log lines: JSON for a machine, plain text for a terminal. No secret gets out, and none waits."""

import json
import logging
import os
import re
import threading
from contextlib import suppress
from contextvars import ContextVar
from datetime import UTC, datetime
from queue import Full, Queue

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

# Tokens, keys and seeds are 64 hex digits, and PostgreSQL quotes a refused row after DETAIL.
SECRETS = re.compile(r"[0-9a-f]{64}|(?<=DETAIL: ).*|(?<=://)[^/\s@]*:[^/\s@]*(?=@)")


class Formatter(logging.Formatter):
    def __init__(self, *, as_json: bool) -> None:
        super().__init__()
        self.as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        message = SECRETS.sub("[hidden]", record.getMessage())
        trace = record.exc_info and SECRETS.sub("[hidden]", self.formatException(record.exc_info))
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        if not self.as_json:
            line = f"{time} {record.levelname} {message.encode('unicode_escape').decode()}"
            return f"{line}\n{trace}" if trace else line
        fields: dict[str, object] = {"time": time, "level": record.levelname, "logger": record.name}
        fields |= {"message": message, "request_id": request_id.get(), "exception": trace}
        fields |= getattr(record, "fields", {})
        return json.dumps({name: value for name, value in fields.items() if value is not None})


class Handler(logging.Handler):
    """Writes to standard error from a thread of its own, and drops lines if nobody reads them."""

    ROOM = 2000
    dropped = 0  # In this process, since the metric last took them.

    def __init__(self) -> None:
        super().__init__()
        self.process: int | None = None

    def emit(self, record: logging.LogRecord) -> None:
        if self.process != os.getpid():  # A fork leaves the thread behind.
            self.process, self.unreported = os.getpid(), 0
            self.lines: Queue[str | threading.Event] = Queue(self.ROOM)
            threading.Thread(target=_write, args=[self.lines], name="log", daemon=True).start()
        try:
            if self.unreported:
                self.lines.put_nowait(self.format(_gap(self.unreported)))
                self.unreported = 0
            self.lines.put_nowait(self.format(record))
        except Full:
            self.unreported += 1
            Handler.dropped += 1
        except Exception:
            self.handleError(record)

    def flush(self) -> None:
        """As the process ends. Even then, a reader gets only a second."""
        if self.process == os.getpid():
            with suppress(Full):
                self.lines.put(written := threading.Event(), timeout=0.5)
                written.wait(0.5)


def _gap(lines: int) -> logging.LogRecord:
    message = f"{lines} log lines were dropped, since standard error was not being read."
    return logging.LogRecord(__name__, logging.WARNING, "", 0, message, None, None)


def _write(lines: Queue[str | threading.Event]) -> None:
    while True:
        line = lines.get()
        if isinstance(line, threading.Event):
            line.set()
            continue
        # Not through sys.stderr, whose lock a stuck write would hold against a fork or an exit.
        with suppress(OSError):
            unwritten = f"{line}\n".encode(errors="backslashreplace")
            while unwritten:
                unwritten = unwritten[os.write(2, unwritten) :]
