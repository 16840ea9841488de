from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from backoffice import reversals
from backoffice.admin.money import Reverse
from casino.admin.pages import BY_TIME, IndexedAdmin, newest_first
from casino.admin.rendering import link_to
from casino.ids import as_id, as_number
from games.models import Round
from seamless.models import Transfer
from wallets.admin import money
from wallets.models import Cancellation, Entry, Kind


@admin.register(Entry)
class EntryAdmin(IndexedAdmin):
    list_display = (
        *("id", "created_at", "player", "kind_with_note"),
        *(money("amount"), "balance_after", "house_account"),
    )
    fields = readonly_fields = (
        *list_display,
        *("in_round", "box", "spot", "reference", "reverses", "number", "hash"),
    )
    list_filter = ("created_at",)
    lookups = ("wallet", *BY_TIME)
    search_help_text = "Payment reference, round id or entry id"
    row_actions = (Reverse,)
    change_form_outer_before_template = "backoffice/entry_notes.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entry]:
        # With a join, the database might start from the wallets and sort the whole ledger.
        entries = Entry.objects.prefetch_related("wallet__player", "wallet__currency")
        return reversals.with_notes(entries)

    def get_ordering(self, request: HttpRequest) -> Any:
        return ("-number",) if "wallet" in request.GET else newest_first(request)

    def matching(self, text: str) -> Q:
        return Q(reference=text) | Q(round__in=[as_id(text)]) | Q(id__in=[as_number(text)])

    def details(self, request: HttpRequest, row: Entry) -> dict[str, Any]:
        waiting = reversals.waiting_for(row.reference, operator=row.reference_owner)
        our_id = as_id(row.reference or "") if row.kind == Kind.TRANSFER else None
        return {
            "transfer": Transfer.objects.filter(id_provider=our_id).first() if our_id else None,
            "reversal": Entry.objects.filter(reverses=row).first(),
            "waiting": [] if row.reverses_id else waiting,
        }

    @admin.display(description="kind")
    def kind_with_note(self, entry: Any) -> str:
        kind: str = entry.get_kind_display()
        return f"{kind} ({entry.note})" if entry.note else kind

    @admin.display(description="balance")
    def balance_after(self, entry: Entry) -> str:
        balance = entry.currency.format_with_code(entry.balance)
        return f"{balance} (clearing)" if entry.wallet.clearing else balance

    def player(self, entry: Entry) -> str:
        return link_to(entry.wallet.player)

    @admin.display(description="round")
    def in_round(self, entry: Entry) -> str:
        return link_to(Round(id=entry.round)) if entry.round else "-"


@admin.register(Cancellation)
class CancellationAdmin(IndexedAdmin):
    list_display = ("reference", "operator", "created_at")
    search_help_text = "Payment reference"

    def matching(self, text: str) -> Q:
        return Q(reference=text)
