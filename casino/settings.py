"""The defaults are safe with no environment variable set. docs/running.md lists the variables."""

import sys
from pathlib import Path

import django_stubs_ext

from casino.config import data_folder, environment, redis_url
from casino.config.admin_settings import *  # noqa: F403
from casino.config.admin_settings import ADMIN_APPS, ADMIN_MIDDLEWARE
from casino.jobs import definitions

django_stubs_ext.monkeypatch()  # Lets annotations such as ModelAdmin[Player] run.

DATA_DIR = Path(environment.text("CASINO_DATA_DIR") or data_folder.default()).expanduser().resolve()
DEBUG = environment.switch("CASINO_DEBUG", default=False)
REGISTRATION_OPEN = environment.switch("CASINO_REGISTRATION", default=True)
LOG_REQUESTS = environment.switch("CASINO_LOG_REQUESTS", default=True)
RATE_LIMITS = environment.switch("CASINO_RATE_LIMITS", default=True)
APPROVAL_ABOVE = environment.amount("CASINO_APPROVAL_ABOVE")
REDIS_URL = redis_url.read("REDIS_URL")
OUTBOUND_NETWORKS = environment.networks("CASINO_OUTBOUND_NETWORKS")

SECRET_KEY = environment.text("CASINO_SECRET_KEY") or data_folder.secret(DATA_DIR / "secret_key")
SEED_KEYS = environment.keys("CASINO_SEED_KEYS", DATA_DIR / "seed_keys")
SIGNING_KEYS = environment.keys("CASINO_SIGNING_KEY", DATA_DIR / "signing_key")
RETIRED_SIGNING_KEYS = environment.retired_keys("CASINO_RETIRED_SIGNING_KEYS")

CSRF_TRUSTED_ORIGINS = environment.origins("CASINO_PUBLIC_URL")
PUBLIC_URL = CSRF_TRUSTED_ORIGINS[0] if CSRF_TRUSTED_ORIGINS else ""
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = PUBLIC_URL.startswith("https:")
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if SECURE_SSL_REDIRECT else 0
# HSTS covers only this host. Whether to add its subdomains or preload it is the owner's decision.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# Probes reach each node directly, without the proxy's HTTPS.
SECURE_REDIRECT_EXEMPT = [r"^(healthz|readyz|metrics)/?$"]
TRUSTED_PROXIES = environment.networks("CASINO_TRUSTED_PROXIES")
_LOOPBACK = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS = [
    *_LOOPBACK,
    *map(environment.host_of, CSRF_TRUSTED_ORIGINS),
    *environment.words(environment.text("CASINO_ALLOWED_HOSTS")),
]
# A password alone is enough only for a casino that answers to no name but this machine's.
REQUIRE_TOTP = environment.switch(
    "CASINO_REQUIRE_TOTP", default=SECURE_SSL_REDIRECT or set(ALLOWED_HOSTS) > set(_LOOPBACK)
)

CORS_ALLOWED_ORIGINS = environment.origins("CASINO_CORS_ORIGINS")
CORS_ALLOW_HEADERS = ["authorization", "content-type", "idempotency-key", "x-request-id"]
CORS_EXPOSE_HEADERS = ["idempotent-replayed", "retry-after", "x-request-id"]
CORS_URLS_REGEX = r"^/api/"

JOBS = dict(definitions.ALL)
if not environment.switch("CASINO_FULL_AUDIT", default=True):
    del JOBS[definitions.FULL_AUDIT]

# What is measured before and after each edit with approvals on. See casino/changes/exposure.py.
EXPOSURES = ["games.exposure.tables", "wallets.exposure.thresholds"]

# Takes a launch code that no player has yet, and makes the player of a demo.
REDEEM_DEMO = "seamless.launch.redeem_demo"
# Models of higher apps, whose rows `clear_expired` deletes after their `expires_at`.
EXPIRING = ["seamless.Launch", "seamless.Reconciliation"]

POOLED = environment.switch("CASINO_DATABASE_POOLER", default=False)
DATABASES = {
    "default": environment.database("DATABASE_URL", DATA_DIR / "casino.sqlite3", pooled=POOLED)
    | {"CONN_MAX_AGE": None}
}
if _standby := environment.standby("DATABASE_STANDBY_URL", DATABASES["default"], pooled=POOLED):
    DATABASES["standby"] = _standby | {"CONN_MAX_AGE": None}
    DATABASE_ROUTERS = ["casino.database.standby.Router"]
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    *ADMIN_APPS,
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "casino.players",
    "casino.changes",
    "casino.jobs",
    "wallets",
    "games",
    "odds",
    "integrations",
    "seamless",
    "free_bets",
    "backoffice",
    "audit",
    "hosting",
    "client",
]
# A released migration never moves, even if its app does.
MIGRATION_MODULES = {"audit": "backoffice.audit.migrations", "operators": "operators.migrations"}

MIDDLEWARE = [
    "hosting.request_log.observe",
    "casino.api.proxies.forwarded_scheme",
    *(["corsheaders.middleware.CorsMiddleware"] if CORS_ALLOWED_ORIGINS else []),
    "django.middleware.security.SecurityMiddleware",
    "casino.api.middleware.check_address",
    "casino.api.middleware.keep_deadlines",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.common.CommonMiddleware",
    *ADMIN_MIDDLEWARE,
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

ROOT_URLCONF = "casino.urls"
WSGI_APPLICATION = "casino.wsgi.application"
TIME_ZONE = "UTC"
USE_I18N = False

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [Path(__file__).parent / "admin/templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # Serves straight from the packages, with no collectstatic.

AUTH_USER_MODEL = "players.Staff"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "casino.staff.password_validators.PasswordIsNotTheName"},
    {"NAME": "casino.staff.password_validators.PasswordIsNotTheOneHandedOver"},
]

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["casino.api.parsing.ExactJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "casino.api.schema.Schema",
    "DEFAULT_METADATA_CLASS": None,
    "EXCEPTION_HANDLER": "casino.api.errors.handle",
    "LIST_SERIALIZER_ERRORS_AS_DICT": True,
    "UNAUTHENTICATED_USER": None,
    # An error may quote a field name that holds a lone surrogate, which UTF-8 cannot carry.
    "UNICODE_JSON": False,
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Casino",
    "DESCRIPTION": (
        "Card games, with wallets and a ledger.\n\n"
        "To play from this page: register with `POST /players`, sign in with `POST /tokens`, "
        "paste the token under **Authorize**, and deal with `POST /rounds`."
    ),
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SORT_OPERATIONS": False,
    "COMPONENT_SPLIT_PATCH": False,
    "POSTPROCESSING_HOOKS": [
        "casino.api.schema.errors.add_errors",
        "casino.api.schema.headers.add_headers",
        "casino.api.schema.defaults.describe_defaults",
        "games.api.shapes.split_by_game",
    ],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"lines": {"()": "hosting.logs.Formatter", "as_json": not sys.stderr.isatty()}},
    "handlers": {"console": {"()": "hosting.logs.Handler", "formatter": "lines"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "casino.requests": {"level": "INFO" if LOG_REQUESTS else "WARNING"},
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},  # Django would log a warning for each 4xx.
        "gunicorn.error": {"handlers": [], "level": "WARNING", "propagate": True},
    },
}
