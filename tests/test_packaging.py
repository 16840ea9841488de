import re
import subprocess
import sys
import tomllib

import pytest
import requests
from packaging.requirements import Requirement

from casino import build
from tests.harness.callers import Player
from tests.harness.processes import ROOT, Server, environment, manage


def test_requirements_pin_every_declared_dependency():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    pins = dict(re.findall(r"^(\S+)==(\S+)", (ROOT / "requirements.txt").read_text(), re.MULTILINE))
    for declared in map(
        Requirement, project["dependencies"] + project["optional-dependencies"]["dev"]
    ):
        assert pins[declared.name] in declared.specifier


def assert_it_works(url):
    player = Player.register(url=url)
    assert player.finish(player.deal(("ante", 1)).expect(201))["status"] == "settled"
    for page in ("/admin/login/", "/api/docs"):
        assets = re.findall(r'"(/static/[^"]+)"', requests.get(url + page).text)
        assert any(asset.endswith(".css") for asset in assets)
        assert {requests.get(url + asset).status_code for asset in assets} == {200}


@pytest.mark.packaging
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_casino_serves_outside_the_checkout(tmp_path, source):
    def run(*command):
        subprocess.run(command, check=True, cwd=tmp_path, env=environment())

    run(sys.executable, "-m", "venv", "venv")
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run("venv/bin/pip", "wheel", "--quiet", "--no-deps", ROOT)
        (package,) = tmp_path.glob("*.whl")
    run(
        "venv/bin/pip",
        "install",
        "--quiet",
        "--no-compile",
        "-c",
        ROOT / "requirements.txt",
        package,
    )

    env = environment(HOME=tmp_path, XDG_DATA_HOME=tmp_path / "data")
    with Server(env=env, program=[tmp_path / "venv/bin/casino"], cwd=tmp_path) as server:
        assert_it_works(server.url)
        assert "bin/casino createsuperuser" in server.output()
        if source == "wheel":
            assert requests.get(f"{server.url}/api/v1/version").json()["build"] == build.DIGEST
    program = [tmp_path / "venv/bin/casino"]
    manage("export_evidence", "lab", "--rounds=30000", env=env, program=program, cwd=tmp_path)
    assert (tmp_path / "lab/shuffle/shuffle.md").exists()
    assert (tmp_path / "data/casino/casino.sqlite3").exists()
