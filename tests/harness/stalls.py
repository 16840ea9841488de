"""Ways to get stuck: a held lock, and clients that stop halfway."""

import socket
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import psycopg

HALF_A_HEAD = "POST /api/v1/tokens HTTP/1.1\r\nHost: localhost\r\nContent-Ty"
HALF_A_BODY = HALF_A_HEAD + 'pe: application/json\r\nContent-Length: 100\r\n\r\n{"user'
LARGE_FILE = "/static/drf_spectacular_sidecar/swagger-ui-dist/swagger-ui-bundle.js"


@contextmanager
def holding(env, statement):
    """Another program's transaction, left open. On SQLite any writer holds the one lock."""
    if "DATABASE_URL" in env:
        with psycopg.connect(env["DATABASE_URL"]) as other:
            other.execute(statement)
            yield
    else:
        with closing(sqlite3.connect(Path(env["CASINO_DATA_DIR"], "casino.sqlite3"), 60)) as other:
            other.execute("BEGIN IMMEDIATE")
            yield


def holding_row_of(env, player):
    return holding(env, f"SELECT FROM players_player WHERE id = '{player.id}' FOR UPDATE")


def get(path, token=""):
    return f"GET {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n\r\n"


def stalled_client(server, text):
    """It sends the text, and then neither sends nor reads."""
    client = socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    client.settimeout(90)
    client.connect(("127.0.0.1", server.port))
    client.sendall(text.encode())
    return client
