"""A superuser cannot be both people of an approval, by another account or by an operator key."""

import pytest
from django.contrib.auth.models import Group
from django.core.management import call_command
from django_otp.plugins.otp_totp.models import TOTPDevice

from backoffice.models import MoneyRequest
from casino.event_log.models import Event
from casino.operators import api_keys
from casino.operators.models import OperatorKey
from casino.refusals import Conflict, Forbidden
from casino.staff.models import Handover, Staff
from tests.harness.callers import PASSWORD, Caller
from tests.harness.office import do, hire, inputs, pay, session, url

UNCONFIRMED = "Someone else set up the account"


def edit(client, page, **fields):
    usual = {"groups": Group.objects.get(name="manager").pk, "is_active": "on", "reason": "A test"}
    return client.post(page, usual | fields, follow=True)


def create(client, name="cy", **fields):
    edit(client, url(Staff, "add"), username=name, first_password=PASSWORD, **fields)


def set_password(client):
    member = Staff.objects.filter(username="cy").first() or hire("manager", "cy")
    do(client, Staff, member.pk, "password", password="nine new ponies")


def remove_authenticator(client):
    member = Staff.objects.filter(username="cy").first() or hire("manager", "cy")
    TOTPDevice.objects.create(user=member)
    do(client, Staff, member.pk, "remove-authenticator")


def reactivate(client):
    member = hire("manager", "cy")
    Staff.objects.filter(pk=member.pk).update(is_active=False)
    edit(client, url(Staff, "change", member.pk))


WAYS = [create, set_password, remove_authenticator, reactivate]


def signed_in(name="cy"):
    return session(Staff.objects.get(username=name))


def choose_password(name="cy"):
    member = Staff.objects.get(username=name)
    member.set_password("one of their own")
    member.save()


def confirm(client, handover=None):
    return do(client, Handover, (handover or Handover.objects.latest("id")).pk, "confirm")


@pytest.mark.parametrize("take", WAYS)
def test_an_account_that_another_set_up_has_no_say_until_confirmed(staff, bob, player, take):
    take(staff)
    pay(staff, player, "adjust", "500")
    request = MoneyRequest.objects.get().pk
    choose_password()  # The superuser could do this too, so it proves nothing by itself.
    assert UNCONFIRMED in do(signed_in(), MoneyRequest, request, "approve").text
    assert UNCONFIRMED in pay(signed_in(), player, "adjust", "1").text
    assert "done." in pay(signed_in(), player, "adjust", "1", currency="FUN").text
    for client in (staff, signed_in()):
        assert "Neither the account" in confirm(client).text
    assert player.balance("USD") == "0.00"

    confirm(session(bob))
    assert Event.objects.get(action="handover_confirmed").actor == "staff:bob"
    do(signed_in(), MoneyRequest, request, "approve")
    assert player.balance("USD") == "500.00"


@pytest.mark.parametrize("take", WAYS)
def test_with_approvals_off_an_account_works_at_once(staff, player, settings, take):
    settings.APPROVAL_ABOVE = None
    take(staff)
    pay(signed_in(), player, "adjust", "500")
    assert (player.balance("USD"), Handover.objects.count()) == ("500.00", 0)


@pytest.mark.parametrize("edited", [Staff, Group])
def test_a_reading_account_that_is_promoted_must_be_confirmed(staff, bob, player, edited):
    cy = hire("auditor", "cy")
    edit(staff, url(Staff, "change", cy.pk), groups=Group.objects.get(name="support").pk)
    assert not Handover.objects.exists()
    if edited is Staff:
        edit(staff, url(Staff, "change", cy.pk))
    else:
        powers = list(Group.objects.get(name="manager").permissions.values_list("pk", flat=True))
        edit(staff, url(Group, "change", cy.groups.get().pk), name="support", permissions=powers)
    pay(staff, player, "deposit", "5000")
    request = MoneyRequest.objects.get().pk
    assert UNCONFIRMED in do(signed_in(), MoneyRequest, request, "approve").text
    for _ in range(2):
        assert "can now move money" in confirm(session(bob)).text
    do(signed_in(), MoneyRequest, request, "approve")
    assert player.balance("USD") == "5000.00"


def test_neither_retyping_nor_a_promotion_stands_for_a_new_password(staff, bob):
    create(staff, groups=Group.objects.get(name="support").pk)
    same = dict.fromkeys(["old_password", "new_password1", "new_password2"], PASSWORD)
    assert "other than this one" in signed_in().post("/admin/password_change/", same).text
    edit(staff, url(Staff, "change", Staff.objects.get(username="cy").pk))
    assert "must first choose a new password" in confirm(session(bob)).text


def test_ones_own_password_is_no_handover(staff):
    do(staff, Staff, Staff.objects.get().pk, "password", password="nine new ponies")
    assert Staff.objects.get().check_password("nine new ponies")
    assert not Handover.objects.exists()


def test_the_password_that_was_handed_over_must_go_first(staff, bob):
    create(staff)
    assert "must first choose a new password" in confirm(session(bob)).text
    choose_password()
    assert confirm(session(hire("auditor"))).status_code == 403
    assert Handover.objects.get().confirmed_by is None


def test_a_second_account_neither_makes_nor_confirms_a_third(staff, bob):
    create(staff, is_superuser="on")
    create(signed_in(), "dee")
    assert not Staff.objects.filter(username="dee").exists()
    assert UNCONFIRMED in do(signed_in(), Staff, bob.pk, "password", password="nine ponies").text
    assert Staff.objects.get(pk=bob.pk).check_password(PASSWORD)
    create(staff, "eve")
    choose_password("eve")
    assert UNCONFIRMED in confirm(signed_in()).text


def test_a_later_handover_hides_no_earlier_one(staff, bob):
    set_password(staff)
    first = Handover.objects.get()
    remove_authenticator(session(Staff.objects.create_superuser("other")))
    choose_password()
    assert "Neither the account" in confirm(staff).text
    assert "handed over again" in confirm(session(bob), first).text
    confirm(session(bob))
    assert [it.confirmed_by for it in Handover.objects.all()] == [bob, bob]


def test_the_shell_is_a_way_out(staff, player):
    create(staff)
    choose_password()
    call_command("createsuperuser", "--noinput", "--username=owner", "--email=a@example.com")
    confirm(signed_in("owner"))
    pay(signed_in(), player, "adjust", "1")
    assert player.balance("USD") == "1.00"


KEY = {"name": "Shop", "operator": "house", "scopes": "read", "reason": "New"}


def make_key(client):
    form = client.get(url(OperatorKey, "add"))
    page = client.post(url(OperatorKey, "add"), KEY | inputs(form))
    return Caller(page.context["secret"]), OperatorKey.objects.latest("id")


def test_a_key_from_the_admin_works_once_another_approves(staff, bob):
    caller, key = make_key(staff)
    assert "Another member" in do(staff, OperatorKey, key.pk, "approve").text
    with pytest.raises(Forbidden):
        api_keys.approve(key, hire("auditor"), reason="Fine")
    create(staff)
    assert UNCONFIRMED in do(signed_in(), OperatorKey, key.pk, "approve").text
    assert caller.get("operator/players").status == 401

    do(session(bob), OperatorKey, key.pk, "approve")
    assert caller.get("operator/players").status == 200
    assert Event.objects.get(action="operator_key_approved").actor == "staff:bob"


def test_a_second_account_cannot_make_a_key_for_the_first_to_approve(staff):
    create(staff, is_superuser="on")
    page = signed_in().post(url(OperatorKey, "add"), KEY)
    assert UNCONFIRMED in page.text
    assert not OperatorKey.objects.exists()


def test_a_waiting_key_falls_when_revoked_or_with_its_maker(staff, bob):
    (_, revoked), (_, orphan) = make_key(staff), make_key(staff)
    do(staff, OperatorKey, revoked.pk, "revoke")
    with pytest.raises(Conflict, match="not waiting"):
        api_keys.approve(revoked, bob, reason="Fine")
    Staff.objects.filter(username="root").update(is_active=False)
    with pytest.raises(Conflict, match="no longer"):
        api_keys.approve(orphan, bob, reason="Fine")


def test_a_key_from_the_shell_works_at_once(database, capsys):
    call_command("create_operator_key", "shop")
    assert Caller(capsys.readouterr().out.strip()).get("operator/players").status == 200
