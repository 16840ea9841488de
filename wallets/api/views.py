"""The currencies on offer, and a player's own wallets."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from casino.api.fields import Input
from casino.api.paging import PageQuery, page, page_of, rows_of_page
from casino.api.pausing import Steps
from casino.api.schema import refusals
from casino.players.api.access import OfferView, PlayerView
from casino.players.models import Token
from wallets import clearing, grants, lookup
from wallets.api.serializers import CurrencySerializer, EntrySerializer, WalletSerializer
from wallets.models import Currency, Wallet


def wallets_page(request: Request, player_id: UUID, token: Token | None = None) -> Steps[Response]:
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
        yield from clearing.function("ask_for_balances")(held_by_operator, token)


class Currencies(OfferView):
    @extend_schema(tags=["wallets"], parameters=[PageQuery], responses=page_of(CurrencySerializer))
    def get(self, request: Request) -> Response:
        """List the currencies on offer.

        With a token or a key, they are those of the caller's operator.
        """
        currencies = Currency.offered_by(self.operator)
        return page(request, PageQuery.query(request), currencies, CurrencySerializer, order="code")


class Wallets(PlayerView):
    @extend_schema(parameters=[PageQuery], responses=page_of(WalletSerializer))
    def get(self, request: Request) -> Response:
        """List my wallets."""
        return self.wait_for(wallets_page(request, self.player_id, self.token))


class OneWallet(PlayerView):
    @extend_schema(responses=WalletSerializer)
    def get(self, request: Request, currency: str) -> Response:
        """Get one of my wallets."""
        return self.wait_for(_one_wallet(self.token, currency))


class Statement(PlayerView):
    @extend_schema(parameters=[PageQuery], responses=page_of(EntrySerializer))
    def get(self, request: Request, currency: str) -> Response:
        """List my wallet's entries, newest first."""
        entries = lookup.one_wallet(self.player_id, currency).entries.all()
        return page(request, PageQuery.query(request), entries, EntrySerializer, order="-number")


class Refills(PlayerView):
    @extend_schema(
        request=None,
        responses={
            201: EntrySerializer,
            403: refusals("player_blocked", "self_excluded"),
            409: refusals("nothing_to_refill"),
        },
    )
    def post(self, request: Request, currency: str) -> Response:
        """Refill my play money.

        This brings it, stakes in play included, back up to what it started at.
        """
        Input.body(request)
        entry = grants.refill(self.player_id, lookup.one_wallet(self.player_id, currency).currency)
        return Response(EntrySerializer(entry).data, status=201)
