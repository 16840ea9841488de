from django.urls import path

from free_bets.api import freespins, grants

urlpatterns = [
    path("me/free-bets", grants.MyGrants.as_view()),
    path("operator/players/<id:id>/free-bets", grants.PlayerGrants.as_view()),
    path("operator/free-bets", grants.Grants.as_view()),
    path("operator/free-bets/<id:id>", grants.OneGrant.as_view()),
    path("softswiss/bet/levels", freespins.BetLevels.as_view()),
    path("softswiss/freespins/issue", freespins.Issues.as_view()),
    path("softswiss/freespins/cancel", freespins.Cancellations.as_view()),
]
