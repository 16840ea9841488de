"""The admin pages that span the apps."""

from django.contrib import admin

from backoffice.admin import (
    changes,
    credentials,
    events,
    handovers,
    ledger,
    money,
    operators,
    players,
    rounds,
    staff,
)
from backoffice.sign_in import SignInForm

__all__ = [
    "changes",
    "credentials",
    "events",
    "handovers",
    "ledger",
    "money",
    "operators",
    "players",
    "rounds",
    "staff",
]

admin.site.login_form = SignInForm
admin.site.login_template = "backoffice/sign_in.html"
admin.site.index_template = "backoffice/dashboard.html"
admin.site.app_index_template = "backoffice/app_index.html"
