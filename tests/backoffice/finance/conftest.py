import pytest

from odds.tasks import watch_drift
from tests.harness.callers import Operator
from wallets.tasks import seal_ledger

LOSES, WINS = "3c Td Kh", "3c Td 7h"  # At Red Dog, where this win pays 1:1.


@pytest.fixture
def house(database):
    """A key with every scope."""
    return Operator.named()


@pytest.fixture
def play(stack):
    def play(player, amount, cards=LOSES, **fields):
        stack(cards)
        return player.finish(player.red_dog(amount, **{"currency": "USD"} | fields).expect(201))

    return play


def set_rates(operator, day, base="EUR", **rates):
    return operator.send("PUT", f"operator/rates/{day}", {"base": base, "rates": rates})


def add_currency(house, code, **fields):
    return house.send("PUT", f"operator/currencies/{code}", fields | {"reason": "A test"})


def report(operator, name, query=""):
    return operator.get(f"operator/reports/{name}?{query}").expect(200)


def run_jobs():
    seal_ledger()
    while watch_drift():
        pass
