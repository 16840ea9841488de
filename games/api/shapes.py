"""Turns each game's `State` and `Rules` types into schemas for the OpenAPI document."""

from collections.abc import Mapping, Sequence
from inspect import cleandoc
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from drf_spectacular.extensions import OpenApiSerializerFieldExtension
from rest_framework import serializers

from games.engine import GAMES

MARK = "x-per-game"
SCALARS = {bool: "boolean", int: "integer", str: "string"}


class PerGame(serializers.JSONField):
    """A JSON field that holds a game's `Rules` or `State`. Its serializer must have a `game`."""

    def __init__(self, shape: Literal["Rules", "State"], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.shape = shape


class PerGameSchema(OpenApiSerializerFieldExtension):
    """Marks the field for `split_by_game`."""

    target_class = PerGame

    def map_serializer_field(self, auto_schema: Any, direction: Any) -> dict[str, Any]:
        return {MARK: self.target.shape}


def split_by_game(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    """A postprocessing hook: `Round` becomes one of `RedDogRound` and the like, told by `game`."""
    schemas = result["components"]["schemas"]
    for name, schema in list(schemas.items()):
        if any(MARK in field for field in schema.get("properties", {}).values()):
            schemas |= {_name(slug, name): _for_game(slug, schema) for slug in GAMES}
            mapping = {slug: _path(slug, name) for slug in GAMES}
            schemas[name] = {
                "oneOf": [{"$ref": path} for path in mapping.values()],
                "discriminator": {"propertyName": "game", "mapping": mapping},
            }
    for slug, game in GAMES.items():
        for shape in ("Rules", "State"):
            title = {"title": f"{game.NAME} {shape.lower()}"}
            schemas[_name(slug, shape)] = title | schema_of(getattr(game, shape))
    result["components"]["schemas"] = dict(sorted(schemas.items()))
    return result


def _for_game(slug: str, schema: dict[str, Any]) -> dict[str, Any]:
    fields = schema["properties"] | {"game": {"type": "string", "enum": [slug]}}
    for name, field in schema["properties"].items():
        if MARK in field:
            # OpenAPI 3.0 ignores what stands beside a `$ref`, such as the field's description.
            rest = {key: value for key, value in field.items() if key != MARK}
            fields[name] = {"allOf": [{"$ref": _path(slug, field[MARK])}]} | rest
    return schema | {"properties": fields}


def _name(slug: str, shape: str) -> str:
    return slug.title().replace("-", "") + shape


def _path(slug: str, shape: str) -> str:
    return f"#/components/schemas/{_name(slug, shape)}"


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
