"""Admin pages for tables, tiers, closures, bets and seeds. A round's page is in `backoffice`."""

from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from unfold.widgets import UnfoldBooleanWidget

from casino.admin.edits import EditableAdmin, EditForm, ReviewedAdmin, say_it_waits
from casino.admin.forms import ReasonField
from casino.admin.pages import ByPlayerAdmin, IndexedAdmin, ReadOnlyInline
from casino.admin.row_actions import RowAction
from casino.ids import as_id
from games import offering
from games.models import Bet, Closure, NextSeed, Table, Tier, TierLimit, Void
from games.models.tables import game_names
from wallets.admin import money
from wallets.forms import AmountField, read_amount

MINUTE = timedelta(minutes=1)
STAKES = ("minimum", "maximum", "side_maximum")


class SlugForm(EditForm):
    def clean_slug(self) -> str:
        return str(self.cleaned_data["slug"]).lower()  # The API looks names up in lower case.


class LimitInline(ReadOnlyInline):
    model = TierLimit
    fields = readonly_fields = (
        "currency",
        money("minimum"),
        money("maximum"),
        money("side_maximum"),
    )
    show_change_link = True


@admin.register(Tier)
class TierAdmin(EditableAdmin):
    form = SlugForm
    list_display = ("slug", "stakes_class")
    ordering = ("id",)

    def get_inlines(self, request: HttpRequest, obj: Any = None) -> tuple[Any, ...]:
        return (LimitInline,) if obj else ()


class TierLimitForm(EditForm):
    minimum = AmountField(help_text="For each opening bet.")
    maximum = AmountField()
    side_maximum = AmountField(
        label="Maximum for side bets", required=False, help_text="Empty if it is the same."
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            for name in STAKES:
                amount = getattr(self.instance, name)
                self.initial[name] = amount and self.instance.currency.format(amount)

    def clean(self) -> None:
        super().clean()
        limit, cleaned = self.instance, self.cleaned_data
        currency = limit.currency if limit.pk else cleaned.get("currency")
        tier = limit.tier if limit.pk else cleaned.get("tier")
        stakes = {name: read_amount(self, name, currency) for name in STAKES}
        if currency and tier and stakes["minimum"] and stakes["maximum"]:
            TierLimit(tier=tier, currency=currency, **stakes).validate_stakes()


def warn_if_unplayable(request: HttpRequest, tables: QuerySet[Table]) -> None:
    for table in tables.filter(open=True, tier__limits=None):
        text = f"{table} is open, but nobody can play there: the tier {table.tier} has no limits."
        messages.warning(request, f"{text} Add one under Tier limits.")


class RemoveLimit(RowAction):
    slug, title, permission = "take-off", "Take off the tier", "games.change_tierlimit"
    explanation = "Its tables stop dealing in this currency. Open rounds can still be finished."

    def do(self) -> HttpResponse:
        offering.remove_limit(self.row, **self.who_and_why)
        messages.success(self.request, f"{self.row.tier} no longer takes {self.row.currency}.")
        warn_if_unplayable(self.request, self.row.tier.tables.all())
        return redirect("admin:games_tierlimit_changelist")


@admin.register(TierLimit)
class TierLimitAdmin(ReviewedAdmin):
    form = TierLimitForm
    row_actions = (RemoveLimit,)
    list_display = ("tier", *LimitInline.fields)
    list_filter = ("currency",)
    lookups = ("currency__code__exact",)

    def get_fields(self, request: HttpRequest, obj: Any = None) -> tuple[Any, ...]:
        if obj and not self.has_change_permission(request):
            return self.list_display
        return ("tier", "currency", *STAKES, "reason")

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[Any, ...]:
        return self.list_display if obj else ()

    def logged_values(self, row: TierLimit) -> dict[str, Any]:
        return offering.stakes_of(row)

    def subject(self, row: TierLimit) -> str:
        return str(row.tier)


class TableForm(SlugForm):
    min_deal_interval = forms.IntegerField(
        min_value=0,
        max_value=Table.MAX_DEAL_INTERVAL,
        initial=0,
        help_text="The least time between a player's deals, in seconds.",
    )
    time_limit = forms.IntegerField(
        min_value=1,
        max_value=Table.MAX_TIME_LIMIT,
        help_text="How long a round may stay open, in minutes.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["time_limit"] = self.instance.time_limit // MINUTE

    def clean_time_limit(self) -> timedelta:
        return int(self.cleaned_data["time_limit"]) * MINUTE

    def clean(self) -> None:
        super().clean()
        table, cleaned = self.instance, self.cleaned_data
        rule_set = table.rule_set if table.pk else cleaned.get("rule_set")
        if rule_set and "tier" in self.changed_data and "tier" in cleaned:
            rule_set.validate_tier(cleaned["tier"])


class NewTableForm(TableForm):
    confirmed = forms.BooleanField(
        label="Unusual odds",
        required=False,
        widget=UnfoldBooleanWidget,
        help_text="Tick this to offer rules that come with a warning.",
    )

    def clean(self) -> None:
        super().clean()
        rule_set = self.cleaned_data.get("rule_set")
        if rule_set and not self.cleaned_data["confirmed"]:
            for warning in rule_set.warnings():
                self.add_error("confirmed", warning)


@admin.register(Table)
class TableAdmin(ReviewedAdmin):
    list_display = ("slug", "tier", "rule_set", "open", "vip_only", "min_deal_interval")
    ordering = ("id",)

    def get_form(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        return super().get_form(request, obj, form=TableForm if obj else NewTableForm, **kwargs)

    def get_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        slug, *rest = self.list_display
        return (slug, "name", *rest, "time_limit", *([] if obj else ["confirmed"]), "reason")

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return ("slug", "rule_set") if obj else ()

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        warn_if_unplayable(request, Table.objects.filter(pk=obj.pk))


class Reopen(RowAction):
    slug, title, permission = "reopen", "Reopen", "games.delete_closure"

    def do(self) -> HttpResponse:
        if waiting := offering.reopen(self.row, **self.who_and_why):
            say_it_waits(self.request, waiting)
        else:
            messages.success(self.request, "The closure is lifted.")
        return redirect("admin:games_closure_changelist")


class ClosureForm(EditForm):
    game = forms.ChoiceField(
        label="Close",
        choices=lambda: {"": "The whole casino"} | game_names(),
        required=False,
        help_text="New deals stop at once. Open rounds can still be finished.",
    )
    reason = ReasonField(max_length=200)

    def clean_game(self) -> str:
        if Closure.objects.filter(game=self.cleaned_data["game"]).exists():
            raise forms.ValidationError("This is closed already.")
        return str(self.cleaned_data["game"])


@admin.register(Closure)
class ClosureAdmin(EditableAdmin):
    form = ClosureForm
    list_display = ("__str__", "reason", "created_at")
    row_actions = (Reopen,)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def subject(self, row: Closure) -> str:
        return row.subject


class ByRoundAdmin(IndexedAdmin):
    search_help_text = "Round id"

    def matching(self, text: str) -> Q:
        return Q(round__in=[as_id(text)])


@admin.register(Bet)
class BetAdmin(ByRoundAdmin):
    list_display = fields = readonly_fields = (
        *("round", "box", "spot", money("stake")),
        *("result", money("payout"), money("bonus")),
    )
    list_select_related = ()

    def get_queryset(self, request: HttpRequest) -> QuerySet[Bet]:
        return Bet.objects.prefetch_related("round__currency")


@admin.register(Void)
class VoidAdmin(ByRoundAdmin):
    list_display = ("round", "created_at", "actor", "reason")
    list_select_related = ()
    ordering = ("-created_at",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Void]:
        return Void.objects.prefetch_related("round")  # With a join, SQLite reads every round.


@admin.register(NextSeed)
class NextSeedAdmin(ByPlayerAdmin):
    secret_fields = ("salt",)
    list_display = ("player", "commitment", "key_id")
