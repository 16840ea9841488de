"""What can stand in a job's way."""

import os
import signal
from contextlib import contextmanager, suppress

import psycopg


@contextmanager
def holding(env, *querysets):
    """Another connection to PostgreSQL holds these rows."""
    with psycopg.connect(env["DATABASE_URL"], cursor_factory=psycopg.ClientCursor) as other:
        for rows in querysets:
            statement, values = rows.values("pk").query.sql_with_params()
            assert other.execute(f"{statement} FOR UPDATE", values).fetchall()
        yield


@contextmanager
def frozen(server):
    """A process that the test started, and its children, keep their sockets and answer nothing."""
    server.process.send_signal(signal.SIGSTOP)
    children = server.children()

    def tell_children(how):
        for pid in children:
            with suppress(ProcessLookupError):
                os.kill(pid, how)

    try:
        tell_children(signal.SIGSTOP)
        yield
    finally:
        tell_children(signal.SIGCONT)
        server.process.send_signal(signal.SIGCONT)
