"""The hash of each migration, by its app's label."""

import hashlib
from pathlib import Path

from django.conf import settings

from tests.harness.processes import ROOT
from tests.releases.promises import promise


def describe(apps):
    return {
        f"{app.label}.{file.stem}": promise([f"sha256 {_hash(file)}"])
        for app in apps
        for file in sorted(_folder(app).glob("[0-9]*.py"))
    }


def _folder(app):
    module = settings.MIGRATION_MODULES.get(app.label)
    return ROOT.joinpath(*module.split(".")) if module else Path(app.path, "migrations")


def _hash(file):
    # Read as text, since a checkout may change the line ends.
    return hashlib.sha256(file.read_text("utf-8").encode()).hexdigest()
