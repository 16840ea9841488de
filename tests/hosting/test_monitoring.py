import json
import logging
import os
import shutil
import signal
import sys
from datetime import timedelta
from decimal import Decimal

import pytest
from prometheus_client.parser import text_string_to_metric_families

from casino.jobs.models import Job
from casino.operators import api_keys
from hosting import logs
from tests.harness.callers import PASSWORD, Caller, Operator, Player
from tests.harness.processes import Server, manage, wait_for


def test_metrics_add_up_across_workers_and_logs_hold_no_secret(committed):
    with Server("--workers", 2, env=committed) as server:
        operator = Operator(api_keys.create("metrics", operator="house"), server.url)
        player = Player.register(url=server.url)
        rounds = [player.deal(("pairplus", 1)).expect(201) for _ in range(30)]
        player.deal(("ante", 2)).expect(201)
        traced = player.send("GET", "me?x=" + PASSWORD, headers={"X-Request-ID": "trace-1"})
        assert player.get("/metrics").status == Caller(url=server.url).get("/metrics").status == 401
        families = text_string_to_metric_families(operator.get("/metrics").expect(200))
        server.stop()
        output = server.output()

    samples = {
        (it.name, *sorted(it.labels.values())): it.value for each in families for it in each.samples
    }
    assert samples["casino_request_seconds_count", "201", "POST", "api/v1/rounds"] == 31
    assert (samples["casino_rounds_total",], samples["casino_open_rounds",]) == (31, 1)
    assert samples["casino_stakes_minor_units_total", "FUN"] == 3200
    paid = sum(Decimal(round["paid"]) for round in rounds)
    assert samples["casino_payouts_minor_units_total", "FUN"] == paid * 100
    assert ("casino_job_age_seconds", "wallets.tasks.seal_ledger") in samples

    lines = [json.loads(line) for line in output.splitlines() if line.startswith("{")]
    assert traced.headers["X-Request-ID"] == "trace-1"
    assert [it["status"] for it in lines if it.get("request_id") == "trace-1"] == [200]
    for secret in (player.token, operator.token, "lucky", rounds[0]["fairness"]["server_seed"]):
        assert secret not in output


@pytest.mark.only_on("sqlite")
def test_a_job_is_late_after_two_of_its_intervals_and_a_minute(operator, clock, settings):
    def on_time():
        families = text_string_to_metric_families(operator.get("/metrics").expect(200))
        (late,) = [it.samples for it in families if it.name == "casino_job_late"]
        assert {it.labels["name"] for it in late} == set(settings.JOBS)
        return [it.labels["name"] for it in late if not it.value]

    job = Job.objects.create(name="wallets.tasks.seal_ledger", succeeded_at=clock.now)
    clock.now += 2 * job.interval + timedelta(minutes=1)
    assert on_time() == [job.name]
    clock.advance(seconds=1)
    assert on_time() == []


@pytest.mark.parametrize("as_json", [True, False])
def test_a_log_line_hides_secrets_and_cannot_be_forged(as_json):
    try:
        raise ValueError("DETAIL: Failing row contains " + "Ks Qs Jd".lower())
    except ValueError:
        text = "seed " + "ab" * 32 + " redis://:hunter2@host\nERROR forged"
        record = logging.LogRecord("x", logging.ERROR, "", 0, text, None, sys.exc_info())
    line = logs.Formatter(as_json=as_json).format(record)
    assert not [secret for secret in ("abab", "hunter2", "ks qs", "\nERROR") if secret in line]
    assert "ValueError" in line


@pytest.mark.only_on("sqlite")
def test_the_deployment_check_is_clean_for_a_public_url(committed):
    env = committed | {"CASINO_PUBLIC_URL": "https://casino.example"}
    assert "no issues" in manage("check", "--deploy", "--fail-level", "WARNING", env=env).stdout


@pytest.mark.only_on("sqlite")
def test_no_request_fails_when_the_temporary_folder_is_cleaned(committed, operator, tmp_path):
    with Server("--workers", 2, env=committed | {"TMPDIR": str(tmp_path)}) as server:
        operator.url = server.url
        player = operator.new_player()
        wait_for(lambda: len(server.workers()) == 2, "both workers")
        shutil.rmtree(tmp_path)
        killed = server.workers()
        for worker in killed:
            os.kill(worker, signal.SIGKILL)
        wait_for(lambda: len(server.workers() - killed) == 2 and server.ready(), "new workers")
        shutil.rmtree(tmp_path, ignore_errors=True)
        assert [operator.deposit(player, 1).status for _ in range(8)] == [201] * 8
        assert "casino_open_rounds" in operator.get("/metrics").expect(200)
