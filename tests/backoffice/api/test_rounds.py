"""Finding rounds, and their receipts."""

from datetime import UTC, datetime

from tests.wallets.test_limits import WINS


def test_both_lists_of_rounds_are_filtered_by_time_and_currency(house, clock):
    clock.now = datetime(2027, 6, 1, 23, 30, tzinfo=UTC)
    player, ids = house.new_player(), []
    house.deposit(player, 5).expect(201)
    for currency in ("FUN", "USD", "FUN"):
        ids.append(player.deal(("pairplus", 1), currency=currency).expect(201)["id"])
        clock.advance(minutes=30)

    for caller, path in [(player, "rounds"), (house, "operator/rounds")]:
        for query, due in {
            "from=2027-06-02": [2, 1],
            "to=2027-06-02": [0],
            "from=2027-06-02T01:00+01:00&to=2027-06-02T00:30Z": [1],
            "from=2027-06-02&time_zone=Europe/London&currency=fun&limit=1": [2, 0],
            "currency=USD": [1],
        }.items():
            found = caller.everything(f"{path}?{query}")
            assert [ids.index(it["id"]) for it in found] == due, query
        for query, attr in {
            "from=03/04/2027": "from",
            "from=2027-06-02&to=2027-06-02": "to",
            "currency=XYZ": "currency",
        }.items():
            assert caller.get(f"{path}?{query}").refusal[::2] == (400, attr)


def test_the_operator_gets_the_players_receipt(acme, house, stack):
    stack(WINS)
    player = acme.new_player()
    acme.deposit(player, 5).expect(201)
    round = player.deal(("ante", 1), currency="USD").expect(201)
    path = f"rounds/{round['id']}/receipt"
    assert acme.get(f"operator/{path}").refusal[:2] == (409, "round_in_progress")
    player.finish(round)
    assert acme.get(f"operator/{path}").expect(200) == player.get(path).expect(200)
    assert house.get(f"operator/{path}").status == 404
