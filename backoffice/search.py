"""The admin's search box, for any name, id or reference. Every lookup here has an index."""

from typing import NamedTuple
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import connection
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from backoffice import reversals
from backoffice.models import MoneyRequest
from casino.admin.rendering import render_page, url_of
from casino.event_log.models import Event
from casino.ids import as_id
from casino.players import accounts, external_ids
from casino.players.models import Player
from games.models import Round
from seamless import finding
from seamless.models import Transfer
from wallets.models import Cancellation, Entry, Kind

HELP = "Username, external id, round id or payment reference"
LIMIT = 20


class Found(NamedTuple):
    players: list[Player]
    rounds: list[Round]
    entries: list[Entry]
    refusals: list[Event]
    cancellations: list[Cancellation]
    transfers: list[Transfer]
    requests: list[MoneyRequest]

    @property
    def player_ids(self) -> set[UUID | None]:
        return {
            *(player.id for player in self.players),
            *(round.player_id for round in self.rounds),
            *(entry.wallet.player_id for entry in self.entries),
            *(event.player_id for event in self.refusals),
            *(transfer.player_id for transfer in self.transfers),
            *(request.player_id for request in self.requests),
        }


def by_name(text: str) -> Q:
    """Match players whose username starts with the text, in any letter case."""
    key = accounts.username_key(text)
    if connection.vendor == "sqlite":  # SQLite's LIKE cannot use the index.
        return Q(username_key__gte=key, username_key__lt=key + "\U0010ffff")
    return Q(username_key__startswith=key)


def by_subject(text: str) -> Q:
    """Match a payment's reference, or a round's id however it is written."""
    return Q(subject__in=[text, str(as_id(text) or text)])


def by_subject_or_player(text: str) -> Q:
    return by_subject(text) | Q(player__in=accounts.named(text))


def find(text: str) -> Found:
    """Search every kind of row. One row past LIMIT tells the page that there are more."""
    exact = Player.objects.filter(Q(external_key=external_ids.canonical(text)) | Q(pk=as_id(text)))
    named = Player.objects.filter(by_name(text)).order_by("username_key")[: LIMIT + 1]
    refusals = Event.objects.filter(subject=text, action="payment_refused").order_by("-id")
    rounds = list(Round.objects.filter(Q(pk=as_id(text))))
    transfers = Transfer.objects.filter(finding.by_id(text))
    entries = Entry.objects.filter(reference=text).select_related("wallet__currency")
    # A request that is done is found as its payment or its round.
    requests = MoneyRequest.objects.filter(by_subject(text)).exclude(status="done").order_by("-id")
    return Found(
        list(dict.fromkeys([*exact, *named])),
        rounds,
        list(reversals.with_notes(entries).order_by("id")),
        list(refusals.prefetch_related("player")[: LIMIT + 1]),
        list(Cancellation.objects.filter(reference=text)),
        [] if rounds else list(transfers.prefetch_related("currency").order_by("id")),
        list(requests.prefetch_related("player", "currency")[: LIMIT + 1]),
    )


def page(request: HttpRequest) -> HttpResponse:
    if not request.user.has_perm("players.view_player"):
        raise PermissionDenied
    text = request.GET.get("q", "").strip()
    found = find(text) if text else Found([], [], [], [], [], [], [])
    if request.user.has_perm("seamless.view_transfer"):  # A transfer's page links to its entry.
        found = found._replace(entries=[it for it in found.entries if it.kind != Kind.TRANSFER])
    else:
        found = found._replace(transfers=[])
    if not request.user.has_perm("backoffice.view_moneyrequest"):
        found = found._replace(requests=[])
    rows = [row for rows in found for row in rows]
    if len(rows) == 1 and not found.refusals:
        return redirect(url_of(rows[0]))
    return render_page(
        request, "backoffice/search.html", "Search", q=text, found=found, most=LIMIT, any=bool(rows)
    )
