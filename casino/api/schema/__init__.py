"""What a view uses to describe itself in the OpenAPI document.

The modules beside this one are postprocessing hooks, which add what holds for every route.
"""

import re
from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, OpenApiResponse

# For the `parameters` of a view that answers through `casino.api.views.created`.
REPLAYED = OpenApiParameter(
    "Idempotent-Replayed",
    str,
    OpenApiParameter.HEADER,
    enum=["true"],
    description="Sent if this request had been carried out already.",
    response=[201],
)
# For a view whose request may have to wait for approval.
WAITING = OpenApiParameter(
    "Location",
    str,
    OpenApiParameter.HEADER,
    required=True,
    description="Where to ask for the outcome.",
    response=[202],
)


def refusals(*codes: str) -> OpenApiResponse:
    """Declare a view's error codes for one status. `errors.add_errors` builds their schema."""
    return OpenApiResponse({"x-codes": codes})


def example(name: str, **body: Any) -> OpenApiExample:
    """A request body for /api/docs to prefill. With none, it sends every field, as "string"."""
    return OpenApiExample(name, body, request_only=True)


class Schema(AutoSchema):
    """Names an operation after its view, and takes its summary from the docstring's first line."""

    def get_operation_id(self) -> str:
        words = re.sub(r"(?<=.)([A-Z])", r"_\1", type(self.view).__name__).lower()
        return f"{self.method.lower()}_{words}"

    def get_request_serializer(self) -> Any:
        return None  # `extend_schema` overrides this in a view that takes a body.

    def get_operation(self, *args: Any, **kwargs: Any) -> Any:
        """Describe the body of a DELETE too, or a generated client could not send its reason."""
        operation = super().get_operation(*args, **kwargs)
        if operation and self.method == "DELETE" and (body := self.get_request_serializer()):
            content = {
                "application/json": {"schema": self.resolve_serializer(body(), "request").ref}
            }
            operation["requestBody"] = {"content": content, "required": True}
        return operation

    def get_summary(self) -> str:
        return super().get_description().partition("\n")[0].removesuffix(".")

    def get_description(self) -> str:  # type: ignore[override]
        return super().get_description().partition("\n")[2].strip()
