"""The two routes by which a seamless operator launches a game."""

from typing import Any

from django.core.validators import RegexValidator
from rest_framework import serializers

from casino.api.fields import Name, Text
from casino.api.paging import public_url
from casino.operators.models import Operator
from casino.players.api.policy import Minutes
from integrations.api.launch import Locale
from integrations.launch import Options
from seamless import launch
from seamless.api.signed import Account, SignedView
from seamless.models import MAX_ID_LENGTH

OPTIONS = tuple(Options.__annotations__)
OPTIONAL: dict[str, Any] = {"required": False, "allow_null": True, "allow_blank": True}


class Link(Text):
    """A URL for the page to link to, so never `javascript:`. `app:` opens a native lobby."""

    def __init__(self) -> None:
        super().__init__(max_length=2000, **OPTIONAL)
        message = "Send a URL such as https://example.com/path."
        self.validators.append(RegexValidator(r"^(https?|app)://[^/?#\s]", message))


class Links(serializers.Serializer[Any]):
    return_url = Link()
    deposit_url = Link()
    history_url = Link()


class Demo(serializers.Serializer[Any]):
    game = Name()
    locale = Locale(**OPTIONAL)
    urls = Links(required=False, allow_null=True)
    # The protocol has neither of these, and its types allow more fields only at this level.
    history_url = Link()
    reminder_minutes = Minutes(required=False, allow_null=True)


class Real(Demo):
    account = Account()
    session_id = Text(max_length=MAX_ID_LENGTH, trim_whitespace=False, **OPTIONAL)


class Launcher(SignedView):
    def answer(self, operator: Operator, fields: dict[str, Any]) -> dict[str, Any]:
        urls = fields.get("urls") or {}
        options = {name: urls.get(name) or fields.get(name) or None for name in OPTIONS}
        return {"launch_url": public_url(self.request, self.open(operator, fields, options))}

    def open(self, operator: Operator, fields: dict[str, Any], options: dict[str, Any]) -> str:
        raise NotImplementedError


class RealLauncher(Launcher):
    shape = Real

    def open(self, operator: Operator, fields: dict[str, Any], options: dict[str, Any]) -> str:
        return launch.real(
            operator,
            self.request.body,
            game=fields["game"],
            account_id=fields["account"]["id"],
            currency=fields["account"]["currency"],
            session=fields.get("session_id") or None,
            **options,
        )


class DemoLauncher(Launcher):
    shape = Demo

    def open(self, operator: Operator, fields: dict[str, Any], options: dict[str, Any]) -> str:
        return launch.demo(operator, game=fields["game"], **options)
