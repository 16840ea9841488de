from django.urls import path

from backoffice.api import currencies, erasure, export, money, policy, rates, requests, tables

urlpatterns = [
    path("players/<id:id>", erasure.OnePlayer.as_view()),
    path("players/<id:id>/adjustments", money.Adjustments.as_view()),
    path("players/<id:id>/export", export.PlayerExport.as_view()),
    path("currencies/<str:code>", currencies.OneCurrency.as_view()),
    path("rounds/<id:id>/voids", money.Voids.as_view()),
    path("tables/<slug:slug>", tables.TableSettings.as_view()),
    path("tiers/<slug:slug>/limits/<slug:currency>", tables.TierLimits.as_view()),
    path("policy", policy.OwnPolicy.as_view()),
    path("rates", rates.Rates.as_view()),
    path("rates/<str:date>", rates.RatesOfDay.as_view()),
    path("closures", tables.Closures.as_view()),
    path("closures/<int:id>", tables.OneClosure.as_view()),
    path("money-requests", requests.MoneyRequests.as_view()),
    path("money-requests/<int:id>", requests.OneMoneyRequest.as_view(), name="money_request"),
    path("change-requests/<int:id>", requests.OneChangeRequest.as_view(), name="change_request"),
]
