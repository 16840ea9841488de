from django.contrib import admin

from casino.admin.pages import ReadOnlyAdmin
from casino.players.models import OperatorEvent


@admin.register(OperatorEvent)
class OperatorEventAdmin(ReadOnlyAdmin):
    list_display = ("id", "created_at", "operator", "type")
