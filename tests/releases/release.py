"""The folder of fixtures that a release left behind."""

import json
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).parent
VENDORS = ("sqlite", "postgresql")


@dataclass(frozen=True)
class Release:
    folder: Path

    def __str__(self):
        return f"release-{self.folder.name}"

    def read(self, name):
        return json.loads((self.folder / name).read_text("utf-8"))

    def write(self, name, document, *, depth=2):
        (self.folder / name).write_text(_as_lines(document, depth) + "\n", "utf-8")


def _as_lines(value, depth, indent=""):
    """JSON with a line for each item down to a depth, which is short and can still be searched."""
    if not (depth and value and isinstance(value, dict | list)):
        return json.dumps(value)
    inner = indent + " "
    if isinstance(value, list):
        items, (start, end) = [_as_lines(item, depth - 1, inner) for item in value], "[]"
    else:
        items = [f"{json.dumps(k)}: {_as_lines(v, depth - 1, inner)}" for k, v in value.items()]
        start, end = "{}"
    return f"{start}\n{inner}" + f",\n{inner}".join(items) + f"\n{indent}{end}"


RELEASES = [Release(folder) for folder in sorted(HERE.iterdir()) if folder.name.isdigit()]
