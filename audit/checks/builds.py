from audit.report import Report
from casino.event_log.models import Event
from games.models import Build


def check(report: Report) -> None:
    stored = set(Build.objects.values_list("digest", flat=True))
    logged = set(Event.objects.filter(action="build_started").values_list("subject", flat=True))
    for digest in stored - logged:
        report.find(f"build {digest}", "Its first start is not in the event log.")
    for digest in logged - stored:
        report.find(f"build {digest}", "It is in the event log, but its row is missing.")
