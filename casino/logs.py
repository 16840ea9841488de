"""Log lines: JSON for a machine, plain text for a terminal. Neither lets a secret through."""

import json
import logging
import re
from contextvars import ContextVar
from datetime import UTC, datetime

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
