"""Which tests run on which database, and in what order.

Every test runs on SQLite, unless it is marked `only_on("postgresql")`. PostgreSQL repeats those in
BOTH_DATABASES or, with `--whole-matrix`, every test that reaches a database.
"""

from pathlib import Path

import pytest
from django.db import connection

# Files and folders whose subject differs between the databases.
BOTH_DATABASES = [
    Path(__file__).parent / it
    for it in [
        # Plain SQL
        "casino/database",
        "casino/event_log",
        "free_bets/test_play.py",
        "integrations/test_events.py",
        "play/test_batches.py",
        "play/test_blackjack_and_baccarat.py",
        "play/test_cancellations.py",
        "play/test_clock.py",
        "play/test_decisions.py",
        "play/test_limits_used.py",
        "play/test_play.py",
        "play/test_policy.py",
        "play/test_retries.py",
        "play/test_sessions.py",
        "play/test_steps.py",
        "play/test_totals.py",
        "play/test_voids.py",
        "seamless/test_batches.py",
        "seamless/test_policy.py",
        "seamless/test_stakes.py",
        "wallets/test_feed.py",
        "wallets/test_payments.py",
        # Guards
        "casino/test_guards.py",
        # Races and faults
        "backoffice/approvals/test_money_requests.py",
        "concurrency",
        "faults",
        "free_bets/test_races.py",
        "seamless/test_owed.py",
        "wallets/log/test_witnesses.py",
        # Limits, of players and of input
        "casino/api/test_bad_input.py",
        "wallets/test_limits.py",
        # Reports
        "backoffice/finance",
        "backoffice/test_operator_reports.py",
        "backoffice/test_reports.py",
        "free_bets/test_reports.py",
        "seamless/test_reports.py",
        "seamless/test_uploads.py",
        # Upgrades
        "casino/players/test_mending_migrations.py",
        "releases",
        # Restores
        "hosting/test_lost_protections.py",
    ]
]


def pytest_addoption(parser):
    parser.addoption(
        "--whole-matrix", action="store_true", help="on PostgreSQL, run all that reaches a database"
    )


def pytest_collection_modifyitems(config, items):
    assert [it for it in BOTH_DATABASES if not it.exists()] == []

    def belongs(item):
        if mark := item.get_closest_marker("only_on"):
            return mark.args == (connection.vendor,)
        if connection.vendor == "sqlite":
            return True
        is_wanted = config.option.whole_matrix or any(map(item.path.is_relative_to, BOTH_DATABASES))
        return is_wanted and "postgres" in getattr(item, "fixturenames", ())

    config.hook.pytest_deselected(items=[item for item in items if not belongs(item)])
    items[:] = filter(belongs, items)

    # The longest files start first, so that no worker is left to finish one alone.
    slow_files = {item.path for item in items if item.get_closest_marker("slow")}
    items.sort(key=lambda item: item.path not in slow_files)


def pytest_sessionfinish(session, exitstatus):
    """`make test ARGS=FOLDER` must not fail because PostgreSQL repeats none of its tests."""
    if exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED and connection.vendor == "postgresql":
        session.exitstatus = pytest.ExitCode.OK
