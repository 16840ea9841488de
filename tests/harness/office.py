"""The admin as staff use it."""

import html
import re
from uuid import uuid4

from django.contrib.auth.models import Group
from django.test import Client
from django.urls import reverse

from casino.players.models import Player
from casino.staff.models import Staff
from tests.harness.callers import PASSWORD


def url(model, page, *arguments):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{page}", args=arguments)


def hire(role, name=None):
    member = Staff.objects.create_user(name or role, password=PASSWORD, is_staff=True)
    member.groups.add(Group.objects.get(name=role))
    return member


def session(member):
    client = Client()
    client.force_login(member)
    return client


def do(client, model, pk, action, **fields):
    fields = {"reason": "A test", "confirmed": "", "key": uuid4()} | fields
    return client.post(f"{url(model, 'change', pk)}{action}/", fields, follow=True)


def pay(client, player, action, amount, **fields):
    return do(client, Player, player.id, action, **{"currency": "USD", "amount": amount} | fields)


def save_button(page):
    """The value of Save on a previewed rule set."""
    return html.unescape(re.search(r'name="save"\s+value="([^"]+)"', page.text)[1])


def inputs(page):
    """What a browser sends of a page's hidden fields."""
    found = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', page.text)
    return {name: html.unescape(value) for name, value in found if name != "reason"}
