"""The admin's search box, for any name, id or reference. Every lookup here has an index."""

from typing import NamedTuple
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import connection
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from backoffice import reversals
from casino.admin.rendering import render_page, url_of
from casino.ids import as_id
from casino.players import accounts
from casino.players.models import Event, Player
from games.models import Round
from seamless import finding
from seamless.models import Transfer
from wallets.models import Cancellation, Entry, Kind

HELP = "Username, external id, round id or payment reference"
MOST = 20


class Found(NamedTuple):
    players: list[Player]
    rounds: list[Round]
    entries: list[Entry]
    refusals: list[Event]
    cancellations: list[Cancellation]
    transfers: list[Transfer]

    @property
    def player_ids(self) -> set[UUID | None]:
        return {
            *(player.id for player in self.players),
            *(round.player_id for round in self.rounds),
            *(entry.wallet.player_id for entry in self.entries),
            *(event.player_id for event in self.refusals),
            *(transfer.player_id for transfer in self.transfers),
        }


def by_name(text: str) -> Q:
    """Match players whose username starts with the text, in any letter case."""
    key = accounts.username_key(text)
    if connection.vendor == "sqlite":  # SQLite's LIKE cannot use the index.
        return Q(username_key__gte=key, username_key__lt=key + "\U0010ffff")
    return Q(username_key__startswith=key)


def find(text: str) -> Found:
    exact = Player.objects.filter(Q(external_id=text) | Q(pk=as_id(text)))
    named = Player.objects.filter(by_name(text)).order_by("username_key")[:MOST]
    refusals = Event.objects.filter(subject=text, action="payment_refused").order_by("-id")
    rounds = list(Round.objects.filter(Q(pk=as_id(text))))
    transfers = Transfer.objects.filter(finding.by_id(text))
    return Found(
        list(dict.fromkeys([*exact, *named])),
        rounds,
        list(
            reversals.noted(
                Entry.objects.filter(reference=text).select_related("wallet__currency")
            ).order_by("id")
        ),
        list(refusals.prefetch_related("player")[:MOST]),
        list(Cancellation.objects.filter(reference=text)),
        [] if rounds else list(transfers.prefetch_related("currency").order_by("id")),
    )


def page(request: HttpRequest) -> HttpResponse:
    if not request.user.has_perm("players.view_player"):
        raise PermissionDenied
    text = request.GET.get("q", "").strip()
    found = find(text) if text else Found([], [], [], [], [], [])
    if request.user.has_perm("seamless.view_transfer"):  # A transfer's page links to its entry.
        found = found._replace(entries=[it for it in found.entries if it.kind != Kind.TRANSFER])
    else:
        found = found._replace(transfers=[])
    rows = [row for rows in found for row in rows]
    if len(rows) == 1 and not found.refusals:
        return redirect(url_of(rows[0]))
    return render_page(
        request, "backoffice/search.html", "Search", q=text, found=found, any=bool(rows)
    )
