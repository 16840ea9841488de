"""Describes the response headers that no view has to declare."""

from typing import Any

TEXT = {"type": "string"}
REQUEST_ID = {"schema": TEXT, "description": "Finds this request in the server's log."}
RETRY_AFTER = {"schema": {"type": "integer"}, "description": "The seconds to wait before a retry."}
CHALLENGE = {"schema": TEXT | {"enum": ["Bearer"]}, "required": True}
FILE_NAME = {"schema": TEXT, "description": "Names the file, if the answer is CSV."}


def add_headers(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    """Give each answer its headers. This runs after `add_errors`, which adds answers."""
    # No `$ref` is used, because openapi-typescript would take that header as required.
    for operations in result["paths"].values():
        for operation in operations.values():
            for status, answer in operation["responses"].items():
                answer["headers"] = _headers(int(status), answer) | answer.get("headers", {})
    return result


def _headers(status: int, answer: dict[str, Any]) -> dict[str, Any]:
    # An error may come from the proxy, which gives no id.
    headers: dict[str, Any] = {"X-Request-ID": REQUEST_ID | {"required": status < 400}}
    if status == 401:
        headers["WWW-Authenticate"] = CHALLENGE
    if status in (429, 503):
        headers["Retry-After"] = RETRY_AFTER | {"required": True}
    if "`not_sealed_yet`" in answer["description"]:
        headers["Retry-After"] = RETRY_AFTER
    if "text/csv" in answer.get("content", ()):
        headers["Content-Disposition"] = FILE_NAME
    return headers
