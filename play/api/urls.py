from django.urls import path

from play.api import balances, exclusions, limits, moves, sessions, totals

urlpatterns = [
    path("rounds", moves.Rounds.as_view()),
    path("rounds/cancellations", moves.DealCancellations.as_view()),
    path("rounds/<id:id>/actions", moves.Actions.as_view()),
    path("wallets", balances.Wallets.as_view()),
    path("wallets/<slug:currency>", balances.OneWallet.as_view()),
    path("me/exclusions", exclusions.MyExclusions.as_view()),
    path("me/limits", limits.MyLimits.as_view()),
    path("me/session", sessions.MySession.as_view()),
    path("me/session/acknowledgements", sessions.Acknowledgements.as_view()),
    path("me/session/limits", sessions.MySessionLimits.as_view()),
    path("me/totals", totals.MyTotals.as_view()),
    path("operator/players/<id:id>/wallets", balances.PlayerWallets.as_view()),
    path("operator/players/<id:id>/exclusions", exclusions.PlayerExclusions.as_view()),
    path("operator/players/<id:id>/limits", limits.PlayerLimits.as_view()),
]
