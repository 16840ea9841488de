"""Form parts in the admin's look."""

from typing import Any

from django import forms
from unfold.widgets import INPUT_CLASSES, UnfoldAdminCheckboxSelectMultipleWidget

from casino.encoding import Storable


class StyledForm(forms.BaseForm):
    """Gives plain fields the admin's look, and refuses text that the database cannot hold."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            if not isinstance(field.widget, forms.CheckboxInput):
                field.widget.attrs.setdefault("class", " ".join(INPUT_CLASSES))
            is_secret = isinstance(field.widget, forms.PasswordInput)
            if isinstance(field, forms.CharField) and not is_secret:
                field.validators.append(Storable(self._column_length(field)))

    def _column_length(self, field: forms.CharField) -> int | None:
        # The event log's reason has no column limit. One applies only if the row stores it too.
        row = getattr(self, "instance", None)
        only_logged = isinstance(field, ReasonField) and not hasattr(row, "reason")
        return None if only_logged else field.max_length


class ReasonField(forms.CharField):
    def __init__(self, max_length: int = 500) -> None:
        super().__init__(max_length=max_length, help_text="Kept in the event log.")


class TicksField(forms.MultipleChoiceField):
    widget = UnfoldAdminCheckboxSelectMultipleWidget


class CheckboxesField(forms.ModelMultipleChoiceField[Any]):
    widget = UnfoldAdminCheckboxSelectMultipleWidget

    def clean(self, value: Any) -> Any:
        try:
            return super().clean(value)
        except OverflowError:  # SQLite raises this for an id that does not fit in 64 bits.
            raise forms.ValidationError("Tick only what is listed.") from None
