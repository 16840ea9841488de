"""DATABASE_URL is read as psql reads it."""

import traceback
from urllib.parse import quote

import pytest
from django.core.exceptions import ImproperlyConfigured
from psycopg import IsolationLevel

from casino.config import environment
from tests.harness import processes


@pytest.fixture
def read(monkeypatch, tmp_path):
    def read(url, *, pooled=False):
        monkeypatch.setenv("DATABASE_URL", url)
        return environment.database("DATABASE_URL", tmp_path / "unused", pooled=pooled)

    for name in ("PGDATABASE", "PGUSER"):
        monkeypatch.delenv(name, raising=False)
    return read


def place(config):
    return "|".join(config[key] for key in ("USER", "PASSWORD", "HOST", "PORT", "NAME"))


@pytest.mark.parametrize(
    ("url", "meaning"),
    [
        ("u:p@db:6432/casino", "u|p|db|6432|casino"),
        ("u:p@db?dbname=casino", "u|p|db||casino"),
        ("/?dbname=casino&host=/run/pg&user=u@corp&port=1", "u@corp||/run/pg|1|casino"),
        ("u@%2Frun%2FPg:5433/casino", "u||/run/Pg|5433|casino"),
        ("u@db/other?host=/run/pg&dbname=casino", "u||/run/pg||casino"),
        ("u@[::1]:1,db:2/casino", "u||::1,db|1,2|casino"),
        ("casino@db", "casino||db||casino"),
        ("/casino", "||||casino"),
        ("?service=casino", "||||"),
        ("u:p%2F%40%25:+?@db/casino", "u|p/@%:+?|db||casino"),
        ("u%40corp:a#b[%41@db/my+casino", "u@corp|a#b[A|db||my+casino"),
    ],
)
def test_where_a_url_points(read, url, meaning):
    assert place(read(f"postgresql://{url}")) == place(read(f"postgres://{url}")) == meaning


def test_a_url_overrides_the_default_timeouts(read):
    usual = read("postgresql://db/casino")["OPTIONS"]
    names = ("connect_timeout", "tcp_user_timeout", "keepalives_idle")
    assert [usual[name] for name in (*names, "prepare_threshold")] == [5, 10_000, 30, 1]

    query = "&".join(f"{name}=7" for name in names)
    url = f"postgresql://db/casino?{query}&options=-c%20search_path%3Ds"
    options = read(url, pooled=True)["OPTIONS"]
    assert [options[name] for name in names] == ["7", "7", "7"]
    assert (options["prepare_threshold"], options["options"]) == (None, "-c search_path=s")
    assert options["isolation_level"] == IsolationLevel.READ_COMMITTED


@pytest.mark.parametrize(
    "url",
    [
        "u:hunter/hunter@db/casino",
        "u:123/hunter@db/casino",
        "u:a@hunter/hunter@db/casino",
        "u:a@hunter?hunter@db/casino",
        "u:a@hunter@db/casino",
        "u@corp:hunter@db/casino",
        "u:hunter/casino",
        "u:50%hunter@db/casino",
        "u:hunter two@db/casino",
        "u:hunter%ff@db/casino",
        "u:hunter%00@db/casino",
        "u:hunter@[::1/casino",
        "u:hunter@db:port/casino",
        "u:hunter@db/casino?hunter=1",
        "u:hunter@db/casino?prepare_threshold=1",
        "u:hunter@db/casino?isolation_level=4",
        "u:hunter@db/casino?assume_role=r",
        ":hunter@db",
    ],
)
def test_a_bad_url_is_refused_without_quoting_it(read, url):
    with pytest.raises(ImproperlyConfigured, match="DATABASE_URL") as raised:
        read(f"postgresql://{url}")
    assert "hunter" not in "".join(traceback.format_exception(raised.value))


@pytest.mark.only_on("postgresql")
def test_connecting_through_a_socket_with_the_name_as_a_parameter(postgres, tmp_path):
    server = processes.Postgres()
    server.command[server.command.index("-k") + 1] = str(server.folder)
    host = f"{quote(str(server.folder), safe='')}:{server.port}"
    url = f"postgresql://postgres@{host}?dbname=template1"
    script = """from django.db import connection
cursor = connection.cursor()
cursor.execute("SELECT current_database(), inet_server_addr()")
print(*cursor.fetchone())"""
    with server:
        env = processes.environment(CASINO_DATA_DIR=tmp_path, DATABASE_URL=url)
        done = processes.manage("shell", "-v0", "-c", script, env=env)
    assert done.stdout == "template1 None\n"
