import time

from django.contrib.sessions.models import Session
from django.utils import timezone

from casino.players.models import Attempts, Token

BATCH = 500


def clear_expired() -> bool:
    now, more = timezone.now(), False
    for expired in (
        Token.objects.filter(expires_at__lte=now),
        Attempts.objects.filter(resets_at__lte=time.time()),
        Session.objects.filter(expire_date__lte=now),
    ):
        deleted, _ = expired.filter(
            pk__in=list(expired.values_list("pk", flat=True)[:BATCH])
        ).delete()
        more |= deleted == BATCH
    return more
