"""An operator's tables, as the wallet's protocol lists games. It needs no signature."""

from typing import Any

from django.contrib.staticfiles import finders
from django.templatetags.static import static
from rest_framework.request import Request
from rest_framework.response import Response

from casino.api.paging import public_url
from casino.api.views import PublicView
from casino.operators.models import HOUSE, Operator
from games.api.tables import offered_by
from games.models import Table
from seamless import launch, protocol


class Games(PublicView):
    schema = None
    authentication_classes = ()

    def get(self, request: Request) -> Response:
        slug = request.query_params.get("operator", "").strip().lower() or HOUSE
        operator = Operator.objects.filter(slug=slug).first() if slug.isascii() else None
        if operator is None:
            return Response({"status": 404, "code": "NOT_FOUND", "title": "No such operator."}, 404)
        closed_too = request.query_params.get("active", "").lower() == "false"
        tables = [it for it in offered_by(operator).order_by("id") if closed_too or it.is_dealing]
        games = [_game(it, operator) | {"thumbnail": _thumbnail(request, it)} for it in tables]
        return Response({"games": games})


def _thumbnail(request: Request, table: Table) -> str:
    picture = f"thumbnails/{table.rule_set.game}-{table.tier.stakes_class}.jpg"
    return public_url(request, static(picture if finders.find(picture) else "client/icon.svg"))


def _game(table: Table, operator: Operator) -> dict[str, Any]:
    edges = table.rule_set.house_edge
    main_bet = next(spot for spot in table.rule_set.engine.OPENING_SPOTS if spot in edges)
    real = [it.currency.code for it in table.tier.limits.all() if not it.currency.play_money]
    return {
        "identifier": table.slug,
        "title": table.display_name,
        "payout": float(round(100 * (1 - edges[main_bet]), 2)),
        "currencies": sorted(filter(protocol.CURRENCY.fullmatch, real)),
        "demo_available": launch.play_money_at(table, operator) is not None,
        "feature_group": operator.slug,
        # The protocol requires these too. It was made for slots, and has no category for cards.
        "category": "rgs",
        "volatility_rating": "low",
        "has_freespins": False,
        "bonus_buy": False,
        "images": [],
        "restrictions": {},
    }
