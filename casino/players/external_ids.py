"""Compares operators' ids for players. Case matters, except in a GUID, which has no fixed one."""

import re

from django.db import models

MAX_LENGTH = 255  # The longest that Beexar's wallet protocol allows.
GUID = re.compile(r"^\{?[0-9A-Fa-f]{8}(-?[0-9A-Fa-f]{4}){4}[0-9A-Fa-f]{8}\}?$")


def canonical(external_id: str) -> str:
    """The form in which ids are compared. Never change it: rows and hashes hold it."""
    return external_id.lower() if GUID.match(external_id) else external_id


class KeyField(models.CharField[str | None, str | None]):
    """Holds the canonical form of the row's `external_id`, however the row is created."""

    def pre_save(self, model_instance: models.Model, add: bool) -> str | None:
        external_id = model_instance.serializable_value("external_id")
        key = canonical(external_id) if external_id else None
        setattr(model_instance, self.attname, key)
        return key
