"""The settings that only the admin needs."""

ADMIN_APPS = ["unfold", "django.contrib.admin"]

ADMIN_MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
]

LOGIN_REDIRECT_URL = "admin:index"

UNFOLD = {"SITE_TITLE": "Casino", "SITE_HEADER": "Casino", "SITE_SYMBOL": "playing_cards"}
