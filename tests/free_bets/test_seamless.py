"""Free bets of a player whose money the operator holds, by our routes and by the protocol's."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from casino.players.models import Player
from casino.refusals import Conflict
from casino.staff.models import Staff
from free_bets.models import Grant
from games.models import TierLimit
from play.tasks import time_out_rounds
from seamless import staff_actions
from seamless.books import total_id
from seamless.models import Transfer
from tests.free_bets.conftest import LOSES, TRIPS, WINS, after, findings, run_job, standing, void
from tests.harness.callers import BACCARAT, BLACKJACK, POKER, RED_DOG, Caller
from tests.harness.office import url
from tests.harness.processes import manage
from tests.hosting.test_restore import restored_copy
from tests.seamless.conftest import lose_answer, lose_request, only, refuse, settle, transfers
from tests.seamless.test_reconcile import reconcile  # noqa: F401

FINISH = "freespins/finish"


def issue(wallet, player, count=2, **fields):
    assert wallet.issue(player.account, count, **fields).expect(200) == {}
    return player.everything("me/free-bets")[0]


def cancel(wallet, issue_id="issue-1"):
    return wallet.signed("freespins/cancel", issue_id=issue_id)


def api_code(answer):
    return answer.expect(400)["meta"]["api_code"]


def totals(wallet):
    return [call.fields["amount"] for call in wallet.calls if call.kind == FINISH]


def play(player, grant):
    return player.finish(player.free_bet(grant).expect(201), "raise")


@pytest.mark.parametrize(
    ("cards", "total", "balance"), [(WINS, "4.00", "4.00"), (LOSES, "0.00", "0.00")]
)
def test_the_wallet_gets_one_total_and_no_other_call(wallet, stack, cards, total, balance):
    stack(cards)
    wallet.issue("new", 2).expect(200)  # Before the account's first launch.
    player = wallet.launch("0", account="new")
    (grant,) = player.everything("me/free-bets")
    assert play(player, grant)["balance"] == "0.00"
    assert (wallet.kinds(), findings()) == ([], "")
    assert play(player, grant)["balance"] == balance
    settle()
    assert wallet.kinds() == [FINISH]
    sent = next(it.body for it in wallet.calls if it.kind == FINISH)
    assert json.loads(sent) == {"issue_id": "issue-1", "amount": total}
    assert (wallet.balance_of(player), findings()) == (balance, "")


@pytest.mark.parametrize("fault", [lose_request, lose_answer, refuse("610"), refuse("404")])
def test_the_total_is_sent_until_it_is_confirmed_and_stops_no_play(
    wallet, ann, stack, clock, fault
):
    stack(TRIPS)
    wallet.answer = only(FINISH, fault, times=3)
    play(ann, issue(wallet, ann, 1))
    assert ann.everything("me/totals")[0]["owed"] == "11.00"
    ann.red_dog(currency="USD").expect(201)
    for _ in range(3):
        clock.advance(minutes=5)
        settle()
    assert len({it.body for it in wallet.calls if it.kind == FINISH}) == 1
    assert (transfers()[0], wallet.balance_of(ann)) == (("free_bets", 1100, "done"), "122.00")


def test_a_total_that_is_never_taken_is_stuck_in_plain_sight(
    wallet, ann, theirs, stack, clock, staff
):
    stack(TRIPS)
    wallet.answer = only(FINISH, refuse("610"))
    grant = issue(wallet, ann, 1)
    play(ann, grant)
    assert theirs.send("DELETE", f"operator/players/{ann.id}").refusal[1] == "player_has_money"
    clock.advance(days=3)
    settle()
    (stuck,) = theirs.everything("operator/transfers?state=stuck")
    shown = [stuck[it] for it in ("kind", "amount", "round", "round_operator")]
    assert shown == ["free_bets", "11.00", grant["id"], "issue-1"]
    staff.force_login(Staff.objects.get())  # Its session has expired by now.
    assert "1 stuck transfer" in staff.get("/admin/").text
    assert grant["id"] in staff.get(url(Transfer, "change", Transfer.objects.get().id)).text


def test_free_rounds_need_no_wallet(wallet, ann, stack):
    stack(WINS)
    grant = issue(wallet, ann)
    ann.finish(ann.red_dog(currency="USD").expect(201))
    wallet.answer = lose_request
    round = play(ann, grant)
    assert (round["won"], round["balance"]) == ("2.00", "101.00")


@pytest.mark.parametrize("ending", ["expiry", "our cancellation", "exclusion"])
@pytest.mark.parametrize("is_open", [False, True])
def test_what_was_won_is_sent_however_else_a_grant_ends(
    wallet, ann, theirs, stack, clock, ending, is_open
):
    stack(WINS)
    unplayed, grant = (
        issue(wallet, ann, 5, issue_id=it, valid_until=after(clock, hours=1)) for it in "ab"
    )
    play(ann, grant)
    assert theirs.send("DELETE", f"operator/players/{ann.id}").refusal[1] == "player_has_money"
    if is_open:
        ann.free_bet(grant).expect(201)
    if ending == "expiry":
        clock.advance(hours=1)
    elif ending == "exclusion":
        ann.post("me/exclusions", days=1).expect(201)
    else:
        for it in (unplayed, grant):
            theirs.send("DELETE", f"operator/free-bets/{it['id']}").expect(200)
    run_job()
    settle()
    assert totals(wallet) == ([] if is_open else ["2.00"])
    clock.advance(hours=24)
    time_out_rounds()
    settle()
    assert totals(wallet) == (["3.00"] if is_open else ["2.00"])
    assert api_code(cancel(wallet, "b")) == ("611" if ending == "expiry" else "620")
    assert findings() == ""


@pytest.mark.parametrize("is_open", [False, True])
def test_the_protocols_cancellation_forfeits_the_total(wallet, ann, theirs, stack, is_open):
    stack(WINS)
    grant = issue(wallet, ann)
    first = play(ann, grant)
    round = ann.free_bet(grant).expect(201) if is_open else first
    for _ in range(2):
        assert cancel(wallet).expect(200) == {}
    assert ann.finish(round)["status"] == "settled"
    assert (ann.grant(grant)["forfeited"], ann.grant(grant)["status"]) == (True, "cancelled")
    assert wallet.issue(ann.account, 2).expect(200) == {}
    assert ann.free_bet(grant).refusal[1] == "free_bet_unavailable"
    assert findings() == ""
    void(theirs, first).expect(201)
    settle()
    assert (transfers(), wallet.balance_of(ann), findings()) == ([], "100.00", "")
    (report,) = theirs.everything("operator/reports/free-bets?currency=USD")
    assert (report["won"], report["held"]) == ("0.00", "0.00")


def test_a_cancellation_may_come_before_its_issue(wallet, ann, theirs):
    for _ in range(2):
        cancel(wallet).expect(200)
    assert api_code(wallet.issue("nobody")) == "605"
    assert theirs.give(ann, reference="issue-1").refusal == (409, "grant_cancelled", "reference")
    assert (Grant.objects.count(), Player.objects.count()) == (0, 1)


def test_a_void_before_the_total_takes_its_winnings_out_of_it(wallet, ann, theirs, stack):
    stack(TRIPS)
    grant = issue(wallet, ann)
    void(theirs, play(ann, grant)).expect(201)
    assert standing(ann, grant) == ("active", 2, "0.00")
    play(ann, grant)
    play(ann, grant)
    assert (wallet.kinds(), totals(wallet), findings()) == ([FINISH], ["22.00"], "")


def test_a_void_after_the_total_leaves_each_correction_to_staff(wallet, ann, theirs, stack):
    stack(TRIPS)
    grant = issue(wallet, ann, 1)
    void(theirs, play(ann, grant)).expect(201)
    assert standing(ann, grant) == ("active", 1, "0.00")
    assert api_code(cancel(wallet)) == "620"
    play(ann, grant)
    settle()
    corrections = [("correction", -1100, "stuck"), ("correction", 1100, "stuck")]
    assert transfers() == [("free_bets", 1100, "done"), *corrections]
    for transfer in Transfer.objects.filter(kind="correction"):
        with pytest.raises(Conflict, match="by hand"):
            staff_actions.resend(transfer.id, by="staff:root")
        staff_actions.settle(transfer.id, by="staff:root", reason="They cancel out.")
    assert (wallet.kinds(), findings()) == ([FINISH], "")


def test_play_money_is_won_here_at_once(wallet, ann, theirs, stack):
    stack(TRIPS)
    assert play(ann, theirs.give(ann, 1, currency="FUN").expect(201))["balance"] == "11.00"
    assert (transfers(), findings()) == ([], "")


def test_levels_are_listed_by_groups_of_games(wallet, theirs):
    def levels(**filters):
        return wallet.signed("bet/levels", **filters).expect(200)["bet_levels"]

    amounts = ["0.10", "0.20", "0.50", "1.00", "2.00", "5.00"]
    listed = [{"bet_level": level, "amount": it} for level, it in enumerate(amounts, 1)]
    asked = levels(games=[RED_DOG, BLACKJACK, "dice"], currencies=["usd", "EUR"])
    usd = [{"currency": "USD", "bet_levels": listed}]
    assert asked == [{"games": [RED_DOG, BLACKJACK], "currencies": usd}]
    assert (len(levels()), levels(currencies=["FUN"])) == (5, [])
    assert all(it["has_freespins"] for it in wallet.client().list_games())
    theirs.set_policy(free_bets=False)
    assert (levels(), api_code(wallet.issue("ann"))) == ([], "406")
    assert not any(it["has_freespins"] for it in wallet.client().list_games())


def test_an_issue_is_refused_in_the_protocols_codes_and_stores_nothing(wallet, ann, theirs):
    theirs.set_policy(closed_tables=[BACCARAT])
    ann.post("me/exclusions", days=1).expect(201)
    now = datetime.now(UTC)
    for fields, code in [
        ({"freespins_quantity": 10_001}, "400"),
        ({"issue_id": ""}, "400"),
        ({"casino_id": "nobody"}, "404"),
        ({"games": ["dice"]}, "405"),
        ({"games": [BACCARAT]}, "405"),
        ({"games": []}, "602"),
        ({"games": None}, "602"),
        ({"games": [None]}, "602"),
        ({"bet_level": 7}, "601"),
        ({"bet_level": 0}, "601"),
        ({"games": [RED_DOG, "red-dog-vip-low"]}, "601"),
        ({"valid_until": "soon"}, "603"),
        ({"valid_until": now.isoformat()}, "603"),
        ({"valid_until": (now + timedelta(days=32)).isoformat()}, "603"),
    ]:
        assert api_code(wallet.issue("new", **fields)) == code, fields
    for account, currency, code in [
        ("new", "FUN", "154"),
        ("new", "XYZ", "154"),
        (ann.account, "USD", "110"),
    ]:
        terms = {"issue_id": "i", "games": [POKER], "bet_level": 1, "freespins_quantity": 1}
        terms |= {"valid_until": (now + timedelta(days=1)).isoformat()}
        answer = wallet.signed(
            "freespins/issue", account={"id": account, "currency": currency}, **terms
        )
        assert api_code(answer) == code
    for route in ("bet/levels", "freespins/issue", "freespins/cancel"):
        assert Caller().post(f"softswiss/{route}", casino_id="acme", issue_id="i").status == 403
    assert (Grant.objects.count(), Player.objects.count()) == (0, 1)


def test_a_retried_issue_is_answered_as_the_first_was(wallet, ann, clock):
    terms = {"valid_until": after(clock, hours=1)}
    grant = issue(wallet, ann, **terms)
    TierLimit.objects.filter(minimum=10).update(minimum=200)
    clock.advance(hours=2)
    assert issue(wallet, ann, **terms)["id"] == grant["id"]
    for other in ({"count": 3}, {"bet_level": 1}, {"valid_until": after(clock, hours=1)}):
        assert api_code(wallet.issue(ann.account, **{"count": 2} | terms | other)) == "610"


def test_reconcile_knows_a_total_by_its_issue(wallet, ann, stack, reconcile):  # noqa: F811
    for issue_id, cards in [("won", TRIPS), ("lost", LOSES)]:
        stack(cards)
        play(ann, issue(wallet, ann, 1, issue_id=issue_id))

    def compare(*rows):
        status, lines = reconcile(
            "id_provider,type,amount\n" + "".join(f"{it}\n" for it in rows), "--from=2020-01-01"
        )
        return status, lines[0].split()[0]

    for type in ("free_bets", "freespins", "win"):
        assert compare(f"won,{type},11.00")[0] == 0
    assert compare("won,freespins/finish,11.00", "lost,freespins/finish,0.00")[0] == 0
    assert compare("won,free_bets,12.00") == (1, "different")
    assert compare("lost,free_bets,0") == (1, "missing")
    assert compare("won,free_bets,11", "won,free_bets,11") == (1, "duplicated")
    assert compare("won,free_bets,11", "other,free_bets,11") == (1, "extra")


def test_after_a_restore_an_open_bet_comes_back_and_no_total_is_paid_twice(
    committed, postgres, wallet, ann, stack, tmp_path
):
    stack(TRIPS)
    wallet.answer = only(FINISH, lose_answer, times=1)
    play(ann, issue(wallet, ann, 1, issue_id="owed"))
    stack(WINS)
    ann.free_bet(issue(wallet, ann, 1, issue_id="open")).expect(201)
    env = restored_copy(committed, postgres, tmp_path, "restored_free_bets")
    env["CASINO_OUTBOUND_NETWORKS"] = "127.0.0.0/8"
    printed = manage("after_restore", env=env).stdout
    assert "voided 1 open rounds" in printed
    assert "Free bets are now off in the policies of: acme." in printed
    manage("run_jobs", "--once", env=env)
    assert (totals(wallet), wallet.balance_of(ann)) == (["11.00", "11.00"], "111.00")
    code = "it = Grant.objects.get(reference='open'); print(it.left, it.operator.free_bets)"
    assert manage("shell", "-v0", "-c", code, env=env).stdout.strip() == "1 False"


def test_a_payment_with_the_id_of_a_total_does_not_stop_it(wallet, ann, theirs, stack):
    stack(TRIPS)
    taken = str(total_id("acme", "issue-1"))
    theirs.deposit(ann, 1, currency="FUN", reference=taken).expect(201)
    play(ann, issue(wallet, ann, 1))
    assert (wallet.balance_of(ann), findings()) == ("111.00", "")
