from django.contrib import admin

from casino.admin.pages import ReadOnlyAdmin
from casino.admin.row_actions import RowAction
from casino.event_log import events
from casino.jobs import schedule
from casino.jobs.models import Job
from casino.operators.models import HOUSE


class RunNow(RowAction):
    slug, title, permission = "run", "Run now", "jobs.change_job"
    safe_to_repeat = True

    def do(self) -> str:
        # Start the job first, so that no event is logged if that is refused.
        schedule.run_soon(self.row.name)
        events.record("job_requested", subject=self.row.name, operator=HOUSE, **self.who_and_why)
        return "It will start shortly."


@admin.register(Job)
class JobAdmin(ReadOnlyAdmin):
    list_display = ("job", "on_time", "started_at", "succeeded_at", "error")
    fields = readonly_fields = (*list_display, "name_in_logs")
    row_actions = (RunNow,)

    def job(self, job: Job) -> str:
        return str(job)

    def name_in_logs(self, job: Job) -> str:
        return job.name

    @admin.display(boolean=True)
    def on_time(self, job: Job) -> bool:
        return not job.is_late(Job.now())
