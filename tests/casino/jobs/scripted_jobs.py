"""Settings for a test's worker: every real job is slow, and two quick ones are added."""

from celery.signals import worker_init

from casino import settings as real
from casino.jobs.definitions import Definition
from casino.settings import *  # noqa: F403
from tests.casino.jobs import quick_jobs

ENV = {"DJANGO_SETTINGS_MODULE": __name__}
SLOW = list(real.JOBS)
JOBS = {name: Definition(f"{quick_jobs.__name__}.slow_job", 60, name) for name in SLOW}
JOBS["three_batches"] = Definition(f"{__name__}.three_batches", 60, "Three batches")
JOBS["failing"] = Definition(f"{__name__}.failing", 60, "Failing")

_has_more = [True, True, False]


@worker_init.connect
def end_each_run_after_one_batch(**details):
    from casino.jobs import runner

    runner.BUDGET_SECONDS = 0


def three_batches():
    return _has_more.pop(0)


def failing():
    raise RuntimeError("The job broke.")
