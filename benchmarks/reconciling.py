"""`make reconciling`: a file is uploaded to a server and compared, at two sizes."""

import argparse
import os
import tempfile
import time
from itertools import pairwise
from pathlib import Path

import psycopg
import requests

from benchmarks import rig
from tests.harness.callers import Operator
from tests.harness.processes import Postgres, Server, manage, tidy_up_on_sigterm

PART_BYTES = 2**20
DIFFERS = 10  # One row in so many has the wrong amount.

# These have no rounds or entries, which a comparison does not read.
TRANSFERS = """
    INSERT INTO seamless_transfer (id_provider, id_operator, operator_id, player_id, currency_id,
        game, round, round_operator, session, kind, amount, finished, state, booked, tries, calls,
        created_at, due_at, settled_at)
    SELECT gen_random_uuid(), n, 'acme', %(player)s, 'USD', '', gen_random_uuid(), '', '', 'bet',
        -(1 + n %% 500), false, 'done', true, 1, '[]', at, at, at
    FROM generate_series(1, %(rows)s) n,
        LATERAL (SELECT timestamptz '2026-01-01' + n * interval '2 s' AS at) dated"""
FILE = f"""COPY (
    SELECT id_provider AS "Provider Txn ID", kind AS type, currency_id AS currency,
        round((amount - (id % {DIFFERS} = 0)::int) / 100.0, 2) AS amount, 'ann' AS account_id,
        round AS round_id, id_operator AS id, created_at AS time, 'ok' AS status
    FROM seamless_transfer) TO STDOUT WITH CSV HEADER"""


def prepare(folder: Path, postgres: Postgres, rows: int) -> tuple[rig.Environment, str, Path]:
    """A casino with so many transfers, its operator's key, and that operator's file."""
    env = rig.new_casino(folder, postgres, folder.name)
    env |= {"CASINO_OUTBOUND_NETWORKS": "127.0.0.0/8", "CASINO_LOG_REQUESTS": "off"}
    manage("create_operator", "acme", "--wallet-url", "http://127.0.0.1:1/", env=env)
    key = manage("create_operator_key", "finance", "--operator", "acme", env=env).stdout.strip()
    with Server(env=env) as server:
        made = Operator(key, server.url).post("operator/players", external_id="ann")
    path = folder / "transactions.csv"
    with psycopg.connect(env["DATABASE_URL"], autocommit=True) as database:
        database.execute(TRANSFERS, {"player": made.expect(201)["id"], "rows": rows})
        database.execute("VACUUM ANALYZE")
        with database.cursor().copy(FILE) as parts, path.open("wb") as file:
            file.writelines(parts)
    return env, key, path


def measure(env: rig.Environment, key: str, path: Path, rows: int) -> None:
    with Server("--workers", 1, env=env) as server, path.open("rb") as file:
        acme, size, peak = Operator(key, server.url), path.stat().st_size, 0.0
        laps = [time.perf_counter()]

        def sample_memory() -> None:
            nonlocal peak
            peak = max(peak, *rig.resident_mb(server.process.pid))

        made = acme.post("operator/reconciliations", file_name=path.name, size=size)
        upload = f"operator/reconciliations/{(id := made.expect(201)['id'])}"
        for offset in range(0, size, PART_BYTES):
            acme.send("PUT", f"{upload}/parts/{offset}", file.read(PART_BYTES)).expect(200)
            sample_memory()
        laps.append(time.perf_counter())

        asked = acme.post(f"{upload}/comparisons", columns={"id_provider": "Provider Txn ID"})
        while asked.expect(200)["status"] in ("waiting", "running"):
            time.sleep(0.5)
            sample_memory()
            asked = acme.get(upload)
        laps.append(time.perf_counter())

        report = f"{server.url}/api/v1/operator/reports/differences?reconciliation={id}&format=csv"
        headers, lines = {"Authorization": f"Bearer {key}"}, 0
        for chunk in requests.get(report, headers=headers, stream=True, timeout=60).iter_content(
            2**20
        ):
            lines += chunk.count(b"\n")
            sample_memory()
        laps.append(time.perf_counter())

    if lines - 1 != rows // DIFFERS:
        raise SystemExit(f"It found {lines - 1} differences. {asked.body['summary']}")
    sent, compared, fetched = (after - before for before, after in pairwise(laps))
    print(
        f"{rows:,} rows, {size / 1e6:.0f} MB: uploaded in {sent:.1f} s, "
        f"compared in {compared:.0f} s, {lines - 1:,} differences fetched in {fetched:.1f} s. "
        f"The largest process had {peak:.0f} MB.",
        flush=True,
    )


def main(rows: int) -> None:
    print(f"{rig.machine()}, load {os.getloadavg()[0]:.1f}", flush=True)
    with tempfile.TemporaryDirectory() as folder, Postgres(durable=True) as postgres:
        for size in (rows // 10, rows):
            measure(*prepare(Path(folder, f"rows_{size}"), postgres, size), size)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000, help="in the large file")
    tidy_up_on_sigterm()
    main(**vars(parser.parse_args()))
