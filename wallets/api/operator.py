"""The operator's routes for wallets, deposits, withdrawals and reversals."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from casino.api.paging import page, page_of
from casino.api.schema import REPLAYED, example, refusals
from casino.api.views import created
from casino.operators.models import Scope
from casino.players.api.access import OperatorView
from wallets import payments
from wallets.api.serializers import (
    CancellationSerializer,
    DryRunSerializer,
    EntrySerializer,
    PaymentQuery,
    PaymentSerializer,
    ReversalSerializer,
)
from wallets.models import Currency, Kind


class Deposits(OperatorView):
    write_scope = Scope.MONEY

    @extend_schema(
        request=PaymentSerializer,
        examples=[example("Deposit", currency="USD", amount="20.00", reference="deposit-1")],
        parameters=[REPLAYED],
        responses={
            200: DryRunSerializer,
            201: EntrySerializer,
            403: refusals("player_blocked", "self_excluded", "limit_reached"),
            409: refusals(
                *("idempotency_conflict", "payment_cancelled", "balance_too_large"),
                *("player_erased", "wallet_at_operator"),
            ),
        },
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Deposit to a player's wallet.

        The same reference again answers with the first entry.
        """
        return _pay(request, Kind.DEPOSIT, id, self.actor)


class Withdrawals(OperatorView):
    write_scope = Scope.MONEY

    @extend_schema(
        request=PaymentSerializer,
        examples=[example("Withdrawal", currency="USD", amount="5.00", reference="withdrawal-1")],
        parameters=[REPLAYED],
        responses={
            200: DryRunSerializer,
            201: EntrySerializer,
            409: refusals(
                "idempotency_conflict",
                "payment_cancelled",
                "insufficient_funds",
                "wallet_at_operator",
            ),
        },
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Withdraw from a player's wallet.

        The same reference again answers with the first entry.
        """
        return _pay(request, Kind.WITHDRAWAL, id, self.actor)


class Payments(OperatorView):
    @extend_schema(parameters=[PaymentQuery], responses=page_of(EntrySerializer))
    def get(self, request: Request) -> Response:
        """Find a payment by its reference.

        The payment, and its reversal if it has one, newest first.
        """
        query = PaymentQuery.query(request)
        entries = payments.with_reference(query["reference"], operator=self.operator.slug)
        return page(request, query, entries, EntrySerializer, order="-id")


class Reversals(OperatorView):
    write_scope = Scope.MONEY

    @extend_schema(
        request=ReversalSerializer,
        examples=[example("The withdrawal", reference="withdrawal-1")],
        parameters=[REPLAYED],
        responses={201: EntrySerializer, 409: refusals("insufficient_funds", "balance_too_large")},
    )
    def post(self, request: Request) -> Response:
        """Reverse a payment.

        This undoes it, once: for a failed bank transfer, or a chargeback.
        """
        reference = ReversalSerializer.body(request)["reference"]
        paid = payments.reverse(reference, by=self.actor, operator=self.operator.slug)
        return created(EntrySerializer(paid.entry).data, replayed=paid.replayed)


class Cancellations(OperatorView):
    write_scope = Scope.MONEY

    @extend_schema(
        request=ReversalSerializer,
        examples=[example("A deposit that never arrived", reference="deposit-2")],
        parameters=[REPLAYED],
        responses={
            201: CancellationSerializer,
            409: refusals("insufficient_funds", "balance_too_large"),
        },
    )
    def post(self, request: Request) -> Response:
        """Cancel a payment, whether or not it has arrived.

        One that has been made is reversed. One that comes later gets `payment_cancelled`.
        """
        reference = ReversalSerializer.body(request)["reference"]
        reversal, replayed = payments.cancel(reference, by=self.actor, operator=self.operator.slug)
        answer = CancellationSerializer({"reference": reference, "reversal": reversal})
        return created(answer.data, replayed=replayed)


def _pay(request: Request, kind: Kind, player_id: UUID, by: str) -> Response:
    body = PaymentSerializer.body(request)
    currency = Currency.named(body["currency"])
    amount = currency.units(body["amount"])
    payment = payments.Payment(kind, player_id, currency, amount, body["reference"])
    if body["dry_run"]:
        return Response(DryRunSerializer(payments.rehearse(payment).entry).data)
    paid = payments.pay(payment, by=by)
    return created(EntrySerializer(paid.entry).data, replayed=paid.replayed)
