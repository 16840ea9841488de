"""What staff, operators and monitoring are shown of transfers."""

import re
from datetime import timedelta
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from prometheus_client.parser import text_string_to_metric_families

from backoffice.models import MoneyRequest
from casino.event_log.models import Event
from casino.operators import models
from casino.players.models import Player
from casino.staff.models import Staff
from games.models import Round
from seamless import watching
from seamless.models import Launch, OperatorWallet, Transfer
from tests.harness.callers import Operator
from tests.harness.office import do, hire, pay, session, url
from tests.harness.wallet import Call
from tests.seamless.conftest import command, lose_answer, only, refuse, settle
from wallets.models import Entry, Wallet

LIST = url(Transfer, "changelist")


@pytest.fixture
def owed(clock, wallet, ann, stack):
    """A bet is refused, and another is done. The answer to its win of 12.00 is lost."""
    stack("Ks Kd Kc")
    wallet.answer = only("bet", refuse("100", "0"))
    ann.red_dog("2", currency="USD").expect(409)
    wallet.answer = only("win", lose_answer)
    ann.red_dog("1", currency="USD").expect(201)
    return Transfer.objects.get(kind="win")


def page_of(row):
    return url(type(row), "change", row.pk)


def alarms(staff):
    found = re.findall(r'<p class="alert">(.*?)</p>', staff.get("/admin/").text)
    return [" ".join(re.sub(r"<[^>]*>", "", it).split()) for it in found]


def metrics(key):
    return {
        (
            it.name.removeprefix("casino_"),
            *(it.labels[name] for name in sorted(it.labels)),
        ): it.value
        for family in text_string_to_metric_families(key.get("/metrics").expect(200))
        for it in family.samples
        if "operator" in it.labels
    }


def test_the_api_gives_both_sides_ids_and_every_call(owed, wallet, ann, clock):
    key, ours = Operator.named("acme"), str(owed.id_provider)

    def listed(query):
        return [(it["kind"], it["amount"]) for it in key.everything(f"operator/transfers?{query}")]

    win, bet, refused = everything = [("win", "12.00"), ("bet", "1.00"), ("bet", "2.00")]
    for query, expected in {
        "limit=1": everything,
        f"player={ann.id}&currency=usd&from=2020-01-01": everything,
        f"external_id={ann.account}&kind=bet": [bet, refused],
        f"round={owed.round}": [win, bet],
        f"id_provider={ours}": [win],
        "unsettled=true": [win],
        "unsettled=false": [bet, refused],
        "state=owed": [win],
        "state=refused": [refused],
        **{it: [] for it in ("external_id=x", f"player={ours}", "currency=FUN", "to=2020-01-01")},
    }.items():
        assert listed(query) == expected, query
    assert key.get("operator/transfers?state=lost").refusal == (400, "invalid_choice", "state")

    wallet.answer = Call.take
    clock.advance(seconds=2)
    settle()
    shown = key.get(f"operator/transfers/{ours}").expect(200)
    assert (shown["state"], shown["direction"]) == ("done", "to_player")
    assert shown["id_operator"] == wallet.books.transactions[ours].id
    assert shown["round_operator"] == f"their-{shown['round']}"
    assert [(it["outcome"], it["status"], it["at"]) for it in shown["calls"]] == [
        ("unknown", None, shown["created_at"]),
        ("done", 200, shown["settled_at"]),
    ]


def test_a_debt_is_shown_raises_alarms_and_is_resent(owed, wallet, staff, operator, clock):
    figures = metrics(operator)
    assert {name: it for name, it in figures.items() if "latency" not in name[0]} == {
        ("transfers_owed", "USD", "acme", "owed"): 1,
        ("transfers_owed_minor_units", "USD", "to_player", "acme", "owed"): 1200,
        ("transfers_owed_minor_units", "USD", "from_player", "acme", "owed"): 0,
        ("transfer_age_seconds", "acme"): 0,
        ("wallet_recent_calls", "acme"): 3,
        ("wallet_error_ratio", "acme"): 1 / 3,  # The refused stake is no error.
    }
    times = sorted(call["ms"] / 1000 for it in Transfer.objects.all() for call in it.calls)
    assert [figures["wallet_latency_seconds", "acme", it] for it in ("50", "95")] == times[1:]
    assert "1 owed: 12.00 USD to players" in staff.get("/admin/").text
    assert alarms(staff) == []

    clock.advance(minutes=6)
    assert alarms(staff) == [
        "The wallet of acme has a transfer that has been unsettled for 6 minutes."
    ]
    assert metrics(operator)["wallet_recent_calls", "acme"] == 0

    clock.advance(days=3)
    settle()
    manager = session(hire("manager"))
    assert "has 1 stuck transfer" in alarms(manager)[0]
    assert metrics(operator)["transfers_owed", "USD", "acme", "stuck"] == 1

    wallet.answer = Call.take
    assert "within seconds" in do(manager, Transfer, owed.pk, "resend").text
    settle()
    assert alarms(manager) == []
    assert metrics(operator)["transfer_age_seconds", "acme"] == 0


def test_only_the_newest_and_the_unsettled_are_read(owed, wallet, clock, monkeypatch):
    clock.advance(seconds=2)
    wallet.answer = Call.take
    wallet.launch().red_dog(currency="USD").expect(201)
    wallet.answer = only("win", refuse("100", "0"))
    settle()
    monkeypatch.setattr(watching, "MAX_TRANSFERS", 2)
    (acme,) = watching.watch_all(clock.now)
    # The newest bet and win, and the old win's second call. A refused win is an error.
    assert (len(acme.times), acme.errors, acme.age(clock.now)) == (3, 1, timedelta(seconds=2))


@pytest.mark.only_on("sqlite")
def test_no_lookup_reads_all_of_an_operators_transfers(owed, ann):
    """SQLite keeps no statistics, so it is the likelier to choose a scan."""
    key = Operator.named("acme")
    with CaptureQueriesContext(connection) as queries:
        for query in ("unsettled=true", "state=stuck", f"round={owed.round}", f"player={ann.id}"):
            key.get(f"operator/transfers?{query}").expect(200)
    reads = [it["sql"] for it in queries if "seamless_transfer" in it["sql"]]
    plans = [
        it[3] for sql in reads for it in connection.cursor().execute(f"EXPLAIN QUERY PLAN {sql}")
    ]
    assert len(reads) == 4
    assert [it for it in plans if re.search(r"\(operator_id=\?\)|SCAN (?!.*unsettled)", it)] == []


def test_a_manager_settles_by_hand_with_a_reason(owed):
    manager, auditor = session(hire("manager")), session(hire("auditor"))
    for action in ("resend", "settle"):
        assert do(auditor, Transfer, owed.pk, action).status_code == 403
    assert "required" in do(manager, Transfer, owed.pk, "settle", reason=" ").text
    assert "the 12.00 USD" in manager.post(f"{page_of(owed)}settle/", {"reason": "Wired"}).text
    assert Transfer.objects.get(pk=owed.pk).state == "owed"

    page = do(manager, Transfer, owed.pk, "settle", reason="<b>Wired</b>")
    assert (page.context["original"].state, page.context["row_actions"]) == ("settled_by_hand", [])
    assert "&lt;b&gt;Wired" in page.text
    assert "nothing is owed" in do(manager, Transfer, owed.pk, "resend").text
    assert Event.objects.latest("id").actor == "staff:manager"

    do(manager, Round, owed.round, "void")
    stuck = Transfer.objects.get(state="stuck")
    assert "nothing to roll back" in manager.get(page_of(stuck)).text


def test_staff_reach_a_transfer_from_whatever_they_are_quoted(owed, ann, staff):
    refused, round = Transfer.objects.get(state="refused"), url(Round, "change", owed.round)
    player, entry = url(Player, "change", ann.id), Entry.objects.get(reference=owed.id_provider)
    for page in (round, player, page_of(entry)):
        assert page_of(owed) in staff.get(page).text
        assert page in staff.get(page_of(owed)).text
    assert "(not dealt)" in staff.get(page_of(refused)).text
    assert staff.get("/admin/find/", {"q": owed.id_provider}).url == page_of(owed)
    assert staff.get("/admin/find/", {"q": refused.round}).url == page_of(refused)
    for query, count in {
        f"q={owed.id_provider}": 1,
        f"q={owed.round}": 2,
        f"q={ann.account}": 3,
        "q=nobody": 0,
        f"player={ann.id}&kind__exact=bet": 2,
        "state=unsettled&operator=acme": 1,
        "state=stuck": 0,
    }.items():
        assert len(staff.get(f"{LIST}?{query}").context["cl"].result_list) == count, query


def test_a_clearing_wallet_misleads_nobody(owed, ann, staff, settings):
    settings.APPROVAL_ABOVE = Decimal(1)
    for page in (url(Player, "change", ann.id), url(Wallet, "changelist")):
        assert "Held by the operator" in staff.get(page).text
    assert "Seamless" in staff.get(url(models.Operator, "change", "acme")).text
    for action in ("deposit", "withdraw", "adjust"):
        assert "only its own wallet can move it" in pay(staff, ann, action, "5").text
    refusal = Operator.named("acme").pay("adjustments", ann, 5, reason="A gift").refusal
    assert refusal[:2] == (409, "wallet_at_operator")
    assert not MoneyRequest.objects.exists()


def test_no_page_shows_a_secret_or_a_path(wallet, ann, staff):
    new = command("rotate_wallet_secret", "acme").strip()
    stored, launch = OperatorWallet.objects.get(), Launch.objects.get()
    pages = [
        *map(page_of, (stored, launch)),
        *(url(it, "changelist") for it in (OperatorWallet, Launch)),
    ]
    shown = "".join(staff.get(page).text for page in pages)
    hidden = wallet.url, wallet.secret, new, stored.secret, stored.old_secret, launch.path
    assert [it for it in hidden if it in shown] == []
    assert wallet.url.removesuffix("/wallet") in shown
    assert f"{stored.old_secret_until:%Y-%m-%d %H:%M}" in shown


def test_another_operators_staff_see_none_of_it(owed, connect):
    connect("rival")
    member = hire("manager")
    Staff.objects.filter(pk=member.pk).update(operator="rival")
    member = session(member)
    lists = f"{LIST}?operator=acme", f"{LIST}?state=unsettled", f"{LIST}?q={owed.round}"
    for page in (*lists, url(Launch, "changelist")):
        assert list(member.get(page).context["cl"].result_list) == []
    assert [(it.operator, it.owed) for it in member.get("/admin/").context["wallets"]] == [
        ("rival", [])
    ]
    assert "Nothing matches" in member.get("/admin/find/", {"q": owed.id_provider}).text
    assert member.get(page_of(owed)).status_code == 302
    assert do(member, Transfer, owed.pk, "settle").status_code == 404


def test_a_casino_with_no_seamless_operator_shows_nothing(staff, operator):
    assert "Unsettled transfers" not in staff.get("/admin/").text
    assert metrics(operator) == {}
