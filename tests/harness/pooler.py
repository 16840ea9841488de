"""PostgreSQL as an operator may have set it up: behind PgBouncer, or with other defaults."""

import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from django.db import connection

from benchmarks.deploy_files import Listener, program
from tests.harness.processes import NotInstalled, free_port

POOLER = """
[databases]
* = host=127.0.0.1 port={database}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = trust
auth_file = {folder}/users.txt
pool_mode = transaction
"""


def set_default(postgres, setting):
    postgres.execute(f"ALTER DATABASE {connection.settings_dict['NAME']} SET {setting}")
    connection.close()


@contextmanager
def pooler_before(postgres):
    try:
        pgbouncer = program("pgbouncer")
    except NotInstalled as advice:
        pytest.skip(str(advice))
    with tempfile.TemporaryDirectory(prefix="casino-pooler-") as name:
        folder, port = Path(name), free_port()
        folder.chmod(0o755)
        (folder / "users.txt").write_text('"postgres" ""\n')
        settings = POOLER.format(database=postgres.port, port=port, folder=folder)
        (folder / "pgbouncer.ini").write_text(settings)
        with Listener([pgbouncer, folder / "pgbouncer.ini"], port):
            yield port
