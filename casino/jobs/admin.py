from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from casino.admin import ReadOnlyPage
from casino.jobs import running
from casino.jobs.models import Job
from casino.players import events


@admin.register(Job)
class JobAdmin(ReadOnlyPage):
    list_display = ("name", "on_time", "started_at", "succeeded_at", "error")
    actions = ("run_now",)

    @admin.display(boolean=True)
    def on_time(self, job: Job) -> bool:
        return not job.is_late(timezone.now())

    def has_run_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("jobs.change_job")

    @admin.action(description="Run the selected jobs now", permissions=["run"])
    def run_now(self, request: HttpRequest, jobs: QuerySet[Job]) -> None:
        for job in jobs:
            events.record("job_requested", by=events.staff(request), subject=job.name)
            running.run_soon(job.name)
        self.message_user(request, "They will start shortly.")
