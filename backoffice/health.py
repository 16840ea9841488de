"""What a load balancer and a monitor ask."""

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import path

from backoffice.metrics import Metrics
from casino import database, guards
from casino.api import errors
from casino.refusals import Unavailable
from games import seeds
from games.models import Round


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
        raise Unavailable("not_migrated", database.NOT_MIGRATED)
    if missing := guards.missing():
        raise Unavailable("guard_missing", f"The database lacks its guards: {', '.join(missing)}.")
    seeds.require_keys(Round.objects.filter(ended_at=None))


urlpatterns = [path("healthz", alive), path("readyz", ready), path("metrics", Metrics.as_view())]
