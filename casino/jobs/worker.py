"""In a Celery worker, each job has a thread of its own, which the job's messages wake."""

from threading import Event, Lock

from django.db import connection

from casino.jobs import runner

_wanted: dict[str, Event] = {}
_starting = Lock()


def wake(name: str) -> None:
    """Ask the job's thread to run it. Any number of calls during a run cause just one more run."""
    with _starting:
        if name not in _wanted:
            wanted = Event()
            runner.start_thread(name, lambda: _run_when(wanted, name))
            _wanted[name] = wanted
    _wanted[name].set()


def _run_when(wanted: Event, name: str) -> None:
    while wanted.wait():
        wanted.clear()
        with runner.surviving_faults(name):
            runner.run(name)
            connection.close()  # The database may restart before the next run.
