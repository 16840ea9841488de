"""Adjustments and voids. As with staff's, they wait for approval past a daily amount."""

from uuid import UUID, uuid4

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from backoffice import approvals
from backoffice.api.requests import MoneyRequestSerializer, ReasonSerializer, accepted
from backoffice.models import MoneyRequest
from casino.api.fields import Name
from casino.api.schema import REPLAYED, WAITING, example, refusals
from casino.api.views import created, find
from casino.operators.models import Scope
from casino.players import accounts
from casino.players.api.access import OperatorView
from games.api.rounds import rounds_to_show
from games.api.serializers import RoundSerializer
from games.models import Round
from wallets import payments
from wallets.api.fields import SignedAmount
from wallets.api.serializers import EntrySerializer, Reference
from wallets.models import Currency

Status = MoneyRequest.Status


class AdjustmentSerializer(ReasonSerializer):
    currency = Name()
    amount = SignedAmount()
    reference = Reference()


class Adjustments(OperatorView):
    write_scope = Scope.MANAGE

    @extend_schema(
        request=AdjustmentSerializer,
        examples=[
            example(
                "Goodwill", currency="USD", amount="1.00", reference="gift-1", reason="Goodwill"
            )
        ],
        parameters=[REPLAYED, WAITING],
        responses={
            201: EntrySerializer,
            202: MoneyRequestSerializer,
            409: refusals(
                *("insufficient_funds", "balance_too_large", "request_declined"),
                *("idempotency_conflict", "payment_cancelled", "player_erased"),
                "wallet_at_operator",
            ),
        },
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Adjust a balance, up or down.

        The same reference again answers with the first entry, or with the request that waits.
        """
        body = AdjustmentSerializer.body(request)
        currency, reference = Currency.named(body["currency"]), body["reference"]
        units = currency.units(body["amount"].copy_abs())
        asked = approvals.submit(
            MoneyRequest(
                key=uuid4(),
                kind=MoneyRequest.Kind.ADJUSTMENT,
                player=accounts.find(id),
                currency=currency,
                amount=units if body["amount"] > 0 else -units,
                subject=reference,
                reason=body["reason"],
                asked_by_key=self.key,
            )
        )
        if asked.status == Status.WAITING:
            return accepted(request, asked)
        entry = payments.with_reference(reference, operator=self.operator.slug).get()
        return created(EntrySerializer(entry).data, replayed=asked.status != Status.DONE)


class Voids(OperatorView):
    write_scope = Scope.MANAGE

    @extend_schema(
        request=ReasonSerializer,
        parameters=[REPLAYED, WAITING],
        responses={
            201: RoundSerializer,
            202: MoneyRequestSerializer,
            409: refusals(
                "insufficient_funds", "balance_too_large", "request_declined", "player_erased"
            ),
        },
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Void a round.

        Every stake goes back, and every payout is taken back. Sent again, it answers with the
        round, or with the request that waits.
        """
        reason = ReasonSerializer.body(request)["reason"]
        round = find(Round.objects.all(), pk=id)
        asked = approvals.submit(
            MoneyRequest(
                key=uuid4(),
                kind=MoneyRequest.Kind.VOID,
                player=round.player,
                currency=round.currency,
                subject=str(id),
                reason=reason,
                asked_by_key=self.key,
            )
        )
        if asked.status == Status.WAITING:
            return accepted(request, asked)
        voided = RoundSerializer(rounds_to_show().get(pk=id))
        return created(voided.data, replayed=asked.status != Status.DONE)
