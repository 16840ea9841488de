"""The currencies on offer, and a player's own wallets."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from casino.api.fields import Input
from casino.api.paging import PageQuery, page, page_of
from casino.api.schema import refusals
from casino.players.api.access import OfferView, PlayerView
from wallets import grants, lookup
from wallets.api.serializers import CurrencySerializer, EntrySerializer, WalletSerializer
from wallets.models import Currency


def wallets_page(request: Request, player_id: UUID) -> Response:
    query = PageQuery.query(request)
    return page(request, query, lookup.all_wallets(player_id), WalletSerializer, order="id")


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
        return wallets_page(request, self.player_id)


class OneWallet(PlayerView):
    @extend_schema(responses=WalletSerializer)
    def get(self, request: Request, currency: str) -> Response:
        """Get one of my wallets."""
        return Response(WalletSerializer(lookup.one_wallet(self.player_id, currency)).data)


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
