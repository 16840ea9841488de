"""Whose money a round is played with. Bets, receipts and the replay never know."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol
from uuid import UUID, uuid4

from casino.players import accounts
from casino.players.models import Player
from casino.refusals import Conflict
from free_bets import books as free_books
from games.engine.game import Bet, winnings
from games.models import Round
from play.decide.checks import Move
from seamless import books
from seamless.models import Transfer
from wallets import ledger
from wallets.chain import Movement
from wallets.models import Kind, Wallet


class Funding(Protocol):
    """The first two methods are pure, and belong to `decide`. The others may write."""

    owed: Transfer | None  # What `write` leaves to be sent to an operator's wallet.

    def require_funds(self, wallet: Wallet, stake: int) -> None:
        """Refuse a stake that this money does not cover."""

    def with_transfers(
        self, round: Round, bets: Sequence[Bet], movements: list[Movement]
    ) -> list[Movement]:
        """Add to a move's stakes and payouts any money that comes in before or goes out after."""

    def write(self, round: Round, movements: Sequence[Movement]) -> Transfer | None:
        """Write any rows of its own, once the move's are written. Return a transfer to insert."""

    def void(self, round: Round, wallet: Wallet, reversals: list[Movement]) -> list[Movement]:
        """Refuse a void, or return its reversals with any transfers that go with them."""

    def write_void(self, round: Round, movements: Sequence[Movement]) -> None:
        """Write any rows of its own that follow from a void, once that is booked."""


class OwnWallet:
    """The money is in the player's wallet here, so there is nothing to transfer."""

    owed: Transfer | None = None

    def require_funds(self, wallet: Wallet, stake: int) -> None:
        if wallet.clearing:
            detail = "The operator holds this player's money, so play it with a launch's token."
            raise Conflict("wallet_at_operator", detail)
        ledger.require_funds(wallet, stake)

    def with_transfers(
        self, round: Round, bets: Sequence[Bet], movements: list[Movement]
    ) -> list[Movement]:
        return movements

    def write(self, round: Round, movements: Sequence[Movement]) -> None:
        pass

    def void(self, round: Round, wallet: Wallet, reversals: list[Movement]) -> list[Movement]:
        gained, money = -sum(it.amount for it in reversals), wallet.currency.format_with_code
        if gained > wallet.balance:
            raise Conflict(
                "insufficient_funds",
                f"A void takes back {money(gained)} and the balance is {money(wallet.balance)}: "
                f"{money(gained - wallet.balance)} short.",
                meta={"shortfall": wallet.currency.format(gained - wallet.balance)},
            )
        return reversals

    def write_void(self, round: Round, movements: Sequence[Movement]) -> None:
        pass


OWN_WALLET = OwnWallet()


@dataclass
class OperatorWallet:
    """The operator holds the money, and the player's wallet here is a clearing wallet.

    One of these serves one move. The stake is booked into the clearing wallet and the payout out of
    it, with the bets' own entries, so its balance is 0 at every commit.
    """

    player: Player
    session: str
    until: float = 0  # The job leaves what is owed to the request until this time.
    debit: Transfer | None = None  # The operator's wallet has confirmed it for this move.
    owed: Transfer | None = None
    owed_id: UUID = field(default_factory=uuid4)

    def require_funds(self, wallet: Wallet, stake: int) -> None:
        """The operator's wallet has judged that, in its answer to the debit."""

    def with_transfers(
        self, round: Round, bets: Sequence[Bet], movements: list[Movement]
    ) -> list[Movement]:
        amounts = {self.debit.id_provider: self.debit.amount} if self.debit else {}
        if sum(it.amount for it in movements if it.kind == Kind.STAKE) != sum(amounts.values()):
            raise RuntimeError(f"The bets of player {self.player.id} are not what the wallet gave.")
        if won := _won(movements):
            amounts[self.owed_id] = won
        return books.with_transfer_entries(movements, amounts)

    def write(self, round: Round, movements: Sequence[Movement]) -> Transfer | None:
        if (won := _won(movements)) or round.ended_at:
            self.owed = books.owe(self.owed_id, self.player, round, won, self.session, self.until)
        return self.owed

    def void(self, round: Round, wallet: Wallet, reversals: list[Movement]) -> list[Movement]:
        accounts.require_not_erased(self.player)  # The wallet knows the player by the external id.
        return books.with_transfer_entries(reversals, books.roll_back_round(round))

    def write_void(self, round: Round, movements: Sequence[Movement]) -> None:
        pass


@dataclass
class FreeBet:
    """The house stakes the whole round, and the player keeps what it wins. One serves one move."""

    wallet: Wallet
    is_deal: bool = False
    until: float = 0  # The job leaves what is owed to the request until this time.
    owed: Transfer | None = None  # The grant's total.

    def require_funds(self, wallet: Wallet, stake: int) -> None:
        """The deal's checks have judged the grant, and it covers every later stake."""

    def with_transfers(
        self, round: Round, bets: Sequence[Bet], movements: list[Movement]
    ) -> list[Movement]:
        won = winnings(bets) if round.ended_at else 0
        return free_books.with_house_money(round, movements, won=won, is_held=self.wallet.clearing)

    def write(self, round: Round, movements: Sequence[Movement]) -> None:
        self.owed = free_books.note_move(round, movements, is_deal=self.is_deal, until=self.until)

    def void(self, round: Round, wallet: Wallet, reversals: list[Movement]) -> list[Movement]:
        if wallet.clearing:  # Only the external id can say whose total is to be corrected.
            accounts.require_not_erased(wallet.player)
        return OWN_WALLET.void(round, wallet, reversals)

    def write_void(self, round: Round, movements: Sequence[Movement]) -> None:
        free_books.note_void(round, movements)


def held_here(move: Move) -> Funding:
    """The funding for a player's own move that calls no operator's wallet."""
    round, wallet = move.before.round, move.before.wallet
    return FreeBet(wallet, is_deal=bool(move.opening_bets)) if round.free_bet else OWN_WALLET


def take_over(round: Round, wallet: Wallet) -> Funding:
    """The funding for a time-out or a void, which ends a round with no request from its player."""
    if round.free_bet:
        return FreeBet(wallet)
    if not wallet.clearing:
        return OWN_WALLET
    books.abandon_pending_debits(round)
    return OperatorWallet(wallet.player, books.last_session(round))


def _won(movements: Sequence[Movement]) -> int:
    return sum(it.amount for it in movements if it.kind == Kind.PAYOUT)
