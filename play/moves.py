"""A move is a deal or a decision. It is read, decided and written under the player's lock."""

from uuid import UUID

from django.utils import timezone

from casino.players import accounts
from games import seeds
from games.models import Round
from play import funding, transaction
from play.decide import checks, outcome
from play.decide.outcome import Rows
from play.orders import Order, Request
from play.read import read_round
from play.seats import Played, Seat
from play.write import write, write_seeds


def make(player_id: UUID, order: Order) -> Played:
    """Play from the player's own wallet. `seamless_moves` puts the same steps round a debit."""
    return transaction.run(Request(player_id, order), _decide).rows.answer


def _decide(seat: Seat) -> Rows:
    move = checks.check(seat)
    return outcome.rows(move, funding.held_here(move))


def time_out(player_id: UUID, round_id: UUID) -> None:
    """Finish a round for its player, if it is still open."""
    with accounts.locked(player_id):
        played = read_round(player_id, round_id)
        if move := checks.time_out(played, timezone.now()):
            write([outcome.rows(move, funding.take_over(played.round, played.wallet))])


def cancel_deal(player_id: UUID, key: str, commitment: str) -> tuple[UUID | None, str]:
    """Return the round that a deal made, if any, and the player's next commitment.

    If it made none, it never will: the commitment is replaced. That also stops any decision that
    names it.
    """
    with accounts.locked(player_id):
        rounds = Round.objects.filter(player=player_id, idempotency_key=key)
        made, seed = rounds.values_list("id", flat=True).first(), seeds.next_seed(player_id)
        if not made and seed.commitment == commitment:
            seed = seeds.draw(player_id, dealt=seed.dealt)
            write_seeds([seed])
        return made, seed.commitment
