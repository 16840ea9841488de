"""Our own pages inside the admin's frame, and links to a row's page."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.utils import quote
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import format_html


def render_page(
    request: HttpRequest, template: str, title: str, *, status: int = 200, **context: Any
) -> HttpResponse:
    context = admin.site.each_context(request) | {"title": title} | context
    return render(request, template, context, status=status)


def render_secret(
    request: HttpRequest, title: str, secret: str, use: str, back: str
) -> HttpResponse:
    """Show a secret in the response itself. Django's messages would store it in a cookie."""
    return render_page(
        request, "casino_admin/secret.html", title, secret=secret, use=use, back=back
    )


def url_of(row: Model) -> str:
    name = f"admin:{row._meta.app_label}_{row._meta.model_name}_change"
    return reverse(name, args=[quote(row.pk)])


def link_to(row: Model) -> str:
    return format_html('<a class="link" href="{}">{}</a>', url_of(row), row)
