"""The environment variables that the settings read."""

import os
from contextlib import contextmanager
from unittest import mock

from tests.releases.promises import promise


@contextmanager
def watching():
    """Describes each of the casino's variables that is looked up meanwhile, set or not."""
    found, environ = {}, type(os.environ)
    look_up = environ.__getitem__

    def note(self, name):
        if name.startswith("CASINO_") or name in ("DATABASE_URL", "REDIS_URL"):
            found[name] = promise()
        return look_up(self, name)

    with mock.patch.object(environ, "__getitem__", note):
        yield found
