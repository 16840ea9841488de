"""The routes that give balances. Those of a clearing wallet are asked of its operator."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from casino.api.paging import PageQuery, page_of, rows_of_page
from casino.api.pausing import Steps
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
        return self.wait_for(_page(request, self.player_id, self.token))


class OneWallet(PlayerView):
    @extend_schema(responses=WalletSerializer)
    def get(self, request: Request, currency: str) -> Response:
        """Get one of my wallets."""
        return self.wait_for(_one_wallet(self.token, currency))


class PlayerWallets(OperatorView):
    @extend_schema(parameters=[PageQuery], responses=page_of(WalletSerializer))
    def get(self, request: Request, id: UUID) -> Response:
        """List a player's wallets."""
        return self.wait_for(_page(request, accounts.find(id).id))


def _page(request: Request, player_id: UUID, token: Token | None = None) -> Steps[Response]:
    query = PageQuery.query(request)
    wallets, link = rows_of_page(request, query, lookup.all_wallets(player_id), order="id")
    yield from _ask_for_balances(wallets, token)
    return Response(page_of(WalletSerializer)({"results": wallets, "next": link}).data)


def _one_wallet(token: Token, currency: str) -> Steps[Response]:
    wallet = lookup.one_wallet(token.player_id, currency)
    yield from _ask_for_balances([wallet], token)
    return Response(WalletSerializer(wallet).data)


def _ask_for_balances(wallets: list[Wallet], token: Token | None) -> Steps[None]:
    if held_by_operator := [it for it in wallets if it.clearing]:
        yield from balances.ask_for_all(held_by_operator, token)
