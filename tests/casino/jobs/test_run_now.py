"""The admin's Run now with Celery."""

import pytest
from redis import Redis

from casino.event_log.models import Event
from casino.jobs import broker
from casino.jobs.models import Job
from tests.harness.obstacles import frozen
from tests.harness.office import do

pytestmark = pytest.mark.only_on("sqlite")

SEAL = "wallets.tasks.seal_ledger"


def waiting(redis):
    return Redis.from_url(redis.url).llen("celery")


def test_run_now_says_whether_it_could_and_logs_only_what_it_did(
    redis, staff, settings, monkeypatch
):
    def press():
        page = do(staff, Job, SEAL, "run").text
        return "It will start shortly" in page, "could not be started" in page

    settings.REDIS_URL = redis.url
    Job.objects.create(name=SEAL)
    monkeypatch.setattr(broker, "MAX_WAITING", 1)
    with frozen(redis):
        assert press() == (False, True)
    assert waiting(redis) == 0
    redis.kill()
    assert press() == (False, True)
    redis.start()
    Redis.from_url(redis.url).config_set("maxmemory", 1)
    assert press() == (False, True)
    Redis.from_url(redis.url).config_set("maxmemory", 0)
    assert press() == (True, False)
    assert press() == (False, True)  # No worker has taken the last.
    assert (waiting(redis), Event.objects.filter(action="job_requested").count()) == (1, 1)
