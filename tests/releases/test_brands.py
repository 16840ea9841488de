"""What operators stored, from release 2 on: webhooks, wallets, approvals, erasures and the log."""

from decimal import Decimal
from ipaddress import ip_network

import pytest
from django.core.management import call_command

from backoffice.models import MoneyRequest
from casino.changes.models import ChangeRequest
from games.models import Table
from integrations.models import Webhook
from tests.harness import office
from tests.harness.callers import Operator, Player
from tests.harness.processes import wait_for
from tests.harness.receiver import Receiver
from tests.harness.wallet import Wallet
from tests.releases.exchanges import replay
from tests.releases.recording.brands import command
from tests.releases.release import RELEASES
from tests.releases.test_stored import audit, verify_round

pytestmark = pytest.mark.parametrize("release", RELEASES[1:], ids=str, indirect=True)


@pytest.fixture
def loopback(upgraded, settings):
    settings.OUTBOUND_NETWORKS = [ip_network("127.0.0.0/8")]


@pytest.fixture
def wallet(loopback, kept):
    """Orbit's, as the release last saw it, at a new address."""
    with Wallet("orbit") as wallet:
        wallet.secret = kept["wallet"]["secret"]
        wallet.books.balances["ann"] = Decimal(kept["wallet"]["ann"])
        command("set_wallet_url", "orbit", wallet.url)
        yield wallet


@pytest.fixture
def receiver(loopback, kept):
    with Receiver() as receiver:
        receiver.secret = kept["webhook"]["secret"]
        Webhook.objects.update(url=receiver.url)
        yield receiver


def run_jobs_until(condition, what):
    wait_for(lambda: call_command("run_jobs", "--once") or condition(), what)


@pytest.mark.parametrize("scene", ["brands", "erased"])
def test_operators_get_the_answers_that_the_release_gave(upgraded, kept, scenes, scene):
    assert replay(scenes[scene], kept["tokens"]) == []


def test_the_backlog_and_the_owed_win_arrive(wallet, receiver, kept, clock):
    acme, orbit = (Operator(kept["tokens"][slug]) for slug in ("acme", "orbit"))
    clock.advance(minutes=10)

    def unsent():
        sent = {*kept["webhook"]["delivered"], *(event["id"] for event in receiver.events())}
        return {event["id"] for event in acme.everything("operator/events")} - sent

    assert len(unsent()) > 1
    run_jobs_until(lambda: not unsent() and "win" in wallet.kinds(), "the backlog and the win")
    assert not {event["id"] for event in receiver.events()} & {*kept["webhook"]["delivered"]}
    assert "Deposit-4" in [event["data"].get("reference") for event in receiver.events()]
    had, owed = (Decimal(kept["wallet"][name]) for name in ("ann", "owed"))
    assert wallet.books.balances["ann"] == had + owed
    assert {it["state"] for it in orbit.everything("operator/transfers")} == {"done"}
    assert audit()["sound"]


def test_a_seamless_round_is_finished_with_the_same_cards(wallet, kept, scenes):
    assert replay(scenes["seamless_round"], kept["tokens"]) == []
    assert "bet" in wallet.kinds()
    assert audit()["sound"]


def test_a_waiting_request_can_be_approved(upgraded, kept, client):
    client.cookies["sessionid"] = kept["session"]
    guest, waiting = Player(kept["tokens"]["guest"]), MoneyRequest.objects.get(subject="Gift-1")
    before = Decimal(guest.balance("USD"))
    office.do(client, MoneyRequest, waiting.pk, "approve")
    assert Decimal(guest.balance("USD")) == before + 500
    assert audit()["sound"]


def test_what_was_kept_outside_still_pins_the_books(upgraded, stored):
    call_command("run_jobs", "--once")
    files = [stored / name for name in ("head.txt", "event-checkpoint.json")]
    assert audit(*(f"--checkpoint={file}" for file in files))["findings"] == []
    assert "is in the log, and the house signed it" in verify_round(stored / "proof.json")


def test_a_waiting_change_can_be_approved(upgraded, settings):
    settings.APPROVAL_ABOVE = Decimal(100)
    second, waiting = office.session(office.hire("manager", "second")), ChangeRequest.objects.get()
    page = second.get(office.url(ChangeRequest, "change", waiting.pk)).text
    assert "<td>Pairplus pays: pair</td><td>1</td><td>2</td>" in page
    assert ": done." in office.do(second, ChangeRequest, waiting.pk, "approve").text
    assert Table.objects.get(slug="three-card-poker-vip-high").rule_set.name == "Generous"
