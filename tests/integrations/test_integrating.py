import os
import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest

from tests.harness.processes import MANAGE, ROOT, Process, Server, environment, free_port


def test_the_page_leads_from_nothing_to_a_reconciled_day(copy_database, tmp_path):
    if not shutil.which("curl"):
        pytest.skip("Install curl: apt install curl")
    env = environment(**copy_database(), CASINO_OUTBOUND_NETWORKS="127.0.0.0/8")
    env["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), env["PATH"]])

    with Server(env=env) as server:
        page = (ROOT / "docs/integrating.md").read_text()
        page = page.replace("9000", str(free_port())).replace("http://127.0.0.1:8000", server.url)
        for name, code in re.findall(r"Save this as `(.*?)`.*?```python\n(.*?)```", page, re.S):
            (tmp_path / name).write_text(code)
        script = f'casino() {{ {shlex.join(map(str, MANAGE))} "$@"; }}\n'
        script += "".join(re.findall(r"```sh\n(.*?)```", page, re.S))
        with Process(["sh", "-ec", script], env=env, cwd=tmp_path) as shell:
            status, output = shell.process.wait(120), shell.output()

    assert status == 0, output
    assert re.search(rf"^{server.url}/.*launch_code=", output, re.M)
    assert "round.ended 1001\npayment.made 1001\n" in output
    assert "The day reconciles. Revenue: " in output
