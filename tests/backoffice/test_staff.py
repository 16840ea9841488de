"""Staff's names, passwords, sessions and roles."""

import pytest
from django.contrib.auth.models import Group
from django.core.management import CommandError, call_command
from django.test import Client
from django_otp import DEVICE_ID_SESSION_KEY
from django_otp.plugins.otp_totp.models import TOTPDevice

from casino.staff.models import Staff
from tests.harness.callers import PASSWORD
from tests.harness.office import do, hire, session, url

NAME = "cara-kowalska"


def add(staff, username, password=PASSWORD):
    fields = {"username": username, "first_password": password, "reason": "Hired"}
    return staff.post(url(Staff, "add"), fields)


def create_superuser(name):
    call_command("createsuperuser", "--noinput", f"--username={name}", "--email=a@example.com")


def with_authenticator(member):
    client, device = session(member), TOTPDevice.objects.get_or_create(user=member)[0]
    stored = client.session
    stored[DEVICE_ID_SESSION_KEY] = device.persistent_id
    stored.save()
    return client


def is_signed_in(client):
    return client.get("/admin/").status_code == 200


@pytest.mark.parametrize(("first", "second"), [("cara", "Cara"), ("émile", "ÉMILE")])
def test_a_name_cannot_differ_from_another_only_in_case(staff, first, second):
    hire("support", first)
    assert f"a member named {first} already" in add(staff, second).text
    with pytest.raises(CommandError, match="already"):
        create_superuser(second)
    assert not Staff.objects.filter(username=second).exists()


def test_an_existing_pair_is_still_edited_and_signs_in(staff):
    for member in [hire("support", "cara"), hire("support", "Cara")]:
        fields = {"first_name": "C", "is_active": "on", "reason": "A test"}
        assert staff.post(url(Staff, "change", member.pk), fields).status_code == 302
        client = Client()
        client.post("/admin/login/", {"username": member.username, "password": PASSWORD})
        assert client.get("/admin/").wsgi_request.user == member


def test_no_page_takes_the_name_as_a_password(staff):
    assert "password cannot be the username" in add(staff, NAME, NAME).text
    member = hire("support", NAME)
    page = do(staff, Staff, member.pk, "password", password=NAME.upper())
    assert "password cannot be the username" in page.text
    fields = {"old_password": PASSWORD, "new_password1": NAME, "new_password2": NAME}
    page = session(member).post("/admin/password_change/", fields)
    assert "password cannot be the username" in page.text
    assert Staff.objects.get(username=NAME).check_password(PASSWORD)


def test_no_command_takes_the_name_as_a_password(database, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", NAME)
    with pytest.raises(CommandError, match="cannot be the username"):
        create_superuser(NAME)
    hire("support", NAME)
    monkeypatch.setattr("getpass.getpass", lambda prompt: NAME)
    with pytest.raises(CommandError, match="Aborting"):
        call_command("changepassword", NAME)


def test_a_players_password_may_still_be_their_name(anyone):
    assert anyone.post("players", username=NAME, password=NAME).status == 201


def test_a_weak_first_password_is_refused(staff):
    assert "too common" in add(staff, "cy", "password").text


def test_removing_an_authenticator_ends_that_members_sessions(staff):
    member, other = hire("support"), session(hire("cashier"))
    phone = with_authenticator(member)
    assert is_signed_in(phone)
    do(staff, Staff, member.pk, "remove-authenticator")
    assert [is_signed_in(it) for it in (phone, other, staff)] == [False, True, True]


def test_removing_ones_own_authenticator_keeps_only_this_session(database):
    root = Staff.objects.create_superuser("root")
    desk, phone = with_authenticator(root), with_authenticator(root)
    do(desk, Staff, root.pk, "remove-authenticator")
    assert (is_signed_in(desk), is_signed_in(phone)) == (True, False)


def test_reactivating_revives_no_session(staff):
    member = hire("support")
    old = session(member)
    for fields in ({}, {"is_active": "on"}):
        staff.post(url(Staff, "change", member.pk), fields | {"reason": "A test"})
    assert Staff.objects.get(pk=member.pk).is_active
    assert not is_signed_in(old)


def test_roles_are_called_roles(staff):
    pages = [("changelist",), ("add",), ("change", Group.objects.first().pk)]
    for page in pages:
        text = staff.get(url(Group, *page)).text
        assert "Roles" in text
        assert [
            it for it in ("Groups", "Add group", "add group", "Change group") if it in text
        ] == []
