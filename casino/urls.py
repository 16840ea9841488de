from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerView

READ_ONLY = ["get", "head"]  # Without this list, `Allow` would offer OPTIONS, which is refused.

urlpatterns = [
    path("api/v1/", include("play.api.urls")),  # First, since patterns are tried in their order.
    path("api/v1/", include("casino.players.api.urls")),
    path("api/v1/", include("games.api.urls")),
    path("api/v1/", include("wallets.api.urls")),
    path("api/v1/", include("integrations.api.urls")),
    path("api/v1/", include("seamless.api.urls")),
    path("api/v1/", include("free_bets.api.urls")),
    path("api/schema", SpectacularAPIView.as_view(http_method_names=READ_ONLY), name="schema"),
    path("api/docs", SpectacularSwaggerView.as_view(http_method_names=READ_ONLY), name="docs"),
    path("", include("hosting.urls")),
    path("", include("backoffice.urls")),
    path("", include("client.urls")),
]

handler400 = "casino.api.errors.bad_request"
handler404 = "casino.api.errors.no_such_route"
handler500 = "casino.api.errors.crash"
