import pytest

from wallets.form_amounts import minor_units
from wallets.money import AmountError


@pytest.mark.parametrize(
    ("digits", "texts"),
    [
        (2, "1,0000 1.0000 -1,0000 10,00000 1000.000 01,000 01.000 0,500 1,000.000 1.000,000"),
        (0, "1,00 1.00 1,0 1,0000 1.000"),
        (3, "1,000 1.0000"),
        (8, "1,0000 1,5000 01,000 1.000 1.000000000"),
    ],
)
def test_a_mark_that_may_be_misplaced_is_refused(digits, texts):
    for text in texts.split():
        with pytest.raises(AmountError):
            minor_units(text, digits)


@pytest.mark.parametrize(
    ("text", "digits", "units"),
    [
        ("1,50", 2, 150),
        ("1,000,000", 0, 1_000_000),
        ("1.000", 3, 1000),
        ("1.000,500", 3, 1_000_500),
        ("0,0001", 8, 10_000),
        ("1.0000", 8, 10**8),
    ],
)
def test_a_mark_with_one_meaning_is_read(text, digits, units):
    assert minor_units(text, digits) == units
