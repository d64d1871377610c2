"""Safe with no configuration at all. docs/hosting.md lists the environment variables."""

import socket
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

from csp.constants import NONE, SELF
from django.http.request import split_domain_port

from config import environment, oidc
from config.installed import APPS

# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
_package = Path(__file__).resolve().parent
BASE_DIR = _package if (_package / "templates").is_dir() else _package.parent

DATA_DIR = environment.data_dir()
SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = environment.flag("LONEFIRE_DEBUG")
PUBLIC_URL = environment.public_url()
PROXIES = environment.networks("LONEFIRE_PROXY")
LIBRARY_MIRROR = environment.library_mirror()
OPEN_SIGN_UP = environment.flag("LONEFIRE_OPEN_SIGN_UP")
OIDC = oidc.provider()

INSTALLED_APPS = [
    *APPS,
    "axes",
    "csp",
    "django_htmx",
    "template_partials",
    "config.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "config.middleware.forwarded_headers",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "config.middleware.CompressText",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "config.middleware.limit_request_size",
    "config.middleware.Sessions",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "campaigns.accounts.middleware.SignInRequired",
    "campaigns.accounts.middleware.OwnTimeZone",
    "django.contrib.messages.middleware.MessageMiddleware",
    "campaigns.core.quotas.QuotaMiddleware",
    "campaigns.core.receipts.ReceiptMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "campaigns.templatetags.forms",
                "campaigns.templatetags.layout",
                "campaigns.templatetags.play",
                "campaigns.scenes.templatetags.journal",
                "campaigns.scenes.templatetags.screen",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
TIME_ZONE = "UTC"
USE_I18N = False

# Storage

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
STORAGES = {
    "default": {"BACKEND": "config.storage.MediaStorage"},
    "staticfiles": {"BACKEND": "config.storage.StaticStorage"},
}
STATIC_URL = "/static/"
STATIC_ROOT: Path | None = DATA_DIR / "static"
STATICFILES_DIRS = [BASE_DIR / "static"]
# No route serves this folder: a picture goes out through a view that checks who is asking.
MEDIA_ROOT = DATA_DIR / "media"

# Limits

# Large, since a character takes up to 12 bytes in a form, and an edit sends the old text with the new.
DATA_UPLOAD_MAX_MEMORY_SIZE = 20 * 2**20
# In one URL-encoded value. 100,000 emoji take 400,000. Forms with a whole table's text are multipart.
MAX_FORM_ESCAPES = 500_000
# A table of 1,000 rows in the admin, at up to a dozen fields a row.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 12_000
# Just over the largest upload, a campaign, so that the import page can explain a file slightly too large.
MAX_REQUEST_SIZE = 210 * 2**20
# `serve` turns this on. See config/children.py.
CHILD_PROCESSES = False
# For each account. 0 is no limit.
QUOTA_MB = environment.number("LONEFIRE_QUOTA_MB", 2000)
WRITES_PER_HOUR = environment.number("LONEFIRE_WRITES_PER_HOUR", 50_000)

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "/"
LOGOUT_REDIRECT_URL = "login"
# Cookies ignore the port, so under Django's usual name two apps on one host would sign each other out.
SESSION_COOKIE_NAME = "lonefire_session"
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60

AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=10)
# By name and address together, so that a stranger cannot lock a player out from elsewhere.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"

# Security

# config.wsgi also accepts the numeric addresses of a private network.
_machine = socket.gethostname().lower()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", _machine, f"{_machine}.local"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(split_domain_port(urlsplit(PUBLIC_URL).netloc)[0])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60
else:
    # Browsers honour this header only over HTTPS, and log a warning otherwise.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None
SILENCED_SYSTEM_CHECKS = [
    "security.W005",  # HSTS for subdomains, and
    "security.W021",  # its preload list, are for the domain's owner to decide.
    "security.W008",  # The proxy that holds the certificate redirects to HTTPS.
]
CSRF_FAILURE_VIEW = "config.errors.csrf_failure"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "redacting": {
            "class": "config.logs.RedactingFormatter",
            "format": "%(asctime)s %(levelname)s %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "redacting"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "axes": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},  # It warns whenever a request waits for a thread.
    },
}
