"""One row to save or delete, in a form that can be stored until someone approves it."""

from collections.abc import Collection
from typing import Any, NamedTuple

from django.core import serializers
from django.core.exceptions import ValidationError
from django.db.models import Model

from casino.event_log import events
from casino.operators.models import HOUSE
from casino.refusals import Conflict


class Edit(NamedTuple):
    """The row with its new values, and the event that will record the edit."""

    row: Model
    action: str
    subject: str
    before: Any = None
    after: Any = None
    delete: bool = False

    @classmethod
    def between(
        cls, was: dict[str, Any], now: dict[str, Any], row: Model, subject: str, kind: str = ""
    ) -> "Edit | None":
        """The edit that turns the values `was` into `now`, if they differ. A new row had none.

        `kind` replaces the model's name in the event's action.
        """
        after = {name: it for name, it in now.items() if it != was.get(name)}
        if not after:
            return None
        if "id" in now and not was:
            after["id"] = row.pk  # `record` fills it in, if the row is yet to be saved.
        action = f"{kind or row._meta.verbose_name} {'changed' if was else 'added'}"
        before = {name: was[name] for name in after} if was else None
        return cls(row, action.replace(" ", "_"), subject, before, after)

    def write(self, *, by: str, reason: str) -> None:
        if self.delete:
            self.row.delete()
        else:
            self.row.save()
        self.record(by=by, reason=reason, operator=HOUSE)

    def record(self, *, by: str, reason: str, operator: str) -> None:
        values = {"before": self.before, "after": self.after, "operator": operator}
        if self.after and "id" in self.after:
            values["after"] = self.after | {"id": self.row.pk}
        events.record(self.action, by=by, subject=self.subject, reason=reason, **values)

    def serialize(self) -> dict[str, Any]:
        """The edit as JSON, with the stored row that it replaces. Call it before `write`."""
        replaces, opts = _current_json(self.row), self.row._meta
        verb = "delete" if self.delete else "change" if replaces else "add"
        return self._asdict() | {
            "row": serializers.serialize("json", [self.row]),
            "replaces": replaces,
            "permission": f"{opts.app_label}.{verb}_{opts.model_name}",
        }

    @classmethod
    def deserialize(cls, saved: dict[str, Any]) -> "Edit":
        """Read a stored edit. Refuse it if it would overwrite or repeat someone else's."""
        row, replaces = _from_json(saved["row"]), saved["replaces"]
        # Serialize the replaced row again, so that it gains any field that an upgrade has added.
        if _current_json(row) != (
            replaces and serializers.serialize("json", [_from_json(replaces)])
        ):
            raise Conflict("out_of_date", f"Someone has changed {saved['subject']} meanwhile.")
        if replaces is None:
            try:
                row.full_clean()
            except ValidationError as fault:
                raise Conflict("out_of_date", " ".join(fault.messages)) from None
        return cls(row, *(saved[name] for name in cls._fields[1:]))


def values_of(row: Model, *, without: Collection[str] = ()) -> dict[str, Any]:
    """A row's fields, as the event log keeps them."""
    names = [field.name for field in row._meta.fields if field.name not in without]
    return {name: _plain(getattr(row, name)) for name in names}


def _plain(value: Any) -> Any:
    return value if value is None or isinstance(value, int) else str(value)


def _from_json(text: str) -> Model:
    return next(serializers.deserialize("json", text)).object


def _current_json(row: Model) -> str | None:
    model: Any = type(row)
    found = list(model.objects.filter(pk=row.pk))
    return serializers.serialize("json", found) if found else None
