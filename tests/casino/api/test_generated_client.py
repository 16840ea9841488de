"""Generates a TypeScript client from the served document, as docs/api.md says to.

Every file in `typescript/` is compiled beside the generated `schema.d.ts`, and then run with the
server's address in CASINO_URL. A check that is only to be compiled goes in an exported function.
"""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.harness.processes import ROOT

pytestmark = pytest.mark.only_on("sqlite")

PACKAGES = ROOT / "node_modules"
PROGRAMS = sorted(Path(__file__).with_name("typescript").glob("*.ts"))
TSC_OPTIONS = ("--strict", "--module", "nodenext", "--skipDefaultLibCheck")


def node(*arguments, folder, **variables):
    options = {"cwd": folder, "env": os.environ | variables, "timeout": 300}
    done = subprocess.run(["node", *arguments], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def tools():
    if not shutil.which("node"):
        pytest.skip("Install Node: apt install nodejs npm")
    needed = ("openapi-fetch", "openapi-typescript", "typescript")
    if not all((PACKAGES / name).exists() for name in needed):
        pytest.skip("Install the JavaScript packages: npm ci")
    return PACKAGES / ".bin"


@pytest.fixture(scope="module")
def compiled(tools, server, tmp_path_factory):
    """A folder with the client, the programs and the manual's examples, all compiled."""
    folder = tmp_path_factory.mktemp("client")
    (folder / "node_modules").symlink_to(PACKAGES)
    (folder / "package.json").write_text('{"type": "module"}')
    for program in PROGRAMS:
        shutil.copy(program, folder)

    bets = re.findall(r"api rounds '(.*?\})' ", (ROOT / "README.md").read_text(), re.DOTALL)
    (folder / "readme.ts").write_text(
        'import type { components } from "./schema.js";\n'
        f'export const deals: components["schemas"]["Deal"][] = [{", ".join(bets)}];'
    )
    examples = re.findall(r"```ts\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL)
    (folder / "manual.ts").write_text(
        "".join(examples).replace("http://127.0.0.1:8000", server.url)
    )

    schema = f"{server.url}/api/schema"
    node(tools / "openapi-typescript", schema, "--output", "schema.d.ts", folder=folder)
    node(tools / "tsc", *TSC_OPTIONS, *folder.glob("*.ts"), folder=folder)
    return folder


@pytest.mark.slow(on_demand=True)
@pytest.mark.parametrize("program", [it.stem for it in PROGRAMS])
def test_a_program_compiles_and_runs(compiled, server, program):
    assert node(f"{program}.js", folder=compiled, CASINO_URL=server.url) == ""


@pytest.mark.slow(on_demand=True)
def test_the_manuals_example_deals_three_cards(compiled):
    assert re.fullmatch(r"\w\w \w\w \w\w\n", node("manual.js", folder=compiled))
