"""A form is acted on once, however often a reload, a retry or a double click sends it."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from casino.changes.models import SentForm
from casino.refusals import Conflict


class AlreadySent(Conflict):
    pass


@contextmanager
def only_once(request: HttpRequest) -> Iterator[None]:
    """Refuse a POST that has been acted on. If the block fails, it can be sent again.

    Each page masks the CSRF token differently, so the same answers in a new form are no repeat.
    """
    sent = repr([request.user.pk, request.path, sorted(request.POST.lists())])
    digest = salted_hmac("casino.admin.once", sent, algorithm="sha256").hexdigest()
    # A form cannot be sent after its session has expired, so older digests can go.
    expired = timezone.now() - timedelta(seconds=settings.SESSION_COOKIE_AGE)
    SentForm.objects.filter(created_at__lt=expired).delete()
    with transaction.atomic():
        _, is_new = SentForm.objects.get_or_create(digest=digest)
        if not is_new:
            raise AlreadySent("already_sent", "This form had been sent already, and counts once.")
        yield
