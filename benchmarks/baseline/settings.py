"""The baseline: the same engines and rows, as a competent textbook DRF service would write them."""

from casino.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.baseline.views"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["benchmarks.baseline.authentication.TokenAuthentication"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
}
