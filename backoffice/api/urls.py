from django.urls import path

from backoffice.api import erasure, money, offering, requests

urlpatterns = [
    path("players/<id:id>", erasure.OnePlayer.as_view()),
    path("players/<id:id>/adjustments", money.Adjustments.as_view()),
    path("rounds/<id:id>/voids", money.Voids.as_view()),
    path("tables/<slug:slug>", offering.TableSettings.as_view()),
    path("tiers/<slug:slug>/limits/<slug:currency>", offering.TierLimits.as_view()),
    path("closures", offering.Closures.as_view()),
    path("closures/<int:id>", offering.OneClosure.as_view()),
    path("money-requests", requests.MoneyRequests.as_view()),
    path("money-requests/<int:id>", requests.OneMoneyRequest.as_view(), name="money_request"),
    path("change-requests/<int:id>", requests.OneChangeRequest.as_view(), name="change_request"),
]
