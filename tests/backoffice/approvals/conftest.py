from decimal import Decimal

import pytest

from tests.harness.office import hire


@pytest.fixture(autouse=True)
def approvals_on(settings):
    settings.APPROVAL_ABOVE = Decimal(100)


@pytest.fixture
def ann(database):
    return hire("manager", "ann")


@pytest.fixture
def bob(database):
    return hire("manager", "bob")
