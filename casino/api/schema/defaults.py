"""Keeps a request's optional fields optional in a generated client.

openapi-typescript makes a property required if it has a `default`, which is right only in answers.
"""

import json
from collections.abc import Iterator
from typing import Any


def describe_defaults(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    """Move each default in a request body into its field's description."""
    schemas = result["components"]["schemas"]
    for operations in result["paths"].values():
        for operation in operations.values():
            for content in operation.get("requestBody", {}).get("content", {}).values():
                for schema in _within(content["schema"], schemas):
                    if "default" in schema:
                        _describe_default(schema)
    return result


def _describe_default(schema: dict[str, Any]) -> None:
    default = schema.pop("default")
    note = f"`{json.dumps(default, default=str)}` if left out."
    schema["description"] = f"{schema.get('description', '')} {note}".lstrip()
    # With no example, the page at /api/docs would offer `true` for every switch.
    schema.setdefault("example", default)


def _within(schema: dict[str, Any], schemas: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The schema, and every schema that it holds or refers to."""
    yield schema
    parts = [*schema.get("properties", {}).values()]
    parts += [it for key in ("allOf", "anyOf", "oneOf") for it in schema.get(key, ())]
    parts += [schema.get("items"), schema.get("additionalProperties")]
    if "$ref" in schema:
        parts.append(schemas[schema["$ref"].rpartition("/")[2]])
    for part in parts:
        if isinstance(part, dict):
            yield from _within(part, schemas)
