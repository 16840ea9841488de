from decimal import Decimal
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from wallets import money


@extend_schema_field(
    {
        "oneOf": [{"type": "string", "pattern": r"^[0-9]+(\.[0-9]+)?$"}, {"type": "number"}],
        "description": "Above zero. Read exactly: a fraction of a cent is refused, not rounded.",
        "example": "1.00",
    }
)
class Amount(serializers.Field[Decimal, Any, str, Any]):
    """An amount in a request, read as a Decimal. `Currency.units` turns it into minor units."""

    signed = False

    def to_internal_value(self, data: Any) -> Decimal:
        try:
            return money.read(data, signed=self.signed)
        except money.AmountError as fault:
            raise ValidationError(str(fault), fault.code) from None


@extend_schema_field(
    {
        "oneOf": [{"type": "string", "pattern": r"^[+-]?[0-9]+(\.[0-9]+)?$"}, {"type": "number"}],
        "description": "Not zero. Below zero, it takes money away. Read exactly, never rounded.",
        "example": "-1.00",
    }
)
class SignedAmount(Amount):
    signed = True


@extend_schema_field({"type": "string", "pattern": r"^-?[0-9]+(\.[0-9]+)?$", "example": "1.00"})
class Money(serializers.Field[Any, Any, str, Any]):
    """An amount in a response, written with the decimal places of the instance's `currency`."""

    def get_attribute(self, instance: Any) -> str | None:
        units = super().get_attribute(instance)
        return None if units is None else str(instance.currency.format(units))

    def to_representation(self, value: str) -> str:
        return value
