from django.urls import path
from django.views.decorators.gzip import gzip_page

from games.api import receipts, round_links, rounds, tables, version

urlpatterns = [
    # A first load waits for this list, which is long, repetitive and holds no secret.
    path("tables", gzip_page(tables.Tables.as_view())),
    path("tables/<slug:slug>", tables.OneTable.as_view()),
    path("version", version.Version.as_view()),
    path("fairness", rounds.Fairness.as_view()),
    path("rounds/<id:id>", rounds.OneRound.as_view()),
    path("rounds/<id:id>/rules", rounds.RoundRules.as_view()),
    path("rounds/<id:id>/receipt", receipts.Receipt.as_view()),
    path("rounds/<id:id>/proof", receipts.RoundProof.as_view()),
    path("rounds/<id:id>/links", round_links.Links.as_view()),
    path("linked-round", round_links.LinkedRound.as_view()),
    path("operator/rounds", rounds.AllRounds.as_view()),
    path("operator/rounds/<id:id>", rounds.AnyRound.as_view()),
    path("operator/rounds/<id:id>/receipt", receipts.AnyReceipt.as_view()),
    path("operator/rounds/<id:id>/proof", receipts.AnyRoundProof.as_view()),
    path("operator/rounds/<id:id>/links", round_links.AnyRoundLinks.as_view()),
]
