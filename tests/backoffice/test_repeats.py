"""A form that a reload or a double click sends again counts once."""

from functools import partial

import pytest

from casino.changes.models import SentForm
from casino.event_log.models import Event
from casino.operators.models import OperatorKey
from casino.players.models import Player
from casino.staff.models import Staff
from games.models import RuleSet
from tests.concurrency import together
from tests.harness.callers import Caller
from tests.harness.office import hire, inputs, save_button, session, url

KEYS = url(OperatorKey, "add")
KEY = {"name": "Shop", "operator": "house", "scopes": "read"}


def filled(client, page, **fields):
    return inputs(client.get(page)) | {"reason": "A test"} | fields


def test_reloading_a_new_keys_page_makes_no_second_key(staff):
    form = filled(staff, KEYS, **KEY)
    secret = staff.post(KEYS, form).context["secret"]
    again = staff.post(KEYS, form, follow=True).text
    assert ("sent already" in again, secret in again) == (True, False)
    assert OperatorKey.objects.count() == 1
    Caller(secret).get("operator/players").expect(200)

    assert staff.post(KEYS, filled(staff, KEYS, **KEY)).context["secret"] != secret


def test_copies_that_arrive_together_make_one_key(committed):
    root = Staff.objects.create_superuser("root")
    form = filled(session(root), KEYS, **KEY)
    together(*(partial(session(root).post, KEYS, form) for _ in range(4)))
    assert OperatorKey.objects.count() == 1


def test_copies_that_arrive_together_make_one_rule_set(committed):
    page, root = f"{url(RuleSet, 'add')}?like=red-dog", hire("manager")
    staff = session(root)
    form = filled(staff, page, **staff.get(page).context["form"].initial | {"name": "Twin"})
    form = {name: value for name, value in form.items() if value is not None}
    form["save"] = save_button(staff.post(page, form))
    together(*(partial(session(root).post, page, form) for _ in range(4)))
    assert RuleSet.objects.filter(name="Twin").count() == 1


def test_reloading_a_reset_codes_page_leaves_the_code_working(staff, player, anyone):
    page = url(Player, "change", player.id) + "reset-password/"
    form = filled(staff, page)
    shown = staff.post(page, form)
    assert ("Forgot password?" in shown.text, "/api/" in shown.text) == (True, False)
    assert "sent already" in staff.post(page, form, follow=True).text
    anyone.post("tokens", reset_code=shown.context["secret"], password="nine ponies").expect(201)


@pytest.mark.parametrize(
    ("action", "fields"), [("sign-out", {}), ("exclude", {"days": 1, "confirmed": ""})]
)
def test_any_other_action_is_logged_once(player, action, fields):
    support, page = session(hire("support")), f"{url(Player, 'change', player.id)}{action}/"
    form = filled(support, page, **fields)
    for _ in range(2):
        support.post(page, form)
    assert Event.objects.filter(actor="staff:support").count() == 1


def test_a_form_that_was_refused_can_be_sent_again(staff, player, operator):
    page = url(Player, "change", player.id) + "erase/"
    form = filled(staff, page, confirmed="")
    operator.deposit(player, 5).expect(201)
    assert "Pay it out first" in staff.post(page, form).text
    operator.withdraw(player, 5).expect(201)
    assert "is erased" in staff.post(page, form, follow=True).text


def test_a_form_is_forgotten_once_its_session_must_have_ended(staff, clock):
    root = Staff.objects.get()
    staff.post(KEYS, filled(staff, KEYS, **KEY))
    clock.advance(hours=13)
    later = session(root)
    later.post(KEYS, filled(later, KEYS, **KEY))
    assert (OperatorKey.objects.count(), SentForm.objects.count()) == (2, 1)
