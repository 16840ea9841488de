"""Money in the admin's forms."""

from typing import Any
from uuid import UUID

from django import forms

from wallets import form_amounts
from wallets.models import Currency, Wallet
from wallets.money import AmountError


class AmountField(forms.CharField):
    """An amount as text. `read_amount` converts it once the form knows the currency."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=40, **kwargs)


class CurrencyField(forms.ModelChoiceField[Currency]):
    def __init__(self) -> None:
        currencies = Currency.objects.order_by("play_money", "code")
        super().__init__(currencies, empty_label="Choose a currency")

    def label_from_instance(self, obj: Currency) -> str:
        return f"{obj.code} (play money)" if obj.play_money else obj.code


def own_currency(player_id: UUID) -> str | None:
    """The one real currency that the player has used. With none or several, staff must choose."""
    used = Wallet.objects.filter(player=player_id, number__gt=0, currency__play_money=False)
    codes = list(used.values_list("currency", flat=True))
    return codes[0] if len(codes) == 1 else None


def read_amount(
    form: forms.BaseForm, name: str, currency: Currency | None, *, least: int | None = 1
) -> int | None:
    """Convert a cleaned field to minor units, or add an error to it. A blank becomes None."""
    text = form.cleaned_data.pop(name, None)
    if text is None or currency is None:  # The form has an error to show already.
        return None
    try:
        bare = text.upper().removeprefix(currency.code).removesuffix(currency.code)
        units = form_amounts.minor_units(bare, currency.digits) if text else None
        if units is not None and least is not None and units < least:
            raise AmountError("min_value", f"Type an amount of {currency.format(least)} or more.")
    except AmountError as fault:
        form.add_error(name, str(fault).replace("Send ", "Type "))
        return None
    form.cleaned_data[name] = units
    return units
