"""The demonstration wallet is copied by integrators, so it must keep the protocol's promises."""

import json
from decimal import Decimal

import pytest

from demo.wallet import Wallet, sign


@pytest.fixture
def books():
    return Wallet("secret", {"ann": Decimal("10.00")})


def call(books, route, *transactions, secret="secret", **fields):
    """The balance that is answered, or the code of the refusal."""
    whose = {"account_id": "ann", "currency": "USD", "round_id": "r", "round_id_provider": "r"}
    body = json.dumps(whose | {"transactions": transactions} | fields).encode()
    status, answer = books.answer(route, body, sign(body, secret))
    return answer["balance"] if status == 200 else (status, answer["meta"]["api_code"])


def bet(id, amount, type="bet"):
    return {"id_provider": id, "type": type, "amount": amount}


def rollback(id, original):
    return {"id_provider": id, "type": "rollback", "original_id_provider": original}


def test_a_repeated_id_moves_nothing_and_gets_its_first_answer(books):
    assert call(books, "/betwin", bet("a", "1.10")) == "8.90"
    assert call(books, "/betwin", bet("b", "5", "win"), bet("b", "5", "win")) == "13.90"
    assert call(books, "/betwin", bet("a", "1.10")) == "8.90"
    assert call(books, "/finish") == "13.90"


@pytest.mark.parametrize(
    ("second", "fields", "code"),
    [
        (bet("b", "4.01"), {}, "100"),
        (bet("b", "0"), {}, "400"),
        (bet("b", "-1"), {}, "400"),
        (bet("b", 1.0), {}, "400"),
        (bet("b", "1", "gift"), {}, "400"),
        (bet("b", "1"), {"secret": "another"}, "403"),
        (bet("b", "1"), {"account_id": "bob"}, "101"),
        (bet("b", "1"), {"currency": "EUR"}, "154"),
    ],
)
def test_a_refused_batch_changes_nothing(books, second, fields, code):
    assert call(books, "/betwin", bet("a", "6"), second, **fields) == (400, code)
    assert (call(books, "/balance"), books.transactions) == ("10.00", {})


def test_a_bet_is_given_back_once(books):
    call(books, "/betwin", bet("a", "3"))
    for id in ("undo", "undo", "undo-again"):
        assert call(books, "/rollback", rollback(id, "a")) == "10.00"
    assert [line.split(",")[:6] for line in books.as_csv().splitlines()[:3]] == [
        ["id_provider", "type", "amount", "currency", "account_id", "round_id"],
        ["a", "bet", "3.00", "USD", "ann", "r"],
        ["undo", "rollback", "3.00", "USD", "ann", "r"],
    ]


def test_a_bet_that_arrives_after_its_rollback_is_refused(books):
    assert call(books, "/rollback", rollback("undo", "a")) == "10.00"
    assert call(books, "/betwin", bet("a", "3")) == (400, "409")
    assert call(books, "/balance") == "10.00"


def test_a_win_is_taken_back_only_down_to_zero(books):
    assert call(books, "/betwin", bet("a", "5", "win"), bet("b", "12")) == "3.00"
    assert call(books, "/rollback", rollback("undo", "a")) == "0.00"
