"""The sidebar. A member of staff sees only what their roles let them open."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse

# The models that staff need, each with its icon. Any other opens only by its address.
SECTIONS = {
    "Players": {
        "players.player": "person",
        "games.round": "playing_cards",
        "wallets.entry": "receipt_long",
        "backoffice.moneyrequest": "approval",
        "free_bets.promotion": "campaign",
        "free_bets.grant": "redeem",
        "players.event": "history",
    },
    "Casino": {
        "games.table": "table_restaurant",
        "games.closure": "block",
        "games.tier": "layers",
        "games.tierlimit": "straighten",
        "games.ruleset": "rule",
        "wallets.currency": "payments",
        "backoffice.rate": "currency_exchange",
        "changes.changerequest": "approval",
    },
    "Assurance": {
        "audit.finding": "report",
        "audit.auditrun": "fact_check",
        "wallets.checkpoint": "verified",
        "jobs.job": "schedule",
    },
    "Operators": {
        "players.operator": "storefront",
        "players.operatorpolicy": "gavel",
        "players.operatorkey": "key",
        "operators.webhook": "webhook",
        "seamless.operatorwallet": "account_balance",
        "seamless.transfer": "sync_alt",
        "seamless.reconciliation": "difference",
    },
    "Access": {
        "players.staff": "badge",
        "players.handover": "how_to_reg",
        "auth.group": "groups",
    },
    "More records": {
        "wallets.wallet": "account_balance_wallet",
        "wallets.limit": "speed",
        "players.playsession": "timer",
        "wallets.cancellation": "cancel",
        "free_bets.earlycancellation": "cancel",
        "games.bet": "casino",
        "games.void": "undo",
        "operators.retry": "replay",
        "players.eventcheckpoint": "verified_user",
        "odds.tally": "balance",
    },
}


def sidebar(request: HttpRequest) -> list[dict[str, Any]]:
    def link(title: str, url: str, icon: str) -> dict[str, Any]:
        here = request.path == url or (url != home and request.path.startswith(url))
        return {"title": title, "link": url, "icon": icon, "active": here}

    home = reverse("admin:index")
    lists = {
        model["model"]._meta.label_lower: (str(model["name"]), model["admin_url"])
        for app in admin.site.get_app_list(request)
        for model in app["models"]
        if model["admin_url"]
    }
    groups = {"": [link("Dashboard", home, "dashboard")]}
    for title, icons in SECTIONS.items():
        groups[title] = [link(*lists[it], icon) for it, icon in icons.items() if it in lists]
    groups["Access"].append(link("My authenticator", reverse("authenticator"), "phonelink_lock"))
    if request.user.has_perm("backoffice.view_reports"):
        groups[""].append(link("Reports", reverse("reports"), "monitoring"))
    return [
        {"title": title, "items": items, "collapsible": title == "More records"}
        for title, items in groups.items()
        if items
    ]
