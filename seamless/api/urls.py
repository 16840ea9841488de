from django.urls import path

from seamless.api import catalogue, launcher, reconciliations, transfers

urlpatterns = [
    path("softswiss/launcher/real", launcher.RealLauncher.as_view()),
    path("softswiss/launcher/demo", launcher.DemoLauncher.as_view()),
    path("operator/games", catalogue.Games.as_view()),
    path("operator/transfers", transfers.Transfers.as_view()),
    path("operator/transfers/<id:id>", transfers.OneTransfer.as_view()),
    path("operator/reconciliations", reconciliations.Reconciliations.as_view()),
    path("operator/reconciliations/<id:id>", reconciliations.OneReconciliation.as_view()),
    path(
        "operator/reconciliations/<id:id>/parts/<int:offset>", reconciliations.FileParts.as_view()
    ),
    path("operator/reconciliations/<id:id>/comparisons", reconciliations.Comparisons.as_view()),
]
