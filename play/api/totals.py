from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from casino import database
from casino.api.fields import Int64
from casino.api.paging import PageQuery, page_of, rows_of_page
from casino.players.api.access import PlayerView
from play import totals
from wallets import lookup
from wallets.api.fields import Money


class TotalsSerializer(serializers.Serializer[totals.Totals]):
    currency = serializers.CharField(source="currency.code")
    digits = serializers.IntegerField(source="currency.digits")
    play_money = serializers.BooleanField(source="currency.play_money")
    balance = Money(allow_null=True, help_text="Null if the operator's own wallet holds the money.")
    in_play = Money(help_text="Stakes that are not yet settled.")
    entries = Int64(help_text="How many ledger entries the wallet has.")
    net = Money(
        help_text="Signed: all that settled bets have won or lost, void and free rounds apart."
    )
    owed = Money(help_text="Wins that have yet to reach the operator's own wallet.")
    refill = Money(help_text="What a refill would add now.")
    free_bets = serializers.IntegerField(help_text="How many the player has left.")


class MyTotals(PlayerView):
    @extend_schema(tags=["wallets"], parameters=[PageQuery], responses=page_of(TotalsSerializer))
    def get(self, request: Request) -> Response:
        """List my totals, one row for each wallet.

        This never calls an operator's own wallet, so it suits polling.
        """
        query = PageQuery.query(request)
        wallets = lookup.all_wallets(self.player_id)  # It may write, which a snapshot may not.
        with database.snapshot():
            found, link = rows_of_page(request, query, wallets, order="id")
            rows = totals.of(self.player_id, found)
        return Response(page_of(TotalsSerializer)({"results": rows, "next": link}).data)
