from django.contrib import admin

from casino.admin import ReadOnlyPage
from casino.deeds import Deed
from casino.jobs import running
from casino.jobs.models import Job
from casino.players import events


class RunNow(Deed):
    slug, title, permission = "run", "Run now", "jobs.change_job"

    def do(self) -> str:
        running.run_soon(self.row.name)  # First, so that a refusal leaves no event.
        events.record("job_requested", subject=self.row.name, **self.signed)
        return "It will start shortly."


@admin.register(Job)
class JobAdmin(ReadOnlyPage):
    list_display = ("name", "on_time", "started_at", "succeeded_at", "error")
    deeds = (RunNow,)

    @admin.display(boolean=True)
    def on_time(self, job: Job) -> bool:
        return not job.is_late(Job.now())
