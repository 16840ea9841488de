"""Tells the casino's own code from its libraries."""

import ast

from django.apps import apps

from tests.harness.processes import ROOT

PACKAGES = {it.parent.name for it in ROOT.glob("*/__init__.py")} - {"benchmarks", "tests"}


def is_own(module_name):
    return module_name.partition(".")[0] in PACKAGES


def own_apps():
    return [app for app in apps.get_app_configs() if is_own(app.name)]


def trees():
    files = [file for package in PACKAGES for file in (ROOT / package).rglob("*.py")]
    # The catalogue names every error code, whether or not anything still gives it.
    files.remove(ROOT / "casino/api/codes.py")
    return [ast.parse(file.read_text("utf-8")) for file in files]
