from functools import partial

from django.test import Client
from django_otp.oath import totp
from django_otp.plugins.otp_totp.models import TOTPDevice

from casino.event_log.models import Event
from tests.concurrency import together
from tests.harness.callers import PASSWORD
from tests.harness.office import hire, session


def sign_in(password=PASSWORD, code=""):
    return Client().post(
        "/admin/login/", {"username": "support", "password": password, "code": code}
    )


def test_of_twenty_wrong_sign_ins_at_once_five_are_tried(committed, settings):
    settings.RATE_LIMITS = True
    hire("support")
    together(*[partial(sign_in, "wrong")] * 20)
    assert Event.objects.filter(action="staff_sign_in_failed").count() == 5
    assert "Too many failed sign-ins" in sign_in().text


def test_a_compulsory_app_is_set_up_first_and_each_code_is_good_once(database, settings):
    settings.REQUIRE_TOTP = True
    member = hire("support")
    here, elsewhere = session(member), session(member)
    page = here.get("/admin/players/player/", follow=True)
    assert page.redirect_chain == [("/admin/authenticator/", 302)]
    key = TOTPDevice.objects.get().bin_key
    here.post("/admin/authenticator/", {"code": f"{totp(key):06}"})
    assert here.get("/admin/").status_code == 200
    assert page.context["secret"] not in here.get("/admin/authenticator/").text
    assert elsewhere.get("/admin/").url.startswith("/admin/login/")

    code = f"{totp(key, drift=1):06}"
    assert sign_in().status_code == 200
    assert sign_in(code=f"{code[:3]} {code[3:]}").client.get("/admin/").status_code == 200
    assert sign_in(code=code).status_code == 200


def test_a_key_is_kept_until_it_is_confirmed_or_the_password_changes(database):
    member, page = hire("support"), "/admin/authenticator/"
    first = session(member).get(page).context["secret"]
    assert session(member).get(page).context["secret"] == first
    assert session(member).post(page, {"code": "x"}).context["secret"] == first

    seen = TOTPDevice.objects.get().bin_key
    member.set_password("nine new ponies")
    member.save()
    refused = session(member).post(page, {"code": f"{totp(seen):06}"})
    assert "The key has changed" in refused.text
    assert first != refused.context["secret"] == session(member).get(page).context["secret"]
    assert not TOTPDevice.objects.get().confirmed
