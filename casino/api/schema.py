"""What the OpenAPI document says of every route."""

import re
from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiResponse
from rest_framework import serializers

UNAVAILABLE = "The database is away, or the server is busy; see `Retry-After`."


class ErrorSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(help_text="Stable: branch on this.")
    detail = serializers.CharField(help_text="For people.")
    attr = serializers.CharField(allow_null=True, help_text="The field at fault: `bets.0.amount`.")


class ErrorsSerializer(serializers.Serializer[Any]):
    type = serializers.ChoiceField(["validation_error", "client_error", "server_error"])

    def get_fields(self) -> dict[str, Any]:
        # Serializer already has an `errors` attribute, so the field is added here.
        return super().get_fields() | {"errors": ErrorSerializer(many=True)}


def refusals(*codes: str) -> OpenApiResponse:
    return OpenApiResponse(ErrorsSerializer, ", ".join(f"`{code}`" for code in codes))


def add_common_errors(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    """A postprocessing hook that gives each route the errors which follow from its kind."""
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Errors"}}}
    for path, operations in result["paths"].items():
        for method, operation in operations.items():
            errors = _common_errors(path, method, needs_token=any(operation.get("security", ())))
            common = {
                status: {"description": text, "content": content} for status, text in errors.items()
            }
            operation["responses"] = dict(sorted((common | operation["responses"]).items()))
    return result


def _common_errors(path: str, method: str, *, needs_token: bool) -> dict[str, str]:
    errors = {"400": "A field is wrong; `attr` names it.", "503": UNAVAILABLE}
    errors["431"] = "The URL and headers are over 16 KiB."
    if needs_token:
        errors["401"] = "The token or key is missing, wrong, expired or revoked."
    if "/operator/" not in path:
        errors["429"] = "Too many requests; see `Retry-After`."
    if "{" in path:
        errors["404"] = "There is no such thing, or it is another player's."
    if method in ("post", "put", "patch"):
        errors["408"] = "The body did not arrive in time."
        errors |= {"413": "The body is over 64 KiB.", "415": "The body is not JSON."}
    return errors


class Schema(AutoSchema):
    """Names an operation after its view, and takes its summary from the docstring's first line."""

    def get_operation_id(self) -> str:
        words = re.sub(r"(?<=.)([A-Z])", r"_\1", type(self.view).__name__).lower()
        return f"{self.method.lower()}_{words}"

    def get_summary(self) -> str:
        return super().get_description().partition("\n")[0].removesuffix(".")

    def get_description(self) -> str:  # type: ignore[override]
        return super().get_description().partition("\n")[2].strip()
