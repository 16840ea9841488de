from django.urls import path

from wallets.api import enrolment, ledger, log, operator, proof, views

urlpatterns = [
    path("players", enrolment.Registration.as_view()),
    path("signing-keys", proof.SigningKeys.as_view()),
    path("log/checkpoint", log.LogCheckpoint.as_view()),
    path("log/consistency", log.LogConsistency.as_view()),
    path("log/witnesses", log.LogWitnesses.as_view()),
    path("currencies", views.Currencies.as_view()),
    path("wallets/<slug:currency>/entries", views.Statement.as_view()),
    path("wallets/<slug:currency>/refills", views.Refills.as_view()),
    path("operator/players", enrolment.Players.as_view()),
    path("operator/players/<id:id>/deposits", operator.Deposits.as_view()),
    path("operator/players/<id:id>/withdrawals", operator.Withdrawals.as_view()),
    path("operator/payments", operator.Payments.as_view()),
    path("operator/reversals", operator.Reversals.as_view()),
    path("operator/cancellations", operator.Cancellations.as_view()),
    path("operator/ledger", ledger.Feed.as_view()),
    path("operator/checkpoints", proof.Checkpoints.as_view()),
    path("operator/event-checkpoints", proof.EventCheckpoints.as_view()),
]
