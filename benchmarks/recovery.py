"""Destroys a database under load, restores it as the manual says, and reports what was lost.

Then it plays on, and restores to a chosen time. It starts all that it needs on loopback, ends only
what it started, and stops by itself.
"""

import argparse
import re
import sys
import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from benchmarks import rig
from benchmarks.backed_up import BackedUp
from benchmarks.cluster import Failed, require
from benchmarks.customers import Customers, Told
from tests.harness.callers import Operator
from tests.harness.processes import NotInstalled, Server, tidy_up_on_sigterm, wait_for

PLAY_SECONDS = 10
PAYMENTS = "SELECT reference FROM wallets_entry"
KEPT = {
    "rounds": "SELECT id::text FROM games_round WHERE ended_at IS NOT NULL",
    "deposits": PAYMENTS,
    "withdrawals": PAYMENTS,
    "exclusions": "SELECT id::text FROM players_player WHERE excluded_until IS NOT NULL",
    "erasures": "SELECT id::text FROM players_player WHERE erased_at IS NOT NULL",
}
ARCHIVED = "SELECT last_archived_wal FROM pg_stat_archiver"
TIMEOUT = "SELECT setting::int FROM pg_settings WHERE name = 'archive_timeout'"


class Trial:
    def __init__(self, machine: BackedUp, *, with_log: bool) -> None:
        self.machine, self.with_log = machine, with_log

    def to_the_latest_moment(self) -> None:
        """The crash comes at the worst time: just before the next WAL file would be archived."""
        machine = self.machine
        with Server(env=machine.env) as server:
            customers = Customers(Operator.of(server))
            with customers.busy():
                time.sleep(PLAY_SECONDS)
                machine.run_cron()
                archived = machine.rows(ARCHIVED)
                wait_for(lambda: machine.rows(ARCHIVED) != archived, "WAL to be archived", 120)
                safe = time.time()
                time.sleep(machine.rows(TIMEOUT)[0][0] - 2)
                customers.ending.set()
                machine.destroy()
            server.stop()
            log = server.output()
        # The file was ended a moment before it was seen in the archive.
        self._recover(customers.told, log, kept_until=safe - PLAY_SECONDS)

    def to_a_chosen_time(self) -> None:
        with Server(env=self.machine.env) as server:
            self.machine.run_cron()
            customers = Customers(Operator.of(server))
            with customers.busy():
                time.sleep(PLAY_SECONDS)
                chosen = time.time()
                time.sleep(PLAY_SECONDS)
            server.stop()
            log = server.output()
        self._recover(customers.told, log, kept_until=chosen, exactly=True)

    def _recover(
        self, told: list[Told], log: str, *, kept_until: float, exactly: bool = False
    ) -> None:
        machine, started = self.machine, time.monotonic()
        machine.restore(str(datetime.fromtimestamp(kept_until, UTC)) if exactly else "")
        restored = time.monotonic()
        kept = {kind: {id for (id,) in machine.rows(query)} for kind, query in KEPT.items()}
        printed = machine.after_restore(log if self.with_log else None)
        seconds = restored - started, time.monotonic() - restored

        lost = [it for it in told if it.id not in kept[it.kind]]
        require({"exclusions", "erasures"} <= {it.kind for it in lost}, "Too little was lost.")
        first = min(it.answered for it in lost)
        require(first > kept_until, f"It lost {kept_until - first:.1f} s that were archived.")
        late = [it for it in told if it.asked > kept_until and it.id in kept[it.kind]]
        require(not (exactly and late), f"{len(late)} things after the chosen time are there.")
        print(f"  Lost: the last {max(it.answered for it in told) - first:.1f} s")
        for kind in KEPT:
            gone = [it.amount for it in lost if it.kind == kind]
            worth = f", for {sum(gone):,.2f} USD" if any(gone) else ""
            print(f"    {len(gone):,} of {sum(it.kind == kind for it in told):,} {kind}{worth}")
        self._check_protections(told, printed)
        ((size,),) = machine.rows("SELECT pg_size_pretty(pg_database_size('casino'))")
        print(f"  Restoring {size}: {seconds[0]:.1f} s. after_restore, audit: {seconds[1]:.1f} s.")
        print(f"  {printed.splitlines()[-1]}", flush=True)

    def _check_protections(self, told: list[Told], printed: str) -> None:
        named = set(re.findall(r"NOT PUT BACK: player (\S+)", printed))
        with Server(env=self.machine.env) as server:
            operator = Operator.of(server)
            # Erasures first, since the check of an exclusion makes the player anew.
            for kind, holds in (("erasures", _is_erased), ("exclusions", _is_excluded)):
                asked = [it for it in told if it.kind == kind]
                missing = {it.id for it in asked if not holds(operator, it)}
                silent = missing - named
                require(not silent, f"{len(silent)} {kind} are neither in force nor named.")
                print(f"  {len(asked) - len(missing)} {kind} hold, and {len(missing)} are named.")
        require("WARNING" not in printed, printed)


def _is_erased(operator: Any, told: Told) -> bool:
    return not operator.everything(f"operator/players?external_id={told.external_id}")


def _is_excluded(operator: Any, told: Told) -> bool:
    """Ask as the operator would at the player's next visit."""
    player = operator.post("operator/players", external_id=told.external_id).expect(201)
    answer = operator.deposit(SimpleNamespace(**player), 1)
    return bool(answer.status == 403 and answer.refusal[1] == "self_excluded")


def main(*, with_log: bool) -> None:
    started = time.monotonic()
    with tempfile.TemporaryDirectory(prefix="casino-recovery-") as folder:
        machine = BackedUp(Path(folder))
        trial = Trial(machine, with_log=with_log)
        try:
            machine.install()
            machine.set_up_backups()
            for part in (trial.to_the_latest_moment, trial.to_a_chosen_time):
                print(f"Restoring {part.__name__.replace('_', ' ')}", flush=True)
                part()
        finally:
            machine.destroy()
    print(f"Every check passed, in {time.monotonic() - started:.0f} s on {rig.machine()}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--without", choices=["log"], help="drop a safeguard, to see it fail")
    tidy_up_on_sigterm()
    try:
        main(with_log=not parser.parse_args().without)
    except NotInstalled as advice:
        sys.exit(str(advice))
    except (Failed, AssertionError, TimeoutError) as problem:
        sys.exit(f"FAILED  {problem}")
