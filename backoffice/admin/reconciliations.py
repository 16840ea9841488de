"""Reconciling by upload. The page's script sends a large file in parts."""

from datetime import datetime
from itertools import islice
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST
from rest_framework.exceptions import ValidationError
from unfold.widgets import UnfoldAdminFileFieldWidget

from backoffice.reports.differences import differences
from casino.admin import narrowing
from casino.admin.forms import StyledForm
from casino.admin.pages import ReadOnlyAdmin
from casino.admin.rendering import render_page, url_of
from casino.operators.models import Operator
from casino.refusals import Refusal
from seamless.api.reconciliations import ComparisonSerializer
from seamless.reconciling import uploads
from seamless.reconciling.models import Reconciliation
from seamless.reconciling.operator_file import LAYOUT
from spreadsheets.header import Header
from spreadsheets.notation import MARKS

SHOWN = 50
MEANINGS = {
    "id_provider": "Our id for the transaction",
    "type": "Type: bet, win or rollback",
    "amount": "Amount",
    "currency": "Currency",
    "account_id": "The player's account",
    "round_id": "Round",
    "id": "The wallet's id for the transaction",
    "original_id_provider": "Our id for what a rollback undoes",
    "time": "Time",
    "status": "Status: ok or declined",
}


class UploadForm(StyledForm, forms.Form):
    operator = forms.ModelChoiceField[Operator](None, empty_label=None)
    file = forms.FileField(
        widget=UnfoldAdminFileFieldWidget,
        help_text=f"CSV or .xlsx, of up to {uploads.MAX_BYTES >> 20} MiB.",
    )
    size = forms.IntegerField(required=False, min_value=0, widget=forms.HiddenInput)


@admin.register(Reconciliation)
class ReconciliationAdmin(ReadOnlyAdmin):
    list_display = ("file_name", "status", "created_at", "expires_at", "operator")
    ordering = ("-id",)

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("seamless.add_reconciliation")

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.part_view))
        return [path("<uuid:id>/change/parts/<int:offset>/", view), *super().get_urls()]

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        sent = (request.POST, request.FILES) if request.method == "POST" else ()
        form = UploadForm(*sent, initial={"operator": narrowing.chosen(request)})
        field: Any = form.fields["operator"]
        field.queryset = Operator.objects.filter(seamless=True)
        if form.is_valid():
            operator, file = form.cleaned_data["operator"], form.cleaned_data["file"]
            try:
                size = form.cleaned_data["size"] or file.size
                upload = uploads.begin(operator, file_name=file.name[:200], size=size)
                return redirect(url_of(uploads.add_part(upload, 0, file.read())))
            except Refusal as refusal:
                form.add_error("file", refusal.detail)
        context: dict[str, Any] = {"form": form, "possible": field.queryset.exists()}
        return render_page(request, "backoffice/upload.html", "Reconcile a file", **context)

    def part_view(self, request: HttpRequest, id: Any, offset: int) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        try:
            upload = uploads.add_part(self._find(request, id), offset, request.body)
        except Refusal as refusal:
            return HttpResponse(refusal.detail, "text/plain", refusal.status)
        return JsonResponse({"received": upload.received})

    def change_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        may_compare = self.has_add_permission(request)
        if not (may_compare if request.method == "POST" else self.has_view_permission(request)):
            raise PermissionDenied
        upload, error = self._find(request, kwargs["object_id"]), None
        chosen = upload.columns | {
            "decimal_mark": upload.decimal_mark,
            "from": _typed(upload.start),
            "to": _typed(upload.end),
        }
        if request.method == "POST":
            chosen = request.POST.dict()
            if not (error := _compare(upload, chosen)):
                return redirect(url_of(upload))
        return render_page(
            request,
            "backoffice/reconciliation.html",
            f"Reconciliation: {upload}",
            upload=upload,
            error=error,
            may_compare=may_compare,
            chosen=chosen,
            marks=MARKS,
            shown=SHOWN,
            unsure=Header(LAYOUT, {}).unsure(upload.headings),
            columns=[
                (name, meaning, name in LAYOUT.required, chosen.get(name))
                for name, meaning in MEANINGS.items()
            ],
            found=list(islice(differences({"reconciliation": upload}), SHOWN))
            if upload.summary
            else [],
        )

    def _find(self, request: HttpRequest, id: Any) -> Reconciliation:
        upload: Reconciliation | None = self.get_object(request, str(id))
        if upload is None:
            raise Http404
        return upload


def _compare(upload: Reconciliation, sent: dict[str, Any]) -> str | None:
    """Ask for the comparison, or say why not."""
    asked = {name: sent.get(name) or None for name in ("decimal_mark", "from", "to")}
    asked["columns"] = {name: sent.get(name) for name in LAYOUT.columns}
    try:
        uploads.compare(upload, **ComparisonSerializer().run_validation(asked))
    except ValidationError as fault:
        problems: Any = fault.detail
        return " ".join(str(it) for each in problems.values() for it in each)
    except Refusal as refusal:
        return refusal.detail
    return None


def _typed(moment: datetime | None) -> str:
    return moment.strftime("%Y-%m-%dT%H:%M").removesuffix("T00:00") if moment else ""
