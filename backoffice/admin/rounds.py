"""A round's page: all that it takes to settle a dispute."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.http import content_disposition_header

from backoffice.admin.money import VoidRound
from backoffice.models import MoneyRequest
from casino.admin.pages import BY_TIME, IndexedAdmin, newest_first
from casino.admin.rendering import render_secret, url_of
from casino.admin.row_actions import RowAction
from casino.api.paging import public_url
from casino.ids import as_id
from casino.players import accounts
from casino.refusals import Conflict, NotFound
from games import round_links
from games.api import receipts
from games.engine import game, shuffle
from games.engine.replay import owed, replay
from games.models import Bet, Round, Void
from seamless import finding
from wallets.log import tree
from wallets.models import Entry, Kind


class Hand(NamedTuple):
    name: str
    cards: list[str]
    facts: dict[str, Any]


def hands(state: Any, name: str = "cards") -> Iterator[Hand]:
    """Find each part of a round's state that has a "cards" key, whatever the game."""
    if isinstance(state, list):
        for part in state:
            yield from hands(part, name)
    elif isinstance(state, dict) and "cards" in state:
        facts = {key: it for key, it in state.items() if it not in (None, []) and key != "cards"}
        box = facts.pop("box", None)
        yield Hand(f"box {box}" if box else name, state["cards"], facts)
    elif isinstance(state, dict):
        for key, part in sorted(state.items()):
            yield from hands(part, key)


def fairness(round: Round, bets: list[Bet], entries: list[Entry]) -> dict[str, bool]:
    """Play an ended round again from its seeds, and say whether each stored part agrees."""
    if round.server_seed is None:
        return {}
    played = [
        game.Bet(it.box, it.spot, it.stake, it.result, it.payout or 0, it.bonus or 0)  # type: ignore[arg-type]
        for it in bets
    ]
    try:
        replayed = replay(
            round.rule_set.engine,
            round.rule_set.rules,
            server_seed=round.server_seed,
            client_seed=round.client_seed,
            bets=played,
            decisions=round.decisions,
        ).position
        committed = shuffle.commitment(round.server_seed) == round.commitment
    except (LookupError, ValueError):
        return {"The round can be played again from its seeds": False}

    booked = {(it.kind, it.box, it.spot, it.amount) for it in entries if it.kind != Kind.REVERSAL}
    return {
        "The server seed matches its commitment": committed,
        "The seeds give these cards": replayed.state == round.state,
        "The rules give these results": set(replayed.bets) == set(played),
        "The ledger holds these stakes and payouts": set(owed(replayed.bets)) == booked,
    }


class StatusFilter(admin.SimpleListFilter):
    """Offers open and void rounds. Nearly all are settled, and no index would find those."""

    title = parameter_name = "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("open", "Open"), ("void", "Void")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Round]) -> QuerySet[Round]:
        ids = {
            "open": Round.objects.filter(ended_at=None).values("id"),
            "void": Void.objects.values("round"),
        }.get(self.value() or "")
        return queryset if ids is None else queryset.filter(id__in=ids)


class MakeLink(RowAction):
    slug, title, permission = "link", "Make a link", "games.view_round"
    explanation = (
        "Anyone who has the link can watch this round, with no sign-in, until it expires. "
        "It shows no name, balance or other round."
    )
    safe_to_repeat = True

    days = forms.IntegerField(
        min_value=1,
        max_value=round_links.MOST_DAYS,
        initial=round_links.USUAL_DAYS,
        label="Days until it expires",
    )

    def do(self) -> HttpResponse:
        link = round_links.make(self.row, self.cleaned_data["days"], **self.who_and_why)
        url = public_url(self.request, link.path(self.row.player.operator_id))
        use = f"It works until {link.expires_at:%Y-%m-%d %H:%M} UTC."
        return render_secret(self.request, "A link to this round", url, use, url_of(self.row))


@admin.register(Round)
class RoundAdmin(IndexedAdmin):
    secret_fields = ("salt",)
    list_display = ("id", "created_at", "player", "table", "currency", "status")
    list_filter = (StatusFilter, "created_at")
    list_select_related = ()
    lookups = ("player", "status", *BY_TIME)
    search_help_text = "Round id or username"
    change_form_template = "backoffice/round.html"
    row_actions = (MakeLink, VoidRound)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Round]:
        return Round.objects.prefetch_related("player", "table", "currency", "void")

    def get_ordering(self, request: HttpRequest) -> tuple[str, ...]:
        # Round ids sort by time too, and the index on a player's rounds is ordered by id.
        by_player = "player" in request.GET or request.GET.get("q")
        return ("-id",) if by_player else newest_first(request)

    def matching(self, text: str) -> Q:
        players = accounts.named(text)
        return Q(player__in=players) if players else Q(id__in=[as_id(text)])

    def details(self, request: HttpRequest, row: Round) -> dict[str, Any]:
        bets = list(row.bets.order_by("box", "id"))
        entries = receipts.entries_of(row)
        proofs = tree.prove_inclusion(entries) if row.ended_at else None
        waiting = MoneyRequest.objects.filter(status=MoneyRequest.Status.WAITING)
        return {
            "waiting": waiting.filter(kind=MoneyRequest.Kind.VOID, subject=str(row.id)),
            "hands": list(hands(row.state)),
            "decisions": [it | {"at": datetime.fromisoformat(it["at"])} for it in row.decisions],
            "bets": [
                (bet, [it for it in entries if (it.box, it.spot) == (bet.box, bet.spot)])
                for bet in bets
            ],
            "transfers": finding.of_round(row.id),
            "fairness": fairness(row, bets, entries),
            "proofs": proofs,
            "in_log": proofs and all(proof.reaches_root() for proof in proofs),
        }

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.proof_view)
        return [path("<uuid:id>/proof/", view, name="games_round_proof"), *super().get_urls()]

    def proof_view(self, request: HttpRequest, id: UUID) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        try:
            proof = receipts.proof_of(id)
        except NotFound:
            raise Http404 from None
        except Conflict as refusal:
            messages.warning(request, refusal.detail)
            return redirect(url_of(Round(id=id)))
        attachment = content_disposition_header(True, f"proof-{id}.json")
        return JsonResponse(proof, headers={"Content-Disposition": attachment})
