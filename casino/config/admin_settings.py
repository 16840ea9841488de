"""The settings that only the admin needs."""

ADMIN_APPS = ["unfold", "django.contrib.admin", "django_otp", "django_otp.plugins.otp_totp"]

ADMIN_MIDDLEWARE = [
    "casino.admin.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "casino.admin.middleware.AuthenticationMiddleware",
    "casino.admin.middleware.OTPMiddleware",
    "casino.admin.middleware.MessageMiddleware",
    "backoffice.sign_in.require_code",
    "casino.admin.narrowing.narrow",
    "backoffice.error_pages.ErrorPageMiddleware",
]

AUTHENTICATION_BACKENDS = ["backoffice.roles.Backend"]
DATA_UPLOAD_MAX_MEMORY_SIZE = None  # `casino.api.sizes` limits each request before Django sees it.
CSRF_FAILURE_VIEW = "backoffice.error_pages.stale_form"
LOGIN_REDIRECT_URL = "admin:index"
SESSION_COOKIE_AGE = 12 * 60 * 60  # A session lasts for one working shift.
FORMAT_MODULE_PATH = "backoffice.formats"

OTP_ADMIN_HIDE_SENSITIVE_DATA = True
OTP_TOTP_ISSUER = "Casino"
OTP_TOTP_THROTTLE_FACTOR = 0  # A wrong code counts towards the lockout instead.

UNFOLD = {
    "SITE_TITLE": "Casino",
    "SITE_HEADER": "Casino",
    "SITE_SYMBOL": "playing_cards",
    "SHOW_HISTORY": False,  # The event log is the history.
    "STYLES": ["/static/backoffice/office.css"],
    "GLOBAL_CALLBACK": "casino.admin.narrowing.context",
    "DASHBOARD_CALLBACK": "backoffice.dashboard.context",
    "SIDEBAR": {"navigation": "backoffice.navigation.sidebar"},
}
