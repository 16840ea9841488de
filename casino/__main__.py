"""The command line: `casino X` once installed, `python manage.py X` in a checkout."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import Error


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
    try:
        from django.conf import settings

        # Load the settings first. Django would hide their error and report our commands as unknown.
        _ = settings.INSTALLED_APPS
    except ImproperlyConfigured as fault:
        sys.exit(str(fault))

    from casino import database
    from casino.database import deadlines

    try:
        migrating = sys.argv[1:2] == ["migrate"]
        with deadlines.within(deadlines.MIGRATION if migrating else deadlines.COMMAND):
            execute_from_command_line()
    except Error as fault:
        if not database.is_away(fault) or "--traceback" in sys.argv:
            raise
        sys.exit(f"The database is away, or busy. Run the command again later. ({fault})")


if __name__ == "__main__":
    main()
