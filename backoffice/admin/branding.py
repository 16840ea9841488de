"""The part of an operator's form that takes its colour and logo."""

from base64 import b64decode, b64encode
from io import BytesIO
from typing import Any, cast

from django import forms
from django.contrib.sessions.backends.base import SessionBase
from django.http import QueryDict
from unfold.widgets import UnfoldAdminFileFieldWidget, UnfoldBooleanWidget

from casino.admin.edits import EditForm
from casino.operators import colours, logos
from casino.operators.models import Logo


class ColourField(forms.CharField):
    def __init__(self) -> None:
        help_text = "The accent of its players' page, such as #0a7f3c. Empty for the usual one."
        super().__init__(required=False, help_text=help_text)

    def to_python(self, value: Any) -> str:
        return colours.clean(super().to_python(value) or "")


class LogoInput(UnfoldAdminFileFieldWidget):
    class Media:
        js = ("backoffice/file-size.js",)


class LogoField(forms.FileField):
    """Gives a new logo, or None if no file was chosen."""

    def __init__(self) -> None:
        attrs = {
            "accept": "image/png,image/jpeg,image/webp,image/svg+xml",
            "data-max-bytes": logos.MAX_BYTES,
        }
        super().__init__(
            required=False,
            widget=LogoInput(attrs),
            help_text=f"Shown on its players' page: {logos.WANTED}.",
            error_messages={"empty": logos.EMPTY},
        )

    def to_python(self, data: Any) -> Logo | None:  # type: ignore[override]
        file = super().to_python(data)
        return None if file is None else logos.read(file)


class BrandingForm(EditForm):
    """A browser empties a file's box when a form comes back, so the session keeps the logo."""

    session: SessionBase

    colour = ColourField()
    logo = LogoField()
    kept_logo = forms.CharField(required=False, widget=forms.HiddenInput)
    remove_logo = forms.BooleanField(required=False, widget=UnfoldBooleanWidget)

    def clean(self) -> None:
        super().clean()
        cleaned = self.cleaned_data
        if cleaned.get("remove_logo"):
            if cleaned.get("logo"):
                self.add_error("logo", "Choose a file or tick Remove logo, but not both.")
        elif cleaned.get("kept_logo") and "logo" not in self.files:
            if kept := self.session.get(f"logo {cleaned['kept_logo']}"):
                cleaned["logo"] = logos.read(BytesIO(b64decode(kept)))
            else:
                self.add_error("logo", "Choose the file again.")

    def is_valid(self) -> bool:
        valid = super().is_valid()
        if logo := self.cleaned_data.get("logo"):
            self.session.pop(f"logo {logo.digest}", None)
            if not valid:
                self.session[f"logo {logo.digest}"] = b64encode(logo.content).decode()
                self["logo"].help_text = "The file that you chose is kept, and will be saved."
        self.data = data = cast(QueryDict, self.data).copy()
        data["kept_logo"] = logo.digest if logo else ""
        return valid
