import json
import re
import shutil
import subprocess

import pytest

from tests.harness.processes import ROOT


def test_the_example_plays_three_games(server):
    if not shutil.which("curl"):
        pytest.skip("Install curl: apt install curl")
    script = "".join(re.findall(r"```sh\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL))
    script = script.replace("http://127.0.0.1:8000", server.url)
    shell = subprocess.run(["sh", "-ec", script], capture_output=True, text=True, timeout=60)
    assert (shell.returncode, shell.stderr) == (0, "")

    answers = [json.loads(line) for line in shell.stdout.splitlines()]
    assert not [answer for answer in answers if "errors" in answer]
    assert (answers[1]["status"], answers[2]["status"]) == ("open", "settled")
    fairness = answers[1]["fairness"]
    assert len(fairness["client_seed"]) >= 32
    assert script.count("api rounds '") == script.count("$KEY |") == script.count("SEED=$(random)")
    statement = [answer for answer in answers if "results" in answer][-1]
    stakes = {entry["spot"] for entry in statement["results"] if entry["kind"] == "stake"}
    assert stakes >= {"ante", "pairplus", "play", "bet"}
    assert statement["results"][0]["house_account"] == "table:blackjack-white-low"
    assert answers[-2].get("status") != "open"


def test_links_between_the_docs_lead_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            linked = page.parent / target if target else page
            assert linked.exists(), (page, target)
            if anchor:
                headings = re.findall(r"^#+ (.*)", linked.read_text().lower(), re.MULTILINE)
                assert anchor in [re.sub(r"[^\w -]", "", it).replace(" ", "-") for it in headings]
