"""What follows from being reachable by others."""

import sys

import pytest

from tests.harness.processes import ROOT, environment, manage

HTTPS = {"CASINO_PUBLIC_URL": "https://casino.example"}


@pytest.mark.parametrize(
    ("variables", "required"),
    [
        ({}, False),
        ({"CASINO_PUBLIC_URL": "http://127.0.0.1:8101"}, False),
        (HTTPS, True),
        ({"CASINO_ALLOWED_HOSTS": "casino.lan"}, True),
        (HTTPS | {"CASINO_REQUIRE_TOTP": "off"}, False),
    ],
)
def test_staff_need_an_authenticator_beyond_loopback(tmp_path, variables, required):
    script = "from casino import settings; print(settings.REQUIRE_TOTP)"
    env = environment(CASINO_DATA_DIR=tmp_path, **variables)
    printed = manage("-c", script, env=env, program=[sys.executable], cwd=ROOT).stdout
    assert printed == f"{required}\n"
