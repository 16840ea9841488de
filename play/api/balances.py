"""The routes that give balances. Those of a clearing wallet are asked of its operator."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from casino import pausing
from casino.api.paging import PageQuery, page_of, rows_of_page
from casino.players import accounts
from casino.players.api.access import OperatorView, PlayerView
from casino.players.models import Token
from seamless import balances
from wallets import lookup
from wallets.api.serializers import WalletSerializer
from wallets.models import Wallet


class Wallets(PlayerView):
    @extend_schema(parameters=[PageQuery], responses=page_of(WalletSerializer))
    def get(self, request: Request) -> Response:
        """List my wallets."""
        return _page(request, self.player_id, self.token)


class OneWallet(PlayerView):
    @extend_schema(responses=WalletSerializer)
    def get(self, request: Request, currency: str) -> Response:
        """Get one of my wallets."""
        wallet = pausing.alone(lambda: lookup.one_wallet(self.player_id, currency))
        _ask_for_balances([wallet], self.token)
        return Response(WalletSerializer(wallet).data)


class PlayerWallets(OperatorView):
    @extend_schema(parameters=[PageQuery], responses=page_of(WalletSerializer))
    def get(self, request: Request, id: UUID) -> Response:
        """List a player's wallets."""
        return _page(request, accounts.find(id).id)


def _page(request: Request, player_id: UUID, token: Token | None = None) -> Response:
    query = PageQuery.query(request)
    # Opening a missing wallet takes the player's lock.
    wallets, link = pausing.alone(
        lambda: rows_of_page(request, query, lookup.all_wallets(player_id), order="id")
    )
    _ask_for_balances(wallets, token)
    return Response(page_of(WalletSerializer)({"results": wallets, "next": link}).data)


def _ask_for_balances(wallets: list[Wallet], token: Token | None) -> None:
    if held_by_operator := [it for it in wallets if it.clearing]:
        balances.ask_for_all(held_by_operator, token)
