"""deploy/prometheus.yml in a real Prometheus that scrapes a real `serve`."""

import json
import re
import shutil
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
import requests

from benchmarks.database_machines import Machines
from benchmarks.deploy_files import UNPRIVILEGED, example, program
from odds.tasks import watch_drift
from seamless.models import State, Transfer
from tests.harness.callers import Operator
from tests.harness.processes import ROOT, NotInstalled, Process, Server, free_port, wait_for
from tests.hosting.test_alerts import ALERTS, RULES
from tests.seamless.conftest import ann, connect, lose_answer, only, wallet  # noqa: F401
from wallets.models import Witness
from wallets.tasks import seal_ledger

PANELS = json.loads((ROOT / "deploy/grafana.json").read_text())["panels"]
QUERIES = {it["expr"].replace("$__rate_interval", "1m") for p in PANELS for it in p["targets"]}
# A metric, with whatever labels it is chosen by.
SELECTOR = re.compile(r"\b(?:(?:casino|probe|patroni)_\w+|up\b)(?:\{.*?\})?")
SELECTORS = {it for alert in ALERTS for it in SELECTOR.findall(alert["expr"])}


class Prometheus(Process):
    def __init__(self, folder, changes):
        self.address = f"127.0.0.1:{free_port()}"
        changes = {"15s": "1s", "[alerts.yml]": f"[{RULES}]", "[127.0.0.1:9093]": "[]"} | changes
        config = example("prometheus.yml", changes | {"/etc/prometheus": folder})
        (folder / "prometheus.yml").write_text(config)
        options = ["--config.file=prometheus.yml", "--storage.tsdb.path=data"]
        command = [program("prometheus"), *options, f"--web.listen-address={self.address}"]
        super().__init__(command, cwd=folder)

    def ready(self):
        with suppress(requests.RequestException):
            return requests.get(f"http://{self.address}/-/ready", timeout=5).ok

    def values(self, query):
        answer = requests.get(f"http://{self.address}/api/v1/query", {"query": query}, timeout=60)
        assert answer.ok, answer.text
        return [it["value"][1] for it in answer.json()["data"]["result"] if it["value"][1] != "NaN"]

    def wait_for(self, query, value):
        wait_for(lambda: self.values(query) == [str(value)], f"{query} to be {value}")


@pytest.mark.slow
def test_every_rule_and_panel_finds_its_data(committed, redis, wallet, ann, stack, tmp_path):  # noqa: F811
    # With Redis and no Celery, no job runs, so what is set up here stays as it is.
    env = committed | {"REDIS_URL": redis.url, "CASINO_OUTBOUND_NETWORKS": "127.0.0.0/8"}
    server, prober = Server("--workers", 2, env=env), f"127.0.0.1:{free_port()}"
    try:
        prometheus = Prometheus(tmp_path, {":8001": f":{server.port}", "127.0.0.1:9115": prober})
        blackbox = [program("prometheus-blackbox-exporter"), f"--web.listen-address={prober}"]
    except NotInstalled as advice:
        pytest.skip(str(advice))
    (tmp_path / "blackbox.yml").write_text("modules: {http_2xx: {prober: http}}")
    (tmp_path / "casino.key").write_text(Operator.named(scopes=["metrics"]).token + "\n")

    stack("Ks Kd Kc")
    wallet.answer = only("win", lose_answer)
    ann.red_dog(currency="USD").expect(201)
    Transfer.objects.filter(kind="win").update(state=State.STUCK)
    seal_ledger()
    watch_drift()
    Witness.objects.create(name="witness.example")

    with prometheus, Process([*blackbox, "--config.file=blackbox.yml"], cwd=tmp_path), server:
        ann.url, wallet.answer = server.url, lose_answer
        assert ann.get("wallets/USD").status == 503
        empty = QUERIES | {it for it in SELECTORS if "patroni" not in it}

        def all_have_data():
            ann.get("me").expect(200)  # A latency needs requests between two scrapes.
            empty.difference_update([it for it in empty if prometheus.values(it)])
            return not empty

        with suppress(TimeoutError):
            wait_for(all_have_data, "data")
        assert empty == set()
        prometheus.wait_for("sum(probe_success)", 2)
        prometheus.wait_for('ALERTS{alertname="CasinoTransferStuck", alertstate="firing"}', 1)


@pytest.mark.slow(on_demand=True)
def test_the_loss_of_a_database_machine_is_seen(tmp_path):
    with ExitStack() as running:
        folder = Path(running.enter_context(tempfile.TemporaryDirectory()))
        if UNPRIVILEGED:
            shutil.chown(folder, **UNPRIVILEGED)
        try:
            machines = Machines(running, folder, synchronous=True)
            members = [f"{it.host}:{it.ports[8008]}" for it in machines.all]
            changes = {"targets: []": f"targets: {members}"}
            changes |= dict.fromkeys([":8001", ":9115"], f":{free_port()}")
            prometheus = running.enter_context(Prometheus(tmp_path, changes))
        except NotInstalled as advice:
            pytest.skip(str(advice))
        short = 'count(ALERTS{alertname="CasinoClusterShort"}) or vector(0)'
        prometheus.wait_for("sum(patroni_postgres_running)", 3)
        prometheus.wait_for(short, 0)
        machines.find("sync").crash()
        prometheus.wait_for(short, 1)
