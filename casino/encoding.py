from typing import Any

from django.core.serializers.json import DjangoJSONEncoder


class UnescapedJSON(DjangoJSONEncoder):
    """Stores non-ASCII letters as they are, so that a search of the stored text finds them."""

    def __init__(self, **options: Any) -> None:
        options["ensure_ascii"] = False
        super().__init__(**options)
