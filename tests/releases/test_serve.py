"""An upgrade as an operator does it: the old data, a real server, and today's date."""

import pytest
import requests
from django_otp.oath import totp

from tests.harness.callers import Caller, Operator, Player
from tests.harness.processes import Server, manage, wait_for
from tests.releases.exchanges import replay
from tests.releases.promises import breaks, metrics


def admin_page(url, path, **credentials):
    """The status of a page, asked for after signing in."""
    with requests.Session() as browser:
        browser.get(f"{url}/admin/login/", timeout=60)
        form = credentials | {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        browser.post(f"{url}/admin/login/", form, allow_redirects=False, timeout=60)
        return browser.get(url + path, allow_redirects=False, timeout=60).status_code


@pytest.mark.slow(on_demand=True)
def test_the_old_casino_is_served_and_play_goes_on(
    release, restore, postgres, kept, scenes, stored
):
    _, env = restore()
    if postgres:
        manage("migrate", env=env)  # On SQLite, the server must do it.
    password = kept["password"]

    with Server(env=env) as server:
        operator = Operator(kept["tokens"]["operator"], server.url)
        assert Player(kept["tokens"]["regular"], server.url).get("me").status == 401
        signed_in = Caller(url=server.url).post("tokens", username="regular", password=password)
        player = Player(signed_in.expect(201)["token"], server.url)
        tokens = {"regular": player.token, "operator": operator.token}
        for scene in ("retries", "open_rounds"):
            assert replay(scenes[scene], tokens, server.url) == []
        assert player.finish(player.red_dog(currency="USD").expect(201))["status"] == "settled"

        wait_for(lambda: not operator.everything("operator/rounds?status=open"), "the time-out")
        assert replay(scenes["time_out"], tokens, server.url) == []

        assert admin_page(server.url, "/admin/", username="root", password=password) == 200
        manager = {"username": "manager", "password": password}
        assert admin_page(server.url, "/admin/", **manager) == 302
        code = f"{totp(bytes.fromhex(kept['authenticator']), drift=1):06}"
        assert admin_page(server.url, "/admin/reports/games/", **manager, code=code) == 200

        served = metrics.describe(operator.get("/metrics").expect(200))
        assert breaks(release.read("metrics.json"), served) == []

    audit = manage("audit", "--checkpoint", stored / "checkpoint.json", env=env)
    assert "The books are sound" in audit.stdout
