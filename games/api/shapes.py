"""Turns each game's `State` and `Rules` types into schemas for the OpenAPI document."""

from collections.abc import Mapping, Sequence
from inspect import cleandoc
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from drf_spectacular.extensions import OpenApiSerializerFieldExtension
from rest_framework import serializers

from games.engine import GAMES

SCALARS = {bool: "boolean", int: "integer", str: "string"}


class PerGame(serializers.JSONField):
    """A JSON field whose schema is any one game's `Rules` or `State` type, as `shape` says."""

    def __init__(self, shape: Literal["Rules", "State"], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.shape = shape


class PerGameSchema(OpenApiSerializerFieldExtension):
    target_class = PerGame

    def map_serializer_field(self, auto_schema: Any, direction: Any) -> dict[str, Any]:
        shape = self.target.shape
        return {
            "oneOf": [
                {"title": f"{game.NAME} {shape.lower()}"} | schema_of(getattr(game, shape))
                for game in GAMES.values()
            ]
        }


def schema_of(hint: Any) -> dict[str, Any]:
    """Return the OpenAPI schema of a type hint. An unknown type is described as any JSON value."""
    origin, inner = get_origin(hint), get_args(hint)
    if is_typeddict(hint):
        fields = {name: schema_of(each) for name, each in get_type_hints(hint).items()}
        schema: dict[str, Any] = {
            "type": "object",
            "description": cleandoc(hint.__doc__ or ""),
            "properties": fields,
            "required": sorted(hint.__required_keys__),
        }
        return {key: value for key, value in schema.items() if value}
    if origin in (Union, UnionType):
        kinds = [schema_of(each) for each in inner if each is not NoneType]
        schema = kinds[0] if len(kinds) == 1 else {"oneOf": kinds}
        return schema | {"nullable": True} if NoneType in inner else schema
    if origin in (list, Sequence):
        return {"type": "array", "items": schema_of(inner[0])}
    if origin in (dict, Mapping):
        return {"type": "object", "additionalProperties": schema_of(inner[1])}
    if origin is Literal:
        return {"enum": list(inner)}
    return {"type": SCALARS[hint]} if hint in SCALARS else {}
