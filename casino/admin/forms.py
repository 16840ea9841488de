"""Form parts in the admin's look."""

from collections.abc import Mapping
from typing import Any

from django import forms
from unfold.widgets import INPUT_CLASSES, UnfoldAdminCheckboxSelectMultipleWidget


class StyledForm(forms.BaseForm):
    """Gives plain fields the admin's look."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.add_fields(self.fields)

    def add_fields(self, fields: Mapping[str, forms.Field]) -> None:
        """Add fields that depend on the database. A reason stays at the end."""
        for field in fields.values():
            if not isinstance(field.widget, forms.CheckboxInput | forms.CheckboxSelectMultiple):
                field.widget.attrs.setdefault("class", " ".join(INPUT_CLASSES))
        self.fields.update(fields)
        self.order_fields([name for name in self.fields if name != "reason"])


class ReasonField(forms.CharField):
    def __init__(self, max_length: int = 500) -> None:
        super().__init__(max_length=max_length, help_text="Kept in the event log.")


class ChoiceCheckboxesField(forms.MultipleChoiceField):
    widget = UnfoldAdminCheckboxSelectMultipleWidget


class CheckboxesField(forms.ModelMultipleChoiceField[Any]):
    widget = UnfoldAdminCheckboxSelectMultipleWidget

    def clean(self, value: Any) -> Any:
        try:
            return super().clean(value)
        except OverflowError:  # SQLite raises this for an id that does not fit in 64 bits.
            raise forms.ValidationError("Tick only what is listed.") from None
