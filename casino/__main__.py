"""The command line: `casino X` once installed, `python manage.py X` in a checkout."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
    try:
        from django.conf import settings

        # Django would swallow a fault in the settings, and then call our commands unknown.
        _ = settings.INSTALLED_APPS
    except ImproperlyConfigured as fault:
        sys.exit(str(fault))
    execute_from_command_line()


if __name__ == "__main__":
    main()
