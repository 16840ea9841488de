"""An error in our own SQL is a crash, and never an outage that a retry might cure."""

import pytest
from django.db import connection

from casino.players import accounts

TOO_WIDE = "SELECT " + ", ".join(["1"] * 40_000)
TOO_DEEP = "SELECT " + " + ".join(["1"] * 40_000)


@pytest.mark.parametrize(
    "statement", ["SELECT missing", TOO_WIDE, TOO_DEEP], ids=["column", "wide", "deep"]
)
def test_it_is_a_500_and_is_logged(committed, player, client, monkeypatch, caplog, statement):
    monkeypatch.setattr(accounts, "find", lambda id: connection.cursor().execute(statement))
    client.raise_request_exception, raw = False, connection.connection
    answer = client.get("/api/v1/me", headers={"Authorization": f"Bearer {player.token}"})
    assert (answer.status_code, answer.json()["errors"][0]["code"]) == (500, "error")
    assert "Retry-After" not in answer.headers
    assert ("Traceback" in caplog.text, "is away" in caplog.text) == (True, False)
    assert connection.connection is raw
