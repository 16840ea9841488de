from django.db import transaction

import casino
from casino import build
from casino.event_log import events
from casino.operators.models import HOUSE
from games.models import Build


def record_start() -> None:
    """Log this build if it is new here. Under a server other than `serve`, its first deal does."""
    if Build.objects.filter(digest=build.DIGEST).exists():
        return
    with transaction.atomic():
        _, is_new = Build.objects.get_or_create(digest=build.DIGEST)
        if is_new:
            about = {"version": casino.__version__, "files": build.FILES}
            events.record(
                "build_started", by=events.SYSTEM, operator=HOUSE, subject=build.DIGEST, after=about
            )
