from django.urls import path

from hosting import health
from hosting.metrics import Metrics

urlpatterns = [
    path("healthz", health.alive),
    path("readyz", health.ready),
    path("metrics", Metrics.as_view()),
]
