from decimal import Decimal

import pytest

from tests.harness.callers import Operator
from tests.harness.office import hire


@pytest.fixture
def house(database):
    return Operator.named()


@pytest.fixture
def ann(database, settings):
    """A manager, with approvals on."""
    settings.APPROVAL_ABOVE = Decimal(100)
    return hire("manager", "ann")
