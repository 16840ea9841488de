"""What a player has at an operator's wallet, and what is still on its way there."""

from collections import Counter
from concurrent.futures import Future
from uuid import UUID, uuid4

from casino import pausing
from casino.database import plain_sql
from casino.players.models import Token
from games.models import Table
from seamless import calling, protocol, sql
from seamless.models import OF_GRANTS, Kind, Transfer
from seamless.protocol import Outcome
from seamless.refusals import WalletUnavailable
from seamless.sql import Account
from seamless.transfers import Exchange
from wallets.models import Currency, Wallet

KIND = "balance"


def ask(account: Account, currency: Currency, game: str, session: str, until: float) -> int | None:
    return _answer(_begin(account, currency, game, session, until))


def _begin(
    account: Account, currency: Currency, game: str, session: str, until: float
) -> Future[Exchange] | None:
    if not calling.may_start(account, KIND, until):
        return None
    request = protocol.balance_request(account.id, currency, game, session)
    return calling.start(account.wallet, KIND, request, until=until, tries=2)


def _answer(called: Future[Exchange] | None) -> int | None:
    if called is None:
        return None
    reply = pausing.wait(called).reply
    if reply.outcome == Outcome.REFUSED and reply.api_code == protocol.WRONG_CURRENCY:
        return 0  # One such currency must not hide the player's others.
    return reply.balance if reply.outcome == Outcome.DONE else None


def ask_for_all(wallets: list[Wallet], token: Token | None) -> None:
    """Set `at_operator` on one player's clearing wallets. An operator's request has no token."""
    until, player_id = calling.deadline(), wallets[0].player_id
    account = sql.read_account(player_id)
    if not account.id:  # The player has been erased, so there is no account to ask about.
        return
    # The protocol wants a game and a session with every call, even where there is neither.
    visit = token or Token.objects.filter(player=player_id).order_by("created_at").last()
    session = (visit and visit.session) or str(uuid4())
    launched = visit.launch.get("table") if visit and visit.launch else None
    game = launched or Table.objects.values_list("slug", flat=True).order_by("id")[0]
    # All at once, or a slow wallet would not have time for each.
    calls = [_begin(account, it.currency, game, session, until) for it in wallets]
    for wallet, called in zip(wallets, calls, strict=True):
        wallet.at_operator = _answer(called)
        if wallet.at_operator is None:
            raise WalletUnavailable("The operator's wallet did not tell the balance.")


def owed_wins(player_id: UUID) -> Counter[str]:
    """By currency. A win that is not settled is either owed or stuck."""
    unsettled = Transfer.objects.filter(player=player_id, settled_at=None)
    wins = unsettled.filter(kind__in=[Kind.WIN, *OF_GRANTS], amount__gt=0)
    owed: Counter[str] = Counter()
    for currency, amount in wins.values_list("currency", "amount"):
        owed[currency] += amount
    return owed


def after_last_transfer(wallet: Wallet) -> int | None:
    """None if there has been no transfer, or if the last one left the balance in doubt."""
    rows = plain_sql.run(sql.LAST_BALANCE, player=wallet.player_id, currency=wallet.currency_id)
    return rows[0]["balance"] if rows else None


def last_known(wallet: Wallet) -> int:
    """Each bet that stands has one, so it falls back on 0 only if all play has been free."""
    known = Transfer.objects.filter(
        player=wallet.player_id, currency=wallet.currency_id, balance__isnull=False
    )
    return known.order_by("-id").values_list("balance", flat=True).first() or 0
