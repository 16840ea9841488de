import os
import sys
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace

import django
from django.utils import timezone

from tests.releases.release import Release


def main():
    # Long ago, so that the tests meet expired tokens and overdue rounds from their first day.
    clock = SimpleNamespace(now=datetime(2024, 3, 1, 12, tzinfo=UTC))
    timezone.now = lambda: clock.now  # Before the models load, whose defaults keep the function.
    os.environ["DJANGO_SETTINGS_MODULE"] = "casino.settings"
    django.setup()
    from casino.jobs.models import Job
    from tests.releases.recording import files

    Job.now = staticmethod(timezone.now)  # On PostgreSQL it would be the server's clock.
    files.write(Release(Path(sys.argv[1])), clock)


if __name__ == "__main__":
    main()
