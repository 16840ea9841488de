"""The real settings, pointed at a scratch folder whatever the shell has set.

TEST_DATABASE=postgresql runs the suite on a throwaway PostgreSQL.
"""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

from tests.harness.processes import free_port

for name in list(os.environ):
    if name.startswith(("CASINO_", "DATABASE_", "REDIS_URL")):
        del os.environ[name]

SCRATCH = Path(tempfile.mkdtemp(prefix="casino-"))
atexit.register(shutil.rmtree, SCRATCH, ignore_errors=True)
os.environ["CASINO_DATA_DIR"] = str(SCRATCH)
os.environ["CASINO_RATE_LIMITS"] = "off"
if os.environ.get("TEST_DATABASE") == "postgresql":
    os.environ["DATABASE_URL"] = f"postgresql://postgres@127.0.0.1:{free_port()}/postgres"

from casino.settings import *  # noqa: E402, F403
from casino.settings import DATABASES, LOGGING  # noqa: E402

# SQLite's is a file, as in production: the in-memory database locks differently.
DATABASES["default"]["TEST"] = {
    "NAME": "test_postgres" if "DATABASE_URL" in os.environ else str(SCRATCH / "test.sqlite3")
}

# The real hasher is slow on purpose. Servers that tests start do use it.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# Written at once, or a line could miss its test's capture. Servers use the real handler.
LOGGING["handlers"]["console"]["()"] = "logging.StreamHandler"

# Each test client would list the static files anew.
WHITENOISE_AUTOREFRESH = True
