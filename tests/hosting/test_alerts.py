"""deploy/alerts.yml under `promtool test rules`, on a casino of two nodes."""

import json
import subprocess
from typing import NamedTuple

import pytest
import yaml

from benchmarks.deploy_files import program
from tests.harness.processes import ROOT, NotInstalled

RULES = ROOT / "deploy/alerts.yml"
ALERTS = [it for group in yaml.safe_load(RULES.read_text())["groups"] for it in group["rules"]]

DEALS = 'method="POST", route="api/v1/rounds"'
HEALTHZ, READYZ = (
    f'probe_success{{job="casino-probes", instance="a/{it}"}}' for it in ("healthz", "readyz")
)
UP, DROPPED = 'up{job="casino", instance="a"}', 'casino_log_lines_dropped_total{instance="a"}'
ERRORS = f'casino_request_seconds_count{{instance="a", {DEALS}, status="503"}}'
QUICK = f'casino_request_seconds_bucket{{instance="a", {DEALS}, le="1.0"}}'
MEMBERS = [f'patroni_postgres_running{{job="casino-patroni", instance="db{n}"}}' for n in "123"]
FINDINGS = "casino_audit_findings{NODE}"
DRIFT = 'casino_drift{NODE, rule_set="1", currency="USD"}'
LATE = 'casino_job_late{NODE, name="any"}'
OPEN = "casino_open_rounds{NODE}"
BACKLOG, RETIRED = "casino_webhook_age_seconds{NODE}", "casino_webhooks_retired{NODE}"
UNSETTLED = 'casino_transfer_age_seconds{NODE, operator="acme"}'
STUCK = 'casino_transfers_owed{NODE, operator="acme", state="stuck"}'
FAILED = 'casino_wallet_error_ratio{NODE, operator="acme"}'
CALLS = 'casino_wallet_recent_calls{NODE, operator="acme"}'
LATENCY = 'casino_wallet_latency_seconds{NODE, operator="acme", percentile="95"}'
REFUSING = 'casino_witness_failing{NODE, witness="w"}'
SILENT = 'casino_witness_age_seconds{NODE, witness="w"}'

# 31 samples, in promtool's notation. A number stays as it is, and both nodes give a series that
# has NODE. Each is as near to its threshold as it may be.
HEALTHY = {
    **dict.fromkeys([HEALTHZ, READYZ, UP, *MEMBERS], 1),
    **{f'up{{job="casino-patroni", instance="db{n}"}}': 1 for n in "123"},
    **dict.fromkeys([FINDINGS, DRIFT, LATE, RETIRED, REFUSING], 0),
    **dict.fromkeys([BACKLOG, UNSETTLED, SILENT], 300),
    DROPPED: 7,
    ERRORS: "0+9x30",
    ERRORS.replace("503", "201"): "0+991x30",
    'casino_request_seconds_count{instance="a", route="readyz", status="503"}': "0+500x30",
    QUICK: "0+951x30",
    **{QUICK.replace("1.0", le): "0+1000x30" for le in ("5.0", "+Inf")},
    **{
        QUICK.replace("1.0", le).replace("rounds", "operator/reports/games"): values
        for le, values in {"1.0": 0, "5.0": "0+500x30", "+Inf": "0+500x30"}.items()
    },
    STUCK.replace("stuck", "owed"): 5,
    FAILED: 0.03,
    CALLS: 500,
    LATENCY: 1,
}


class Case(NamedTuple):
    alert: str | None  # The only one that fires, and it fires once.
    changes: dict
    minutes: int = 1  # Between two samples.


CASES = [
    Case(None, {}),
    Case("CasinoNodeDown", {HEALTHZ: "1x28 0 0"}),
    Case("CasinoNodeNotReady", {READYZ: "1x28 0 0"}),
    Case(None, {HEALTHZ: "1x29 0", READYZ: "1x29 0", UP: "1x29 0"}),
    Case("CasinoScrapesFailing", {UP: 0}),
    Case("CasinoScrapesFailing", {UP: "1 0 " * 16}),
    Case("CasinoUnwatched", {FINDINGS: "0x27 stale"}),
    Case("CasinoUnwatched", {HEALTHZ: "1x27 stale", READYZ: "1x27 stale"}),
    Case("CasinoServerErrors", {ERRORS: "0+11x30"}),
    Case(None, {ERRORS: "0x25 500x4"}),  # A failover.
    Case("CasinoSlow", {QUICK: "0+949x30"}),
    Case("CasinoLogLinesDropped", {DROPPED: "7x29 8"}),
    Case(None, {DROPPED: "7x28 0 0"}),  # A restart.
    Case("CasinoClusterShort", {MEMBERS[0]: 0}),
    Case("CasinoClusterShort", dict.fromkeys(MEMBERS, "1x27 stale")),
    Case(None, {it: "_" for it in HEALTHY if "patroni" in it}),  # No cluster.
    Case("CasinoAuditFindings", {FINDINGS: "0x29 1"}),
    Case("CasinoDrift", {DRIFT: "0x29 1"}),
    Case("CasinoJobLate", {LATE: "0x24 1x5"}),
    Case(None, {LATE: "0x25 1x4"}),
    Case("CasinoOpenRoundsGrowing", {OPEN: "50x28 201 201"}, minutes=60),
    Case(None, {OPEN: "50x28 200 200"}, minutes=60),
    Case("CasinoWebhookBehind", {BACKLOG: 301}),
    Case("CasinoWebhookRetired", {RETIRED: 1}),
    Case("CasinoTransferOverdue", {UNSETTLED: 301}),
    Case("CasinoTransferStuck", {STUCK: "_x30 1"}),
    Case("CasinoWalletFailing", {FAILED: 0.032}),
    Case("CasinoWalletFailing", {FAILED: 1, CALLS: 3}),
    Case(None, {FAILED: 1, CALLS: 2}),
    Case("CasinoWalletSlow", {LATENCY: 1.1}),
    Case(None, {LATENCY: "1x24 9x5"}),
    Case("CasinoWitnessFailing", {REFUSING: "0x28 1 1"}),
    Case(None, {REFUSING: "0x29 1"}),
    Case("CasinoWitnessSilent", {SILENT: 301}),
    Case("CasinoWitnessSilent", {SILENT: "Inf " * 31}),
]


def for_promtool(case):
    series = {
        name.replace("NODE", f'job="casino", instance="{node}"'): (
            values if isinstance(values, str) else f"{values}x30"
        )
        for name, values in (HEALTHY | case.changes).items()
        for node in "ab"
    }
    firing = {
        "expr": 'count by (alertname) (ALERTS{alertstate="firing"})',
        "eval_time": f"{30 * case.minutes}m",
        "exp_samples": [{"labels": f'{{alertname="{case.alert}"}}', "value": 1}] * bool(case.alert),
    }
    test = {
        "name": str(case),
        "interval": f"{case.minutes}m",
        "input_series": [{"series": name, "values": values} for name, values in series.items()],
        "promql_expr_test": [firing],
    }
    return {"rule_files": [str(RULES)], "evaluation_interval": test["interval"], "tests": [test]}


def test_each_alert_fires_alone_and_only_past_its_threshold(tmp_path):
    try:
        promtool = program("promtool", package="prometheus")
    except NotInstalled as advice:
        pytest.skip(str(advice))
    files = {tmp_path / f"{number}.yml": case for number, case in enumerate(CASES)}
    for file, case in files.items():
        file.write_text(json.dumps(for_promtool(case)))
    done = subprocess.run([promtool, "test", "rules", *files], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_each_alert_has_a_case():
    assert {it["alert"] for it in ALERTS} == {it.alert for it in CASES if it.alert}
