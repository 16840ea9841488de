from django.contrib import admin

from casino.admin.pages import ReadOnlyAdmin
from casino.players.models import Operator


@admin.register(Operator)
class OperatorAdmin(ReadOnlyAdmin):
    list_display = ("slug", "name", "created_at")
