"""A password is judged in the form in which it is hashed."""

import pytest

from casino.players import passwords
from casino.staff.models import Staff
from tests.harness.callers import PASSWORD
from tests.harness.office import do, hire


def full_width(text):
    return "".join(it if it == " " else chr(ord(it) + 0xFEE0) for it in text)


@pytest.mark.parametrize(
    ("weak", "code"),
    [
        (full_width("password"), "password_too_common"),
        ("e\N{COMBINING ACUTE ACCENT}" * 4, "password_too_short"),
    ],
)
def test_a_weak_password_is_refused_however_it_is_spelled(anyone, player, weak, code):
    registered = anyone.post("players", username="ada", password=weak)
    assert registered.refusal == (400, code, "password")
    change = {"current_password": PASSWORD, "new_password": weak}
    assert player.post("me/password", **change).refusal == (400, code, "new_password")
    reset_code = passwords.allow_reset(player.id, by="test", reason="A test").token
    reset = anyone.post("tokens", reset_code=reset_code, password=weak)
    assert reset.refusal == (400, code, "password")


def test_a_good_password_signs_in_in_either_width(anyone):
    anyone.post("players", username="ada", password=full_width(PASSWORD)).expect(201)
    for typed in (PASSWORD, full_width(PASSWORD)):
        anyone.post("tokens", username="ada", password=typed).expect(201)


def test_a_staff_password_is_hashed_as_typed_so_its_plain_twin_does_not_fit(staff):
    member = hire("support")
    do(staff, Staff, member.pk, "password", password=full_width("password"))
    member.refresh_from_db()
    assert member.check_password(full_width("password"))
    assert not member.check_password("password")
