from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerView

urlpatterns = [
    path("api/v1/", include("casino.players.api.urls")),
    path("api/v1/", include("games.api.urls")),
    path("api/v1/", include("wallets.api.urls")),
    path("api/schema", SpectacularAPIView.as_view(), name="schema"),
    path("api/docs", SpectacularSwaggerView.as_view(), name="docs"),
    path("", include("backoffice.urls")),
    path("", include("backoffice.health")),
    path("", include("client.urls")),
]

handler400 = "casino.api.errors.bad_request"
handler404 = "casino.api.errors.no_such_route"
handler500 = "casino.api.errors.crash"
