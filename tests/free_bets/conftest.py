from datetime import timedelta

import pytest

from free_bets.tasks import update_grants
from tests.audit.splits import findings_at
from tests.harness.callers import Operator
from tests.seamless.conftest import ann, connect, wallet  # noqa: F401

# Red Dog. The first two need a decision.
WINS, LOSES, PUSHES, TRIPS = "3c Td 7h", "3c Td Kh", "3c 4d", "3c 3d 3h"


@pytest.fixture
def operator(database):
    """A key of the house, with every scope."""
    return Operator.named()


@pytest.fixture
def grant(player, operator):
    """Three free bets of 1.00 USD at Red Dog, for a player with no USD."""
    return operator.give(player).expect(201)


@pytest.fixture
def theirs(wallet):  # noqa: F811
    """A key of the seamless operator."""
    return Operator.named(wallet.slug)


def after(clock, **span):
    return (clock.now + timedelta(**span)).isoformat()


def run_job():
    while update_grants():
        pass


def void(operator, round):
    return operator.post(f"operator/rounds/{round['id']}/voids", reason="A test")


def standing(player, grant):
    now = player.grant(grant)
    return now["status"], now["left"], now["won"]


def events(operator, type):
    return [it["data"] for it in operator.everything("operator/events") if it["type"] == type]


def findings():
    """Those of a full audit. It replays with the cards that are stacked now."""
    return findings_at()
