"""The admin pages that span the apps. Importing each module registers its pages."""

from django.contrib import admin

from backoffice.admin import (  # noqa: F401
    changes,
    credentials,
    currencies,
    events,
    free_bets,
    handovers,
    ledger,
    money,
    operators,
    players,
    policies,
    rates,
    reconciliations,
    rounds,
    staff,
)
from backoffice.sign_in import SignInForm

admin.site.login_form = SignInForm
admin.site.login_template = "backoffice/sign_in.html"
admin.site.index_template = "backoffice/dashboard.html"
admin.site.app_index_template = "backoffice/app_index.html"
