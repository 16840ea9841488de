"""Keeps the list of witnesses, offers them each new head, and decides when it is published.

Play never comes here. Every write is under the lock on the log's row, which no call is made under.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction

from casino import signing
from casino.event_log import events
from casino.jobs.models import Job
from casino.operators.models import HOUSE
from casino.outbound import addresses
from casino.refusals import Invalid
from wallets.log import cosigning, notes, tree
from wallets.log.notes import Head
from wallets.models import Log, PublishedHead, Witness

MOST = 10  # A verifier need read only 16 signatures, and the house's own are among them.
# A new head waits this long for a witness that cosigned the last, so that a blip costs no proof
# its cosignature. With the jobs' intervals and the calls' deadlines, a proof takes under a minute.
HOLD = timedelta(seconds=15)
REFRESH = timedelta(minutes=1)  # A head that stays the newest is cosigned again, to date it.


def add(url: str, key: notes.Key) -> Witness:
    """Adding one again gives it a new URL."""
    url = url.strip().rstrip("/").removesuffix("/add-checkpoint")
    if set(url) & set("?#") or len(url) > 2000:
        raise Invalid("invalid", "Give the part of the URL before /add-checkpoint.", "url")
    addresses.require_allowed(url)
    with _locked():
        others = {it.name: it.key for it in Witness.objects.all()}
        if others.pop(key.name, key) != key:
            raise Invalid("invalid", f"{key.name} has another key. Remove it first.", "vkey")
        if len(others) >= MOST:
            raise Invalid("invalid", f"There can be {MOST} witnesses. Remove one first.", "vkey")
        fields = {"vkey": str(key), "url": url, "error": "It has not been asked yet."}
        witness, _ = Witness.objects.update_or_create(name=key.name, defaults=fields)
        _record("witness_added", witness)
    return witness


def remove(name: str) -> None:
    with _locked():
        if not (witness := Witness.objects.filter(name=name).first()):
            known = ", ".join(Witness.objects.values_list("name", flat=True)) or "none"
            raise Invalid("invalid", f"No witness has that name. There are: {known}.", "name")
        _record("witness_removed", witness)
        witness.delete()
        for published in PublishedHead.objects.all():
            published.cosignatures.pop(name, None)
            published.save()
        if not Witness.objects.exists():
            PublishedHead.objects.all().delete()


def start_over() -> None:
    """For a log with a new origin, of which no witness has seen a head."""
    PublishedHead.objects.all().delete()
    Witness.objects.update(size=0)


def introduction() -> str:
    """What a witness's operator must be told before it will cosign."""
    head = tree.head()
    vkey = head.key(signing.public_keys()[0])
    return f"A witness needs to know the log:\n  origin  {head.origin}\n  vkey    {vkey}"


def cosign_head() -> bool:
    """The job."""
    if not (witnesses := list(Witness.objects.all())):
        return False
    began, head = Job.now(), tree.head()
    last = PublishedHead.objects.last() or _publish_first()
    if last.head(head.origin).body == head.body:
        witnesses = [it for it in witnesses if it.name not in last.cosignatures or _is_due(it)]
    if not (replies := cosigning.ask(witnesses, head)):
        return False
    with _locked() as log:
        published = list(PublishedHead.objects.all())
        # Meanwhile the last witness may have gone, or another run have published a later head.
        if (
            published
            and log.origin == head.origin
            and not head.size < published[-1].size <= log.size
        ):
            _publish(head, _note(replies, began), published, began)
    return False


def _is_due(witness: Witness) -> bool:
    return bool(witness.error) or not witness.cosigned_at or _since(witness.cosigned_at) >= REFRESH


def _note(replies: dict[Witness, cosigning.Reply], now: datetime) -> dict[str, str]:
    """Save how each witness answered. Return the cosignatures of those that are still listed."""
    cosignatures = {}
    for witness, (size, cosignature, error) in replies.items():
        news = {"cosigned_at": now} if cosignature else {}
        listed = Witness.objects.filter(name=witness.name, vkey=witness.vkey)
        if listed.update(size=size, error=error, **news) and cosignature:
            cosignatures[witness.name] = notes.in_base64(cosignature.line[1])
    return cosignatures


def _publish_first() -> PublishedHead:
    """Until now the tree's own head was served, so begin with one that is no smaller."""
    with _locked():
        head = tree.head()
        first = PublishedHead(head.size, head.root)
        if Witness.objects.exists() and not PublishedHead.objects.exists():
            first.save()
    return first


def _publish(
    head: Head, cosignatures: dict[str, str], published: list[PublishedHead], now: datetime
) -> None:
    last = published[-1]
    if last.head(head.origin).body == head.body:
        cosignatures = last.cosignatures | cosignatures
    elif last.cosignatures.keys() - cosignatures.keys():
        last.held_since = last.held_since or now
        if _since(last.held_since) < HOLD:
            last.save()
            return
    for it in published:
        if it.cosignatures.keys() <= cosignatures.keys() or it.size >= head.size:
            it.delete()
    PublishedHead(head.size, head.root, cosignatures).save()


def _since(moment: datetime) -> timedelta:
    return abs(Job.now() - moment)  # A clock that is put back must not stretch a wait.


@contextmanager
def _locked() -> Iterator[Log]:
    with transaction.atomic():
        yield Log.objects.select_for_update().get()


def _record(action: str, witness: Witness) -> None:
    about = {"vkey": witness.vkey, "host": addresses.origin_of(witness.url)}
    events.record(action, by=events.SYSTEM, operator=HOUSE, subject=witness.name, after=about)
