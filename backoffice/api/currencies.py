from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from backoffice import currencies
from backoffice.api.requests import ChangeRequestSerializer, ReasonSerializer, accepted
from backoffice.api.tables import HouseView, StakesSerializer
from casino.api.fields import Name
from casino.api.schema import WAITING, example
from casino.changes import review
from casino.changes.edit import Edit
from casino.refusals import Invalid
from games import offering
from games.models import Tier, TierLimit
from wallets.api.fields import Amount
from wallets.api.serializers import CurrencySerializer
from wallets.models import Currency

FIXED = "A new currency needs it, and it never changes."


class CurrencyChangeSerializer(ReasonSerializer):
    digits = serializers.IntegerField(
        required=False, min_value=0, max_value=Currency.MAX_DIGITS, help_text=FIXED
    )
    play_money = serializers.BooleanField(required=False, help_text="It never changes.")
    chips = serializers.ListField(
        child=Amount(), required=False, help_text="With none, the page chooses round amounts."
    )
    allowance = Amount(required=False, help_text="What a wallet of play money is refilled to.")
    limits = serializers.DictField(
        child=StakesSerializer(), required=False, help_text="By the slug of each tier."
    )


class OneCurrency(HouseView):
    @extend_schema(
        request=CurrencyChangeSerializer,
        examples=[
            example(
                "Yen",
                digits=0,
                chips=["100", "500", "1000"],
                limits={"white-low": {"minimum": "100", "maximum": "1000"}},
                reason="A new market",
            )
        ],
        parameters=[WAITING],
        responses={200: CurrencySerializer, 202: ChangeRequestSerializer},
    )
    def put(self, request: Request, code: str) -> Response:
        """Add a currency with its chips and limits, or change those.

        What is left out stays as it is. If any part needs approval, all of it waits.
        """
        body = CurrencyChangeSerializer.body(request)
        with review.edit_lock():
            currency = _currency(Currency.clean_code(code), body)
            asked = body.get("limits", {})
            tiers = {_tier(slug): slug for slug in asked}
            if len(tiers) < len(asked):
                raise Invalid("duplicate_field", "A tier is given twice.", "limits")
            limit_edits = [
                _limit_edit(currency, it, slug, asked[slug]) for it, slug in tiers.items()
            ]
            edits = currencies.edits(currency, limit_edits)
            waiting = review.submit(edits, by=self.actor, reason=body["reason"])
        return (
            accepted(request, waiting) if waiting else Response(CurrencySerializer(currency).data)
        )


def _currency(code: str, body: dict[str, Any]) -> Currency:
    fixed = {name: body[name] for name in ("digits", "play_money") if name in body}
    currency = Currency.objects.filter(code=code).first() or Currency(code=code, **fixed)
    if currency.digits is None:
        raise Invalid("required", "A new currency needs this.", "digits")
    for name, value in fixed.items():
        if value != getattr(currency, name):
            raise Invalid("invalid", f"{code} exists, and this never changes.", name)
    if "chips" in body:
        currency.chips = currencies.rack_of(
            [currency.units(it, attr="chips") for it in body["chips"]]
        )
    if "allowance" in body:
        if not currency.play_money:
            raise Invalid("play_money_only", "Only play money is given away.", "allowance")
        currency.allowance = currency.units(body["allowance"], attr="allowance")
    return currency


def _tier(slug: str) -> Tier:
    if tier := Tier.objects.filter(slug=Name().run_validation(slug)).first():
        return tier
    slugs = ", ".join(Tier.objects.order_by("id").values_list("slug", flat=True))
    raise Invalid("does_not_exist", f"The tiers are: {slugs}.", "limits")


def _limit_edit(currency: Currency, tier: Tier, slug: str, stakes: dict[str, Any]) -> Edit | None:
    try:
        units = {name: currency.units(it, attr=name) for name, it in stakes.items()}
        return offering.limit_edit(TierLimit(tier=tier, currency=currency, **units))
    except Invalid as refusal:  # Say which tier it is about, as the request spelt it.
        raise Invalid(refusal.code, refusal.detail, f"limits.{slug}.{refusal.attr}") from None
