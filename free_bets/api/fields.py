from datetime import datetime, timedelta
from typing import Any

from rest_framework import serializers

from casino.api.times import DATE, FOREVER


class Expiry(serializers.DateTimeField):
    """A time. A date alone ends as that UTC day does."""

    def to_internal_value(self, value: Any) -> datetime:
        moment = min(super().to_internal_value(value), FOREVER)
        return moment + timedelta(days=1) if DATE.fullmatch(value) else moment
