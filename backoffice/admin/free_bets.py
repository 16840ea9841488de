"""The pages of promotions, and of the grants that players hold."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q, QuerySet, Sum
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html, format_html_join

from backoffice import promotions
from backoffice.admin.decisions import Decision
from backoffice.admin.promotion_forms import GrantToList
from casino.admin.pages import IndexedAdmin, ReadOnlyAdmin
from casino.admin.rendering import link_to
from casino.admin.row_actions import RowAction
from casino.event_log.models import Event
from casino.ids import as_id
from casino.players import accounts
from free_bets import cancelling
from free_bets.models import EarlyCancellation, Grant, Promotion, Terms, with_status
from free_bets.promotions import grant_next
from games.models import Round
from seamless import finding
from wallets.admin import money

MAX_ROUNDS_LISTED = 100


class PromotionDecision(Decision):
    permission = "free_bets.add_promotion"

    def decide(self, reason: str) -> Promotion:
        decided = promotions.decide(self.row, self.member, approve=self.approves, reason=reason)
        grant_next(decided.id)
        return decided


class Approve(PromotionDecision):
    slug, title, approves = "approve", "Approve", True
    explanation = "The players get their free bets at once."

    def question(self) -> str:
        cost = self.row.currency.format_with_code(self.row.max_cost)
        return f"{self.row}, which {self.row.asked_by} asked for. It could cost {cost}."


class Decline(PromotionDecision):
    slug, title, approves = "decline", "Decline", False


class CancelPromotion(RowAction):
    slug, title, permission = "cancel", "Cancel what is left", "free_bets.change_promotion"
    explanation = "Open rounds are played out, and players keep what they have won."

    @classmethod
    def applies_to(cls, row: Promotion) -> bool:
        is_live = not row.cancelled_at and row.expires_at > timezone.now()
        return row.status == Promotion.Status.DONE and is_live

    def question(self) -> str:
        return f"Cancel {self.row}? This cannot be undone."

    def do(self) -> str:
        promotions.cancel(self.row, **self.who_and_why)
        return "The promotion is cancelled. Its players' free bets go within minutes."


class CancelGrant(RowAction):
    slug, title, permission = "cancel", "Cancel what is left", "free_bets.change_grant"
    explanation = "An open round is played out, and the player keeps what they have won."

    @classmethod
    def applies_to(cls, row: Grant) -> bool:
        return bool(row.left)

    def do(self) -> str:
        return f"These free bets are {cancelling.cancel(self.row, **self.who_and_why).status}."


@admin.display(description="tables")
def table_list(terms: Terms) -> str:
    return ", ".join(terms.tables)


@admin.display(description="events")
def logged_events(row: Promotion | Grant) -> str:
    events = Event.objects.filter(subject=str(row.id)).order_by("id")
    return format_html_join("", "<p>{} {}</p>", ((link_to(it), it.reason) for it in events))


@admin.register(Promotion)
class PromotionAdmin(ReadOnlyAdmin):
    list_display = (
        *("created_at", "reference", "operator", "size", "count", money("amount")),
        *(money("max_cost"), "state"),
    )
    fields = readonly_fields = (
        *("reference", "state", "size", "count", money("amount"), table_list, "expires_at"),
        *(money("max_cost"), "so_far", "asked_by", "decided_by", "refusal", logged_events),
    )
    list_filter = ("status",)
    lookups = ("status__exact",)
    search_fields = ("reference",)
    search_help_text = "Name"
    ordering = ("-created_at",)
    row_actions = (Approve, Decline, CancelPromotion)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Promotion]:
        return Promotion.objects.defer("players").select_related("currency").order_by("-created_at")

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return GrantToList.allowed(request)

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = GrantToList(request, "a list of players")
        return form.respond(back=reverse("admin:free_bets_promotion_changelist"))

    def state(self, row: Promotion) -> str:
        if row.status != Promotion.Status.DONE:
            return row.get_status_display()
        if row.cancelled_at:
            return "Cancelled"
        return "Granted" if row.position == row.size else f"Has reached {row.position:,} players"

    def so_far(self, row: Promotion) -> str:
        sums = Grant.objects.filter(promotion=row).aggregate(
            grants=Count("*"), played=Sum("played", default=0), won=Sum("won", default=0)
        )
        return format_html(
            '<a class="link" href="{}?promotion={}">Grants: {}</a>. Bets played: {}. Won: {}.',
            *(reverse("admin:free_bets_grant_changelist"), row.id),
            *(f"{sums['grants']:,}", f"{sums['played']:,}"),
            row.currency.format_with_code(sums["won"]),
        )


class StatusFilter(admin.SimpleListFilter):
    title = parameter_name = "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return Grant.Status.choices

    def queryset(self, request: HttpRequest, queryset: QuerySet[Grant]) -> QuerySet[Grant]:
        if self.value() not in Grant.Status.values:
            return queryset
        return queryset.filter(with_status(str(self.value()), timezone.now()))


@admin.register(Grant)
class GrantAdmin(IndexedAdmin):
    list_display = (
        *("created_at", "player", "count", money("amount"), "expires_at"),
        *("status", "left", money("won")),
    )
    fields = readonly_fields = (
        *list_display,
        *(table_list, "reference", "promotion", "played", "forfeited", "ended_at"),
        *("rounds", "transfers", logged_events),
    )
    list_filter = (StatusFilter,)
    list_select_related = ()
    lookups = ("player", "promotion", "status")
    search_help_text = "Username, external id, reference or id"
    ordering = ("-id",)
    row_actions = (CancelGrant,)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Grant]:
        return Grant.objects.prefetch_related("player", "currency").order_by("-id")

    def matching(self, text: str) -> Q:
        return Q(player__in=accounts.named(text)) | Q(reference=text) | Q(id__in=[as_id(text)])

    def rounds(self, grant: Grant) -> str:
        rounds = Round.objects.filter(free_bet=grant.id).order_by("-id")[:MAX_ROUNDS_LISTED]
        return format_html_join("", "<p>{}</p>", ([link_to(it)] for it in rounds)) or "-"

    def transfers(self, grant: Grant) -> str:
        rows = ((link_to(it), it.get_state_display()) for it in finding.of_round(grant.id))
        return format_html_join("", "<p>{}: {}</p>", rows) or "-"


@admin.register(EarlyCancellation)
class EarlyCancellationAdmin(IndexedAdmin):
    list_display = ("reference", "operator", "created_at")
    search_help_text = "Issue id"

    def matching(self, text: str) -> Q:
        return Q(reference=text)
