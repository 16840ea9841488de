"""What callers ask once the history is over. Each scene starts from the dumped database."""

from datetime import timedelta

from django.core.management import call_command

from tests.harness.callers import PASSWORD, POKER, Caller
from tests.releases.recording.brands import ERASED_IDS

TIMES = ("created_at", "expires_at", "ended_at")


def reading(history):
    operator, regular = history.operator, history.regular
    for player in history.players.values():
        if player is history.orbit.ann:  # Her balance is not ours to tell.
            continue
        for path in ("me", "me/limits", "wallets"):
            player.get(path).expect(200)
    for path in ("fairness", "rounds", "wallets/USD/entries", "signing-keys", f"tables/{POKER}"):
        regular.get(path).expect(200)
    regular.get(f"rounds/{history.settled['id']}/receipt").expect(200)
    regular.everything("wallets/USD/entries?limit=10")  # It follows a link that the release gave.
    for path in ("players", "checkpoints", "payments?reference=Deposit-2", "reports/cashier"):
        operator.get(f"operator/{path}").expect(200)
    for path in ("ledger", "reports/events"):
        operator.get(f"operator/{path}?limit=200").expect(200)


def pages(history):
    for path in ("/", "/healthz", "/readyz", "/api/docs", "/admin/login/"):
        Caller().get(path).expect(200)


def open_rounds(history):
    poker, red_dog = history.open
    history.regular.finish(poker)
    history.regular.finish(red_dog, prefer="raise")


def next_deal(history):
    """The commitment was given out before the upgrade, so the cards were fixed then."""
    player = history.regular
    bets = [("pairplus", 1, box) for box in range(1, 6)]
    table = "three-card-poker-white-high"
    player.deal(*bets, table=table, client_seed="next", commitment=player.commitment()).expect(201)


def retries(history):
    operator, regular = history.operator, history.regular
    regular.deal(**history.keyed_deal).expect(201)
    regular.deal(rebet=True, currency="USD", key="rebet-1").expect(201)
    regular.deal(("ante", 1, 2), ("ante", 2, 5), key="deal-2").expect(201)
    regular.act(history.settled, "call", 3).expect(200)
    operator.deposit(regular, "200.00", reference="Deposit-1").expect(201)
    operator.withdraw(regular, "12.34", reference="Withdrawal-1").expect(201)
    operator.post("operator/reversals", reference="Deposit-2").expect(201)
    regular.get("wallets").expect(200)


def protection(history):
    players = history.players
    for name in ("resting", "excluded", "blocked"):
        players[name].deal(("ante", 1)).expect(403)
    players["limited"].deal(("pairplus", "1.01"), currency="USD").expect(403)
    players["limited"].deal(("pairplus", "1.00"), currency="USD").expect(201)
    history.operator.deposit(players["limited"], "5.01", reference="Deposit-4").expect(403)


def refusals(history):
    operator, regular, anyone = history.operator, history.regular, Caller()
    player = history.players["limited"]
    anyone.get("me")
    anyone.send("GET", "me", None, {"Authorization": "Bearer wrong"})
    anyone.send("GET", "tables", None, {"Host": "other.example"})
    anyone.get("nowhere")
    anyone.send("DELETE", "tables")
    for body in ("{", '{"username": "a", "username": "b"}'):
        anyone.send("POST", "players", body)
    anyone.send("POST", "players", "text", content_type="text/plain")
    for username in (None, "", "x" * 151, "regular"):
        anyone.post("players", username=username, password=PASSWORD)
    for password in ("x7!", "password123", f"{PASSWORD}\0", f"{PASSWORD}\ud800"):
        anyone.post("players", username="newcomer", password=password)
    anyone.post("players", username="newcomer")
    anyone.post("players", username="newcomer", password=PASSWORD, colour="red")

    for bet in [("ante", "0.01"), ("ante", 6), ("ante", "1.001"), ("ante", "x"), ("side", 1)]:
        player.deal(bet)
    for box in (0, 99):
        player.deal(("ante", 1, box))
    for bets in ("ante", []):
        player.deal(bets=bets)
    player.deal(("ante", 1), ("ante", 1))
    player.deal(("ante", 1), table="no-such-table")
    player.deal(("ante", 1), commitment="0" * 64)
    player.deal(rebet=True)
    player.get("rounds?limit=" + "1" * 1001)
    regular.deal(("ante", 1))
    regular.deal(("ante", 1), key="deal-1")
    regular.act(history.settled, "fold", 3)
    regular.post("wallets/USD/refills")
    history.players["absent"].deal(("bet", 1), table="red-dog-white-low", currency="USD")
    operator.deposit(regular, "1.00", reference="Deposit-1")
    operator.get("operator/ledger?after=00000000-1")


def brands(history):
    acme, orbit = history.acme.key, history.orbit.key
    for path in ("players", "events", "ledger", "rounds", "money-requests"):
        for key in (acme, orbit):
            key.get(f"operator/{path}").expect(200)
    orbit.get("operator/transfers").expect(200)
    acme.get("operator/players?external_id=007").expect(200)
    acme.get(f"operator/players/{history.regular.id}").expect(404)
    guest = history.acme.guest
    acme.deposit(guest, "50.00", reference="Deposit-1").expect(201)
    acme.deposit(guest, "1.00", reference="Deposit-2").expect(409)
    acme.withdraw(guest, "1.00", currency="FUN", reference="Withdrawal-1").expect(201)
    acme.post(f"operator/players/{guest.id}/adjustments", **history.acme.adjustment).expect(202)


def erased(history):
    for external_id in ERASED_IDS:
        again = history.acme.key.post("operator/players", external_id=external_id).expect(201)
        assert again["exclusion"]


def seamless_round(history):
    history.orbit.ann.finish(history.orbit.open)


def time_out(history):
    before, history.clock.now = history.clock.now, history.clock.now + timedelta(days=2)
    call_command("run_jobs", "--once")
    history.operator.get(f"operator/rounds/{history.overdue['id']}").expect(200)
    history.clock.now = before


# Each scene, with the fields of its answers that differ from one run to the next.
SCENES = {
    reading: (),
    pages: (),
    open_rounds: TIMES,
    next_deal: ("id", "next_commitment", *TIMES),
    retries: (),
    protection: ("id", "next_commitment", "fairness", "state", "bets", "paid", "balance"),
    refusals: (),
    brands: (),
    erased: ("id", "username", "status", *TIMES),
    seamless_round: ("balance", *TIMES),
    time_out: TIMES,
}
