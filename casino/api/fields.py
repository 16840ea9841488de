"""The serializer and the fields from which request bodies and query strings are built."""

import unicodedata
from collections.abc import Mapping
from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import ErrorDetail, ValidationError
from rest_framework.request import Request

# A blank filter is normally ignored. A blank one of these is refused, because a caller who meant to
# ask for one player's rows must not get everyone's.
PLAYER_FILTERS = ("player", "external_id")


class Input(serializers.Serializer[Any]):
    """Refuses unknown fields by name, and treats null as left out, unless it has a meaning."""

    @classmethod
    def body(cls, request: Request) -> dict[str, Any]:
        return cls._validated(request.data)

    @classmethod
    def query(cls, request: Request) -> dict[str, Any]:
        for name, values in request.query_params.lists():
            if len(set(values)) > 1:
                raise ValidationError(
                    {name: "This was sent twice. Send it once."}, "duplicate_field"
                )
            if name in PLAYER_FILTERS and not values[0].strip():
                raise ValidationError({name: "Name a player, or leave this out."}, "blank")
        return cls._validated({name: value or None for name, value in request.query_params.items()})

    @classmethod
    def _validated(cls, data: Any) -> dict[str, Any]:
        return dict(cls().run_validation(data))

    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, Mapping):
            raise ValidationError("Send an object: {...}.", "invalid")
        if unknown := [name for name in data if name not in self.fields]:
            known = ", ".join(self.fields) or "none"
            error = ErrorDetail(f"Unknown field. The fields here are: {known}.", "unknown_field")
            raise ValidationError({name: [error] for name in unknown[:20]})
        return super().to_internal_value(
            {
                name: value
                for name, value in data.items()
                if value is not None or self.fields[name].required or self.fields[name].allow_null
            }
        )


def without_controls(text: str, *, but: str = "") -> str:
    """The text, or a refusal if it has any other control character."""
    if any(unicodedata.category(it) == "Cc" and it not in but for it in text):
        raise ValidationError("Control characters are not allowed.", "invalid")
    return text


class Text(serializers.CharField):
    """One line of text. CharField itself refuses NUL and lone surrogates."""

    def to_internal_value(self, data: Any) -> str:
        return without_controls(super().to_internal_value(data))


class Name(Text):
    """A slug or a code that is looked up in the database. It is taken in any letter case."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=64, **kwargs)

    def to_internal_value(self, data: Any) -> str:
        return super().to_internal_value(data).lower()


class OneOf(serializers.ChoiceField):
    """One of a fixed set of choices. It is taken in any letter case."""

    def to_internal_value(self, data: Any) -> str:
        name = data.strip().lower() if isinstance(data, str) else None
        if name is None or name not in self.choices:
            raise ValidationError(f"Send one of: {', '.join(self.choices)}.", "invalid_choice")
        return name


@extend_schema_field(OpenApiTypes.INT64)
class Int64(serializers.IntegerField):
    """An id or a count, marked int64 so that a generated client does not keep it in 32 bits."""


class Items(serializers.ListField):
    """A list that is not empty. One that is too long is refused before any item is read."""

    def __init__(self, item: Input | Name, *, most: int, **kwargs: Any) -> None:
        super().__init__(child=item, min_length=1, max_length=most, **kwargs)

    def to_internal_value(self, data: Any) -> list[Any]:
        if isinstance(data, list) and len(data) > (self.max_length or 0):
            self.fail("max_length", max_length=self.max_length)
        return super().to_internal_value(data)
