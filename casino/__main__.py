"""The command line: `casino X` once installed, `python manage.py X` in a checkout."""

import io
import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import Error
from psycopg.errors import InsufficientPrivilege

from casino import __version__, build
from casino.config import data_folder
from casino.refusals import Refusal

WRONG_ROLE = """PostgreSQL refused this role: {reason}.
Run migrate, after_restore and grant_runtime_role as the owner of the database and its tables.
Any other command can also run as a role that the owner has named to grant_runtime_role."""


def main() -> None:
    if "--version" in sys.argv or sys.argv[1:2] == ["version"]:  # Django would print its own.
        print(
            f"casino {__version__}\nbuild {build.DIGEST}\n{build.as_sha256sum(build.FILES)}", end=""
        )
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # The locale may lack a name's letters.
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
    data_folder.read_only = sys.argv[1:2] in (["verify_round"], ["watch_log"])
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
    except (Error, Refusal) as fault:
        if "--traceback" in sys.argv:
            raise
        if isinstance(fault, Refusal):
            sys.exit(fault.detail)
        if database.is_away(fault):
            sys.exit(f"The database is away, or busy. Run the command again later. ({fault})")
        if reason := _missing_privilege(fault):
            sys.exit(WRONG_ROLE.format(reason=reason))
        raise


def _missing_privilege(fault: BaseException | None) -> str | None:
    """PostgreSQL's words, if the role lacked a privilege. Django may have wrapped them twice."""
    while fault:
        if isinstance(fault, InsufficientPrivilege):
            return fault.diag.message_primary
        fault = fault.__context__
    return None


if __name__ == "__main__":
    main()
