"""What counts as a wallet's yes, and as its no."""

import json
from decimal import Decimal

import pytest

from demo import wallet as demo
from seamless import circuit_breaker, protocol
from seamless.models import Transfer
from tests.seamless.conftest import only, settle, transfers
from wallets.models import Currency
from wallets.money import MAX_AMOUNT

USD, OURS = Currency("USD", 2), "0193a7c1-5d2e-7f00-8a4b-1c2d3e4f5a6b"
BET = protocol.Request("/betwin", b"", "Ann", USD, OURS, "1.50")
ROLLBACK = protocol.Request("/rollback", b"", "Ann", USD, OURS)
FINISH, BALANCE = (protocol.Request(it, b"", "Ann", USD) for it in ("/finish", "/balance"))
YES = {"balance": "5.00", "transactions": [{"id_provider": OURS, "id": "7"}]}
NO = {"code": "invalid_argument", "meta": {"api_code": "100", "balance": "0.00"}}

# Each is a status, and what is changed in a true answer.
UNCLEAR = [
    (200, NO),
    (200, {"code": "internal"}),
    (200, {"meta": {"api_code": 105}}),
    (200, {"error": "Insufficient funds", "transactions": []}),
    (200, {"errors": [{"code": 7}]}),
    (200, {"success": False}),
    (200, {"currency": "EUR"}),
    (200, {"account_id": "bob"}),
    *((400, {"meta": {"api_code": it}, "transactions": []}) for it in range(500, 505)),
    (400, {"meta": {"api_code": "200"}, "transactions": []}),
    (400, NO | {"code": "internal", "transactions": []}),
    (400, NO | {"currency": "EUR", "transactions": []}),
]


def read(request, status, answer):
    return protocol.read(request, status, json.dumps(answer).encode())


@pytest.mark.parametrize("call", [BET, ROLLBACK, FINISH, BALANCE], ids=lambda it: it.route)
def test_one_rule_holds_for_every_route(call):
    assert (read(call, 200, YES).outcome, read(call, 400, NO).outcome) == ("done", "refused")
    for status, change in UNCLEAR:
        assert read(call, status, YES | change).outcome == "unknown", change


@pytest.mark.parametrize("call", [BET, ROLLBACK], ids=lambda it: it.route)
def test_a_yes_lists_our_transaction_and_a_no_does_not(call):
    assert read(call, 200, {"balance": "5.00", "status": "DECLINED"}).outcome == "unknown"
    assert read(call, 400, YES | NO).outcome == "unknown"
    for listed in ([], None, [{}], [OURS], [{"id_provider": OURS, "error": "Declined"}]):
        assert read(call, 200, YES | {"transactions": listed}).outcome == "unknown", listed


@pytest.mark.parametrize("call", [BET, ROLLBACK], ids=lambda it: it.route)
def test_a_yes_may_be_just_the_balance(call):
    reply = read(call, 200, {"balance": "5.00", "round_id": "9"})
    assert (reply.outcome, reply.balance, reply.round_operator) == ("done", 500, "9")


def test_what_a_wallet_repeats_must_be_the_same_however_it_is_written():
    item = {"id_provider": OURS.upper(), "id": 7, "amount": -1.5, "currency": "usd"}
    harmless = {"code": 0, "error": None, "errors": [], "success": True, "account_id": "Ann"}
    reply = read(BET, 200, YES | harmless | {"transactions": [item]})
    assert (reply.outcome, reply.id_operator) == ("done", "7")
    for change in ({"amount": "0.50"}, {"amount": "1E20"}, {"currency": "EUR"}):
        assert read(BET, 200, YES | {"transactions": [item | change]}).outcome == "unknown"


@pytest.mark.parametrize(
    ("written", "units"),
    [
        ("1.0E7", 10**9),
        ('"0E-8"', 0),
        ('"1.2349e+1"', 1234),
        (f'"0.{"9" * 40}"', 99),
        ("1E99", MAX_AMOUNT),
        ("1E2000000000", None),
        ("-1E99", 0),
        ("1E-99", 0),
        ("1E" + "9" * 30, None),
        ('"Infinity"', None),
    ],
)
def test_a_balance_may_have_an_exponent(written, units):
    assert protocol.read(BALANCE, 200, f'{{"balance":{written}}}'.encode()).balance == units


@pytest.mark.parametrize(("held", "written"), [("0E-8", "0.00000000"), ("1.0E7", "10000000")])
def test_the_demo_wallet_writes_no_exponent(held, written):
    body = b'{"account_id":"ann","currency":"USD"}'
    wallet = demo.Wallet("secret", {"ann": Decimal(held)})
    assert wallet.answer("/balance", body, demo.sign(body, "secret")) == (200, {"balance": written})


def unclearly(status, change, *, takes):
    def answer(call):
        if takes:
            call.take()
        return status, json.dumps(call.fields | {"balance": "5.00"} | change).encode()

    return answer


@pytest.mark.parametrize("takes", [False, True])
def test_an_unclear_answer_deals_nothing_and_costs_nothing(wallet, ann, takes):
    for status, change in UNCLEAR:
        circuit_breaker.health.clear()
        wallet.answer = only("bet", unclearly(status, change, takes=takes))
        assert ann.red_dog(currency="USD").refusal == (503, "wallet_unavailable", None), change
        assert wallet.balance_of(ann) == "100.00"
    assert ann.everything("rounds") == []
    assert transfers() == [("bet", -100, "rolled_back"), ("rollback", 100, "done")] * len(UNCLEAR)


def test_a_win_that_is_declined_with_200_stays_owed(clock, wallet, ann, stack):
    stack("7c 7d 7h")
    wallet.answer = only("win", unclearly(200, NO, takes=False), times=1)
    ann.red_dog(currency="USD").expect(201)
    assert Transfer.objects.get(kind="win").state == "owed"
    clock.advance(seconds=2)
    settle()
    assert wallet.balance_of(ann) == "111.00"
