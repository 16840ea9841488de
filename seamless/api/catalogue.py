"""An operator's tables, as the wallet's protocol lists games. It needs no signature."""

from functools import cache
from math import inf
from pathlib import Path
from typing import Any

from django.contrib.staticfiles import finders
from django.templatetags.static import static
from rest_framework.request import Request
from rest_framework.response import Response

from casino.api.paging import public_url
from casino.api.views import PublicView
from casino.operators.models import HOUSE, Operator
from games.api.tables import TableLimitSerializer, offered_by
from games.models import RuleSet, Table
from seamless import launch, protocol

# The protocol names the ratings, and leaves their bounds to us. These are standard deviations.
VOLATILITY = {"low": 1.5, "medium": 3, "high": 6, "very_high": inf}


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


@cache
def _languages() -> list[str]:
    return sorted(it.stem for it in Path(str(finders.find("client/js/languages"))).glob("*.js"))


def _bet(rule_set: RuleSet, spot: str) -> dict[str, Any]:
    deviation = rule_set.deviations[spot]
    return {
        "spot": spot,
        "payout": float(round(100 * (1 - rule_set.house_edge[spot]), 2)),
        "standard_deviation": round(deviation, 2),
        "volatility_rating": next(name for name, below in VOLATILITY.items() if deviation < below),
    }


def _game(table: Table, operator: Operator) -> dict[str, Any]:
    bets = [_bet(table.rule_set, spot) for spot in table.rule_set.spots]
    real = [it for it in table.tier.limits.all() if not it.currency.play_money]
    limits = [it for it in real if protocol.CURRENCY.fullmatch(it.currency_id)]
    return {
        "identifier": table.slug,
        "title": table.display_name,
        "payout": bets[0]["payout"],
        "volatility_rating": bets[0]["volatility_rating"],
        "bets": bets,
        "currencies": sorted(it.currency_id for it in limits),
        "limits": [TableLimitSerializer(it).data for it in limits],
        "languages": _languages(),
        "demo_available": launch.play_money_at(table, operator) is not None,
        "feature_group": operator.slug,
        # The protocol requires these too. It was made for slots, and has no category for cards.
        "category": "rgs",
        "has_freespins": operator.free_bets,
        "bonus_buy": False,
        "images": [],
        "restrictions": {},
    }
