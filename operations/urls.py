from django.urls import path

from operations import health
from operations.metrics import Metrics

urlpatterns = [
    path("healthz", health.alive),
    path("readyz", health.ready),
    path("metrics", Metrics.as_view()),
]
