from django.contrib import admin
from django.http import HttpRequest

from casino.admin import Page, ReadOnlyInline, ReadOnlyPage
from games.models import Bet, NextSeed, Round, Table, Tier, TierLimit
from wallets.admin import money


class LimitInline(ReadOnlyInline):
    model = TierLimit
    fields = readonly_fields = ("currency", money("minimum"), money("maximum"))


@admin.register(Tier)
class TierAdmin(ReadOnlyPage):
    list_display = ("slug", "stakes_class")
    ordering = ("id",)
    inlines = (LimitInline,)


@admin.register(TierLimit)
class TierLimitAdmin(ReadOnlyPage):
    list_display = fields = readonly_fields = ("tier", *LimitInline.fields)


@admin.register(Table)
class TableAdmin(Page):
    list_display = ("slug", "tier", "rule_set", "open", "vip_only")
    readonly_fields = ("slug", "rule_set", "time_limit")
    ordering = ("id",)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


class BetInline(ReadOnlyInline):
    model = Bet
    fields = readonly_fields = (
        *("box", "spot", money("stake")),
        *("result", money("payout"), money("bonus")),
    )


@admin.register(Bet)
class BetAdmin(ReadOnlyPage):
    list_display = fields = readonly_fields = ("round", *BetInline.fields)
    list_select_related = ("round__currency",)


@admin.register(Round)
class RoundAdmin(ReadOnlyPage):
    secret_fields = ("salt",)
    list_display = ("id", "player", "table", "currency", "status", "created_at")
    list_filter = ("table", "currency")
    inlines = (BetInline,)


@admin.register(NextSeed)
class NextSeedAdmin(ReadOnlyPage):
    secret_fields = ("salt",)
    list_display = ("player", "commitment", "key_id")
