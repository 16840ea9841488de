"""A program that was written against a release keeps working."""

import re

import pytest

from tests.harness.callers import Caller
from tests.harness.processes import ROOT
from tests.releases.promises import breaks, codes, routes, source
from tests.releases.release import RELEASES, VENDORS
from tests.releases.survey import survey


@pytest.fixture(scope="module")
def today():
    return survey()


def test_every_release_has_its_folder():
    manual = (ROOT / "docs/upgrading.md").read_text("utf-8")
    listed = re.findall(r"^\| (\d+) \| `([0-9a-f]{7})", manual, re.MULTILINE)
    assert listed
    assert set(listed) == {
        (it.folder.name, it.read("release.json")["commit"][:7]) for it in RELEASES
    }


@pytest.mark.parametrize("kind", ["commands", "jobs", "migrations", "settings"])
def test_nothing_that_was_released_is_gone_or_asks_for_more(release, today, kind):
    assert breaks(release.read("promises.json")[kind], today[kind]) == []


def test_no_route_or_field_is_gone_or_asks_for_more(release):
    served = Caller().get("/api/schema?format=json").expect(200)
    assert breaks(routes.describe(release.read("openapi.json")), routes.describe(served)) == []


def test_no_error_code_is_gone(release):
    refused = release.read("sqlite/scenes.json")["refusals"]
    assert codes.gone(release.read("codes.json"), refused, source.trees()) == []


@pytest.mark.parametrize("vendor", VENDORS)
def test_a_dump_belongs_to_no_machine_user_or_server_version(release, vendor):
    text = (release.folder / vendor / "database.sql").read_text("utf-8")
    assert "INSERT INTO" in text
    particular = r"OWNER TO|^GRANT |^\\|^SET (?!check_function_bodies)|['\"]/(home|root|tmp|Users)/"
    assert re.search(particular, text, re.MULTILINE) is None
