"""The hash of each migration, by its app's label, so that an app's folder may move."""

import hashlib
from pathlib import Path

from tests.releases.promises import promise


def describe(apps):
    return {
        f"{app.label}.{file.stem}": promise([f"sha256 {_hash(file)}"])
        for app in apps
        for file in sorted(Path(app.path).glob("migrations/[0-9]*.py"))
    }


def _hash(file):
    # Read as text, since a checkout may change the line ends.
    return hashlib.sha256(file.read_text("utf-8").encode()).hexdigest()
