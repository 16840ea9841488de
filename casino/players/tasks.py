import time

from django.apps import apps
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone

from casino.players.models import Attempts, Token

BATCH = 500


def clear_expired() -> bool:
    """Delete a batch of each kind of expired row, and say whether more may be left."""
    now, more = timezone.now(), False
    for expired in (
        Token.objects.filter(expires_at__lte=now),
        Attempts.objects.filter(resets_at__lte=time.time()),
        Session.objects.filter(expire_date__lte=now),
        *(apps.get_model(it).objects.filter(expires_at__lte=now) for it in settings.EXPIRING),
    ):
        with transaction.atomic():
            # A locked row is left for a later run.
            free = expired.select_for_update(skip_locked=True).values_list("pk", flat=True)
            deleted, _ = expired.filter(pk__in=list(free[:BATCH])).delete()
        more |= deleted == BATCH
    return more
