from django.contrib import admin
from django.db import transaction
from django.utils import timezone

from casino.admin import ReadOnlyPage
from casino.deeds import Deed
from casino.jobs import running
from casino.jobs.models import Job
from casino.players import events


class RunNow(Deed):
    slug, title, permission = "run", "Run now", "jobs.change_job"

    @transaction.atomic
    def do(self) -> str:
        events.record("job_requested", subject=self.row.name, **self.signed)
        running.run_soon(self.row.name)
        return "It will start shortly."


@admin.register(Job)
class JobAdmin(ReadOnlyPage):
    list_display = ("name", "on_time", "started_at", "succeeded_at", "error")
    deeds = (RunNow,)

    @admin.display(boolean=True)
    def on_time(self, job: Job) -> bool:
        return not job.is_late(timezone.now())
