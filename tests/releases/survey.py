"""Prints what this code promises, as JSON.

It needs a process of its own, to watch the settings load and to import the Celery app.
"""

import json
import os
import sys
from tempfile import TemporaryDirectory

import django
from django.conf import settings

from tests.harness.processes import ROOT, environment, free_port, manage
from tests.releases.promises import commands, migrations, promise, source, variables


def survey(root=ROOT):
    """The promises of the code in `root`."""
    with TemporaryDirectory() as folder:
        # The Celery app needs a broker's address to be imported. Nothing connects to it.
        env = environment(CASINO_DATA_DIR=folder, REDIS_URL=f"redis://127.0.0.1:{free_port()}")
        program = [sys.executable, "-m", "tests.releases.survey"]
        done = manage(env=env, program=program, cwd=root)
    return json.loads(done.stdout)


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "casino.settings"
    with variables.watching() as read:
        django.setup()
    from casino.celery import app

    found = {
        "settings": read,
        "commands": commands.describe(),
        "jobs": {it: promise(["Celery task"] if it in app.tasks else []) for it in settings.JOBS},
        "migrations": migrations.describe(source.own_apps()),
    }
    json.dump(found, sys.stdout)


if __name__ == "__main__":
    main()
