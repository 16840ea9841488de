"""What a load balancer asks."""

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse

from casino import database, guards
from casino.api import errors
from casino.refusals import Unavailable


def alive(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"status": "alive"})


def ready(request: HttpRequest) -> HttpResponse:
    try:
        require_ready()
    except Unavailable as refusal:
        return errors.refuse(refusal)
    except (InterfaceError, OperationalError):
        return errors.refuse(errors.database_away())
    return JsonResponse({"status": "ready"})


def require_ready() -> None:
    if not database.is_migrated():
        raise Unavailable("not_migrated", "The database is not migrated. Run the migrate command.")
    if missing := guards.missing():
        raise Unavailable("guard_missing", f"The database lacks its guards: {', '.join(missing)}.")
