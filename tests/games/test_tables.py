from decimal import Decimal

import pytest

from games.engine import GAMES
from games.models import Table, TierLimit
from tests.harness.callers import POKER, RED_DOG

TIERS = {
    "white-low": ("white", "0.10", "5.00"),
    "white-high": ("white", "0.50", "20.00"),
    "vip-low": ("vip", "10.00", "200.00"),
    "vip-average": ("vip", "25.00", "500.00"),
    "vip-high": ("vip", "50.00", "1000.00"),
}
CENT = Decimal("0.01")


def test_migrate_alone_yields_twenty_tables(anyone):
    tables = {table["slug"]: table for table in anyone.everything("tables?limit=3")}
    assert len(tables) == 20
    for game, boxes in [("red-dog", 1), ("three-card-poker", 5), ("blackjack", 3), ("baccarat", 1)]:
        for tier, (stakes_class, minimum, maximum) in TIERS.items():
            table = tables[f"{game}-{tier}"]
            assert (table["game"], table["tier"], table["class"]) == (game, tier, stakes_class)
            assert (table["boxes"], table["open"], table["vip_only"]) == (boxes, True, False)
            assert table["rules"] == GAMES[game].DEFAULT_RULES
            assert table["limits"] == [
                {"currency": code, "digits": 2, "minimum": minimum, "maximum": maximum}
                | {"side_maximum": maximum, "chips": []}
                for code in ("FUN", "USD")
            ]
    assert anyone.get("tables/Red-Dog-VIP-low/").body == tables["red-dog-vip-low"]


@pytest.mark.parametrize("currency", ["USD", "FUN"])
@pytest.mark.parametrize("tier", TIERS)
@pytest.mark.parametrize(
    ("game", "spot"),
    [("red-dog", "bet"), ("three-card-poker", "ante"), ("three-card-poker", "pairplus")],
)
def test_both_ends_of_every_tier_and_a_cent_beyond(player, operator, game, spot, tier, currency):
    operator.deposit(player, "5000", currency=currency).expect(201)
    _, minimum, maximum = TIERS[tier]

    def deal(amount):
        return player.deal((spot, str(amount)), table=f"{game}-{tier}", currency=currency)

    assert deal(Decimal(minimum) - CENT).refusal == (400, "stake_below_minimum", "bets.0.amount")
    assert deal(Decimal(maximum) + CENT).refusal == (400, "stake_above_maximum", "bets.0.amount")
    for amount in (minimum, maximum):
        round = player.finish(deal(amount).expect(201), prefer="raise")
        assert {bet["stake"] for bet in round["bets"]} == {amount}


def test_limits_bind_each_bet_by_itself(player):
    bets = [(spot, "5", box) for spot in ("ante", "pairplus") for box in range(1, 6)]
    assert player.finish(player.deal(*bets).expect(201))["staked"] == "75.00"


def test_a_table_takes_only_currencies_that_its_tier_has_limits_for(player):
    TierLimit.objects.filter(currency="FUN").delete()
    assert player.red_dog().refusal == (400, "currency_not_offered", "currency")


def test_closing_a_table_lets_the_open_round_finish(player):
    round = player.deal(("ante", 1)).expect(201)
    Table.objects.filter(slug=POKER).update(open=False)
    assert player.finish(round)["status"] == "settled"
    assert player.deal(("ante", 1)).refusal == (409, "table_closed", None)


def test_a_table_can_be_reserved_for_vips(player, operator):
    Table.objects.filter(slug=RED_DOG).update(vip_only=True)
    assert player.red_dog().refusal == (403, "vip_only", None)
    operator.amend(player, vip=True).expect(200)
    player.red_dog().expect(201)


def test_a_table_can_space_out_a_players_deals(player, clock):
    Table.objects.filter(slug=POKER).update(min_deal_interval=5)
    player.deal(("pairplus", 1)).expect(201)
    clock.advance(seconds=4)
    assert player.deal(("pairplus", 1)).refusal == (409, "deal_too_soon", None)
    clock.advance(seconds=1)
    player.deal(("pairplus", 1)).expect(201)
