"""`/metrics`. Latency covers all the workers of this node. The rest is read from the database."""

import os
from collections import Counter
from collections.abc import Iterator
from math import inf
from pathlib import Path

from django.db.models import Sum
from django.http import HttpResponse
from django.utils import timezone
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, CollectorRegistry, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector
from rest_framework.request import Request

from audit.models import Finding
from casino.jobs.models import Job
from casino.operators import isolation
from casino.operators.models import Scope
from casino.players.api.access import OperatorView
from games.models import NextSeed, Round
from integrations.models import Webhook
from integrations.webhooks import backlog
from odds import drift
from seamless import watching
from wallets import totals
from wallets.chain import FREE_BETS
from wallets.models import Currency, Witness


class Books(Collector):
    def collect(self) -> Iterator[Metric]:
        dealt = NextSeed.objects.aggregate(sum=Sum("dealt", default=0))["sum"]
        yield CounterMetricFamily("casino_rounds", "Rounds dealt.", dealt)
        unfinished = Round.objects.filter(ended_at=None).count()
        yield GaugeMetricFamily("casino_open_rounds", "Rounds waiting for a decision.", unfinished)

        moved: Counter[tuple[str, str]] = Counter()
        for (_, currency, account, kind), amount in totals.by_day().items():
            moved[kind, currency] += 0 if account == FREE_BETS else abs(amount)
        for kind in ("stake", "payout"):
            family = CounterMetricFamily(
                f"casino_{kind}s_minor_units", f"All {kind}s, voided ones too.", labels=["currency"]
            )
            for code in Currency.objects.order_by("code").values_list("code", flat=True):
                family.add_metric([code], moved[kind, code])
            yield family

        ages = GaugeMetricFamily(
            "casino_job_age_seconds", "Since it last succeeded.", labels=["name"]
        )
        late = GaugeMetricFamily("casino_job_late", "1 if it is overdue.", labels=["name"])
        now = Job.now()
        for job in Job.scheduled():
            ages.add_metric([job.name], job.age(now))
            late.add_metric([job.name], job.is_late(now))
        yield from (ages, late)

        live = backlog.dated(Webhook.objects.filter(retired_at=None))
        waiting = filter(None, live.values_list("waiting_since", flat=True))
        age = (now - min([now, *waiting])).total_seconds()
        yield GaugeMetricFamily("casino_webhook_age_seconds", "Of the oldest undelivered.", age)
        retired = Webhook.objects.exclude(retired_at=None).count()
        yield GaugeMetricFamily("casino_webhooks_retired", "They answered 410.", retired)

        findings = Finding.objects.filter(acknowledged_at=None).count()
        yield GaugeMetricFamily("casino_audit_findings", "Not yet acknowledged.", findings)

        drifting = GaugeMetricFamily(
            "casino_drift", "1 if payouts are outside their band.", labels=["rule_set", "currency"]
        )
        for it in drift.measure_all():
            drifting.add_metric([str(it.rule_set.id), it.currency.code], it.outside)
        yield drifting


class OperatorsWallets(Collector):
    def collect(self) -> Iterator[Metric]:
        def gauge(name: str, meaning: str, *labels: str) -> GaugeMetricFamily:
            return GaugeMetricFamily(f"casino_{name}", meaning, labels=["operator", *labels])

        owed = gauge("transfers_owed", "Not yet taken by the wallet.", "currency", "state")
        amounts = gauge(
            "transfers_owed_minor_units", "Their sum.", "currency", "state", "direction"
        )
        ages = gauge("transfer_age_seconds", "Of the oldest unsettled.")
        calls = gauge("wallet_recent_calls", "From which latency and errors are taken.")
        latency = gauge("wallet_latency_seconds", "Of recent calls.", "percentile")
        errors = gauge("wallet_error_ratio", "The share of recent calls that failed.")
        now = timezone.now()
        for it in watching.watch_all(now):
            for debt in it.owed:
                which = [it.operator, debt.currency.code, debt.state]
                owed.add_metric(which, debt.transfers)
                amounts.add_metric([*which, "to_player"], debt.to_players)
                amounts.add_metric([*which, "from_player"], debt.from_players)
            ages.add_metric([it.operator], it.age(now).total_seconds())
            calls.add_metric([it.operator], len(it.times))
            if it.median is not None and it.slow is not None:
                latency.add_metric([it.operator, "50"], it.median / 1000)
                latency.add_metric([it.operator, "95"], it.slow / 1000)
                errors.add_metric([it.operator], it.errors / len(it.times))
        yield from (owed, amounts, ages, calls, latency, errors)


class Witnesses(Collector):
    def collect(self) -> Iterator[Metric]:
        def gauge(name: str, meaning: str) -> GaugeMetricFamily:
            return GaugeMetricFamily(f"casino_witness_{name}", meaning, labels=["witness"])

        failing = gauge("failing", "1 if it did not cosign when it was last asked.")
        ages, now = gauge("age_seconds", "Since it last cosigned."), Job.now()
        for it in Witness.objects.all():
            failing.add_metric([it.name], bool(it.error))
            age = abs(now - it.cosigned_at).total_seconds() if it.cosigned_at else inf
            ages.add_metric([it.name], age)
        yield from (failing, ages)


class Metrics(OperatorView):
    schema = None
    read_scope = Scope.METRICS
    house_only = ("GET",)

    @isolation.unconfined()
    def get(self, request: Request) -> HttpResponse:
        registry = CollectorRegistry()
        registry.register(Books())
        registry.register(OperatorsWallets())
        registry.register(Witnesses())
        if folder := os.environ.get("PROMETHEUS_MULTIPROC_DIR"):
            # A cleaner of temporary files may have removed the folder.
            Path(folder).mkdir(mode=0o700, parents=True, exist_ok=True)
            MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
        else:
            registry.register(REGISTRY)
        return HttpResponse(generate_latest(registry), content_type=CONTENT_TYPE_LATEST)
