"""Every player has a wallet in every currency, whether or not its row has been written yet."""

from functools import partial

import pytest

from casino.players import models
from games.models import Tier, TierLimit
from tests.concurrency import together
from tests.harness.office import hire, session, url
from wallets.models import Currency, Wallet

EMPTY = {"currency": "GEM", "play_money": True, "balance": "0", "in_play": "0"}


@pytest.fixture
def gem(player):
    """Added after the player registered."""
    return Currency.objects.create(code="GEM", digits=0, play_money=True, allowance=50)


def test_adding_a_currency_does_no_work_for_each_player(committed, player, count_statements):
    staff = session(hire("manager"))
    fields = {"code": "EUR", "digits": 2, "reason": "A test"}
    with count_statements() as statements:
        assert staff.post(url(Currency, "add"), fields).status_code == 302
    assert not [it for it in statements if "players_player" in it or "wallets_wallet" in it]
    assert player.balance("EUR") == "0.00"


@pytest.mark.parametrize("path", ["wallets", "wallets?limit=1"])
def test_the_player_lists_it(player, gem, path):
    assert player.everything(path)[2:] == [EMPTY]


def test_the_operator_lists_it(player, operator, gem):
    assert operator.everything(f"operator/players/{player.id}/wallets")[2:] == [EMPTY]


@pytest.mark.parametrize(
    ("path", "body"),
    [("wallets/gem", EMPTY), ("wallets/gem/entries", {"results": [], "next": None})],
)
def test_it_can_be_read(player, gem, path, body):
    assert player.get(path).expect(200) == body


def test_it_can_be_refilled(player, gem):
    assert player.post("wallets/GEM/refills").expect(201)["balance"] == "50"


def test_it_takes_a_deposit(player, operator, gem):
    assert operator.deposit(player, 5, currency="GEM").expect(201)["balance"] == "5"


def test_a_deal_finds_it_empty(player, gem):
    tier = Tier.objects.get(slug="white-low")
    TierLimit.objects.create(tier=tier, currency=gem, minimum=1, maximum=5)
    assert player.red_dog(currency="GEM").refusal == (409, "insufficient_funds", None)


def test_its_report_is_empty(player, operator, gem):
    assert operator.everything(f"operator/reports/statement?player={player.id}&currency=GEM") == []


def test_staff_see_it_on_the_players_page(staff, player, gem):
    assert "0 GEM in play" in staff.get(url(models.Player, "change", player.id)).text


def test_staff_find_it_among_the_wallets(staff, player, gem):
    assert "0 GEM" in staff.get(url(Wallet, "changelist"), {"q": player.username}).text


def test_first_uses_at_once_share_one_wallet(committed, player, operator, gem):
    uses = [partial(player.get, "wallets"), partial(operator.deposit, player, 1, currency="GEM")]
    assert [answer.status for answer in together(*uses * 4)] == [200, 201] * 4
    assert Wallet.objects.get(currency=gem).balance == 4
