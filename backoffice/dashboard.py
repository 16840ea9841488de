"""The first page: one currency at a time, so that play money never mixes into real figures."""

from collections import Counter
from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from audit.models import AuditRun, Finding
from backoffice import charts
from backoffice.charts import Day
from backoffice.models import MoneyRequest
from backoffice.reports import returns, sums
from casino import database
from casino.admin import narrowing
from casino.api.times import FOREVER
from casino.changes.models import ChangeRequest
from casino.jobs.models import Job
from casino.operators import isolation
from casino.operators.models import OperatorKey
from casino.refusals import Conflict
from casino.staff.models import Handover
from free_bets.models import Promotion
from games.models import Bet, Closure, Round, TierLimit
from integrations.models import Webhook
from seamless import watching
from wallets import sealer, totals
from wallets.models import Currency, DayTotal, Entry, Kind, Witness

DAYS = 30
NEWEST_ENTRIES = 100
AUDIT_JOB = "backoffice.audit.tasks.audit_new"


@database.snapshot()
def context(request: HttpRequest, context: dict[str, Any]) -> dict[str, Any]:
    now = timezone.now()
    currencies = list(Currency.objects.order_by("play_money", "code"))
    asked = request.GET.get("currency", request.session.get("currency", "")).upper()
    chosen = next((it for it in currencies if it.code == asked), None)
    if chosen and "currency" in request.GET:
        request.session["currency"] = chosen.code
    currency = chosen or _most_used(currencies, since=now - timedelta(days=DAYS))

    open_rounds = Round.objects.filter(ended_at=None, currency=currency)
    context |= {
        "title": "Dashboard",
        "currencies": currencies,
        "currency": currency,
        "open_rounds": open_rounds.count(),
        "closures": list(Closure.objects.all()),
        "waiting": MoneyRequest.objects.filter(status=MoneyRequest.Status.WAITING).count(),
        "also_waiting": _also_waiting(request),
        "approvals": settings.APPROVAL_ABOVE is not None,
    }
    if not narrowing.confinement(request):
        context |= _audits_and_jobs()
    if request.user.has_perm("operators.view_webhook"):
        context["retired"] = list(Webhook.objects.exclude(retired_at=None).order_by("id"))
    if request.user.has_perm("seamless.view_transfer"):
        # In every currency, so that no alarm hides behind the choice of one.
        wallets = watching.watch_all(now)
        overdue = [it for it in wallets if it.age(now) >= watching.LONG_UNSETTLED]
        context |= {"wallets": wallets, "overdue": overdue, "now": now}
    if request.user.has_perm("backoffice.view_reports"):
        amounts = {key: it for key, it in totals.by_day().items() if key[1] == currency.code}
        unsettled = Bet.objects.filter(
            round__in=open_rounds.filter(free_bet=None).values("id"), result=None
        )
        in_play = sums.add_up(unsettled, "stake", "spot").total()
        in_transit = sums.in_transit(FOREVER, totals.TestPlayers.INCLUDE)[currency.code]
        days = _days(amounts, today=sealer.day_of(now))
        context |= {
            "owed": sum(amounts.values()) + in_play + in_transit,
            "in_transit": in_transit,
            "in_play": in_play,
            "today": days[-1],
            "voided": days[-1].stakes - days[-1].payouts - days[-1].revenue,
            "revenue": sum(day.revenue for day in days),
            "chart": charts.bars(days, "stakes", "payouts"),
            "revenue_chart": charts.bars(days, "revenue"),
            "returns": returns.by_rule_set([currency]),
        }
        context |= _return_charts(currency, [it.day for it in days])
    return context


def _audits_and_jobs() -> dict[str, Any]:
    """These span all operators, so a confined member is not shown them."""
    jobs, now = Job.scheduled(), Job.now()
    audit = AuditRun.objects.filter(full=False).order_by("id").last()
    return {
        "assurance": True,
        "late_jobs": [job for job in jobs if job.is_late(now)],
        "witnesses": list(Witness.objects.all()),
        "audit": audit,
        "audited_at": _last_audit(audit, jobs),
        "full_audit": AuditRun.objects.filter(full=True).order_by("id").last(),
        "findings": Finding.objects.filter(acknowledged_at=None).count(),
    }


def _also_waiting(request: HttpRequest) -> list[tuple[int, str, str]]:
    """What else needs a second person and may be seen: how many, what they are, and their list."""
    queues: list[QuerySet[Any]] = [
        ChangeRequest.objects.filter(status=ChangeRequest.Status.WAITING),
        Promotion.objects.filter(status=Promotion.Status.WAITING),
        Handover.objects.filter(confirmed_by=None, member__is_active=True),
        OperatorKey.objects.filter(revoked_at=None).exclude(asked_by=None),
    ]
    found = []
    for rows in queues:
        meta = rows.model._meta
        app, model = meta.app_label, meta.model_name
        if request.user.has_perm(f"{app}.view_{model}") and (count := rows.count()):
            name = meta.verbose_name if count == 1 else meta.verbose_name_plural
            found.append((count, str(name), reverse(f"admin:{app}_{model}_changelist")))
    return found


def _most_used(currencies: list[Currency], *, since: datetime) -> Currency:
    """The currency to start on: one that has moved lately, and real money before play money.

    Amounts in different currencies cannot be compared, so this counts rows: the daily totals, and
    the newest entries, which may not be in those yet. In a tie, a currency that tables take wins.
    """
    days = DayTotal.objects.filter(day__gt=sealer.day_of(since))
    with isolation.unconfined():  # Finding a quiet operator's newest would read all the others'.
        recent = Entry.objects.filter(created_at__gt=since).order_by("-created_at")
    newest = Entry.objects.filter(id__in=list(recent.values_list("id", flat=True)[:NEWEST_ENTRIES]))
    uses = Counter(days.values_list("currency", flat=True))
    uses.update(entry.wallet.currency_id for entry in newest.prefetch_related("wallet"))
    taken = set(TierLimit.objects.values_list("currency", flat=True))
    return max(
        currencies,
        key=lambda it: (it.code in uses, not it.play_money, uses[it.code], it.code in taken),
    )


def _last_audit(run: AuditRun | None, jobs: list[Job]) -> datetime | None:
    """When new entries were last audited. A run that finds none writes only to its Job."""
    times = [job.succeeded_at for job in jobs if job.name == AUDIT_JOB]
    return max(filter(None, [*times, run.finished_at if run else None]), default=None)


def _days(amounts: dict[sealer.TotalKey, int], *, today: date) -> list[Day]:
    play: Counter[tuple[date, str]] = Counter()
    for (day, _, account, kind), amount in amounts.items():
        if account.startswith("table:"):
            play[day, kind] += amount
    days = []
    for day in (today - timedelta(days=ago) for ago in reversed(range(DAYS))):
        stakes, payouts = -play[day, Kind.STAKE], play[day, Kind.PAYOUT]
        days.append(Day(day, stakes, payouts, stakes - payouts - play[day, Kind.REVERSAL]))
    return days


def _return_charts(currency: Currency, days: list[date]) -> dict[str, Any]:
    start = datetime.combine(days[0], time(), UTC)
    try:
        played = returns.tallies_by_game(start, start + timedelta(days=DAYS), [currency])
    except Conflict as refusal:
        return {"returns_behind": refusal.detail}
    return {"return_charts": [charts.return_in_band(it, days) for it in played.values()]}
