"""One row to save or delete, in a form that can be stored until someone approves it."""

from typing import Any, NamedTuple

from django.core import serializers
from django.core.exceptions import ValidationError
from django.db.models import Model

from casino.players import events
from casino.refusals import Conflict


class Edit(NamedTuple):
    """`row` is the row as it is to be. The next four are the event that will record the edit."""

    row: Model
    action: str
    subject: str
    before: Any = None
    after: Any = None
    delete: bool = False

    def write(self, *, by: str, reason: str) -> None:
        if self.delete:
            self.row.delete()
        else:
            self.row.save()
        self.record(by=by, reason=reason)

    def record(self, *, by: str, reason: str) -> None:
        values = {"before": self.before, "after": self.after}
        if self.after and "id" in self.after:
            values["after"] = self.after | {"id": self.row.pk}
        events.record(self.action, by=by, subject=self.subject, reason=reason, **values)

    def frozen(self) -> dict[str, Any]:
        """The edit as JSON, with the stored row that it replaces. Call it before `write`."""
        replaces, opts = _stored(self.row), self.row._meta
        verb = "delete" if self.delete else "change" if replaces else "add"
        return self._asdict() | {
            "row": serializers.serialize("json", [self.row]),
            "replaces": replaces,
            "permission": f"{opts.app_label}.{verb}_{opts.model_name}",
        }

    @classmethod
    def thawed(cls, frozen: dict[str, Any]) -> "Edit":
        """Undo `frozen`, or refuse if the edit would now overwrite or repeat someone else's."""
        row = next(serializers.deserialize("json", frozen["row"])).object
        if _stored(row) != frozen["replaces"]:
            raise Conflict("out_of_date", f"Someone has changed {frozen['subject']} meanwhile.")
        if frozen["replaces"] is None:
            try:
                row.full_clean()
            except ValidationError as fault:
                raise Conflict("out_of_date", " ".join(fault.messages)) from None
        return cls(row, *(frozen[name] for name in cls._fields[1:]))


def _stored(row: Model) -> str | None:
    model: Any = type(row)
    found = list(model.objects.filter(pk=row.pk))
    return serializers.serialize("json", found) if found else None
