"""An operator that is made in the admin, with a wallet of its own."""

from ipaddress import ip_network

import pytest
from django.db import connection

from casino.event_log.models import Event
from casino.operators.models import Operator
from casino.outbound import addresses
from casino.staff.models import Staff
from seamless.models import OperatorWallet
from tests.harness.office import session, url
from tests.harness.wallet import Wallet

ADD = url(Operator, "add")
FORM = {"slug": "acme", "name": "Acme", "tables": "*", "currencies": "*", "reason": "A new brand"}


@pytest.fixture
def wallet():
    with Wallet("acme") as running:
        yield running


@pytest.fixture
def loopback_allowed(settings):
    settings.OUTBOUND_NETWORKS = [ip_network("127.0.0.0/8")]


def test_its_secret_is_shown_once_and_its_players_play(staff, wallet, loopback_allowed):
    form = FORM | {"wallet_url": f" {wallet.url}/ "}
    wallet.secret = staff.post(ADD, form).context["secret"]
    reloaded = staff.post(ADD, form).text
    assert ("acme already" in reloaded, wallet.secret in reloaded) == (True, False)
    assert wallet.secret not in staff.get(url(Operator, "change", "acme")).text
    assert Event.objects.get(action="wallet_connected").actor == "staff:root"
    wallet.launch("100").deal(("ante", 1), currency="USD").expect(201)


def test_a_url_that_may_not_be_called_makes_nothing(staff, wallet, settings):
    settings.OUTBOUND_NETWORKS = []
    for typed, fault in [(wallet.url, "may not be called"), ("wallet", "Type a URL")]:
        form = staff.post(ADD, FORM | {"wallet_url": typed}).context["adminform"].form
        assert fault in form.errors["wallet_url"][0]
    assert not Operator.objects.filter(slug="acme").exists()


def test_the_url_is_checked_under_no_lock(committed, wallet, monkeypatch):
    staff = session(Staff.objects.create_superuser("root"))
    in_transaction = []
    monkeypatch.setattr(
        addresses, "require_allowed", lambda url: in_transaction.append(connection.in_atomic_block)
    )
    staff.post(ADD, FORM | {"wallet_url": wallet.url})
    assert in_transaction == [False]


def test_without_one_it_never_has_a_wallet_and_the_form_says_so(staff, wallet, loopback_allowed):
    assert "can never have one" in staff.get(ADD).text
    staff.post(ADD, FORM)
    staff.post(url(Operator, "change", "acme"), FORM | {"name": "New", "wallet_url": wallet.url})
    assert Operator.objects.values_list("name", "seamless").get(slug="acme") == ("New", False)
    assert not OperatorWallet.objects.exists()
