"""The session, auth, OTP and message middleware, skipped for the API, whose callers send tokens."""

from typing import Any

from django.contrib.auth import middleware as auth
from django.contrib.messages import middleware as messages
from django.contrib.sessions import middleware as sessions
from django.http import HttpRequest
from django_otp import middleware as otp


class NotForTheAPI:
    get_response: Any

    def __call__(self, request: HttpRequest) -> Any:
        if request.path_info.startswith("/api/v1/"):
            return self.get_response(request)
        return super().__call__(request)  # type: ignore[misc]


class SessionMiddleware(NotForTheAPI, sessions.SessionMiddleware):
    pass


class AuthenticationMiddleware(NotForTheAPI, auth.AuthenticationMiddleware):
    pass


class OTPMiddleware(NotForTheAPI, otp.OTPMiddleware):
    pass


class MessageMiddleware(NotForTheAPI, messages.MessageMiddleware):
    pass
