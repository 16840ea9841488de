"""The base of the routes that speak the wallet's protocol.

They differ from the rest of the API: a signature stands for the key, unknown fields are ignored,
and an error has the protocol's shape. They are left out of our OpenAPI schema.
"""

import io
import logging
from typing import Any

from rest_framework import exceptions, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from casino import database, encryption
from casino.api.errors import first_error
from casino.api.fields import Name, Text
from casino.api.parsing import ExactJSONParser
from casino.api.views import PublicView
from casino.operators.models import Operator
from casino.refusals import Invalid, Refusal
from seamless import protocol
from seamless.models import MAX_ID_LENGTH, OperatorWallet

logger = logging.getLogger(__name__)


class Refused(Exception):
    def __init__(self, api_code: str, message: str, status: int = 400) -> None:
        self.api_code, self.message, self.status = api_code, message, status


class Account(serializers.Serializer[Any]):
    # The wallet must get its id back exactly as it sent it.
    id = Text(max_length=MAX_ID_LENGTH, trim_whitespace=False)
    currency = Name()


class SignedView(PublicView):
    schema = None
    authentication_classes = ()

    shape: type[serializers.Serializer[Any]]
    # The protocol's `api_code`, by the field at fault or else by our own code. Any other is 400.
    api_codes = {
        "currency": "154",
        "table": "405",
        "player_blocked": "110",
        "self_excluded": "110",
        "vip_only": "107",
    }

    def post(self, request: Request) -> Response:
        sent = ExactJSONParser().parse(io.BytesIO(request.body))
        operator = _signer(request, sent.get("casino_id"))
        return Response(self.answer(operator, self.shape().run_validation(sent)))

    def answer(self, operator: Operator, fields: dict[str, Any]) -> dict[str, Any]:
        raise NotImplementedError

    def handle_exception(self, exc: Exception) -> Response:
        refused = self._as_refused(exc)
        code = "internal" if refused.status >= 500 else "invalid_argument"
        meta = {"api_code": refused.api_code, "api_message": refused.message}
        return Response({"code": code, "msg": refused.message, "meta": meta}, refused.status)

    def _as_refused(self, fault: Exception) -> Refused:
        codes = self.api_codes
        match fault:
            case Refused():
                return fault
            case Refusal() if fault.status < 500:
                api_code = codes.get(fault.attr or "") or codes.get(fault.code, "400")
                return Refused(api_code, fault.detail)
            case exceptions.ValidationError():
                field = str(next(iter(fault.detail)))
                return Refused(codes.get(field, "400"), first_error(fault.detail))
            case exceptions.APIException():
                return Refused("400", str(fault.detail))
        if database.is_away(fault) or isinstance(fault, Refusal | encryption.KeyMissing):
            logger.error("An operator's call failed: %s", fault)
            return Refused("503", "The service cannot do this now. Try again shortly.", 500)
        logger.error("An operator's call failed.", exc_info=fault)
        return Refused("500", "The server crashed.", 500)


def _signer(request: Request, casino_id: Any) -> Operator:
    try:
        slug = Name().run_validation(casino_id)
    except exceptions.ValidationError:
        raise Invalid("invalid", "casino_id: Send the operator's slug.") from None
    wallet = OperatorWallet.objects.select_related("operator").filter(operator=slug).first()
    if wallet is None:
        raise Refused("404", "casino_id: No operator with a wallet of its own has this slug.")
    signature = request.headers.get(protocol.SIGNATURE, "")
    if not protocol.is_signed(request.body, signature, wallet.secrets()):
        detail = f"{protocol.SIGNATURE} is not the HMAC-SHA256 of this body under the secret."
        raise Refused(protocol.BAD_SIGNATURE, detail, 403)
    return wallet.operator
