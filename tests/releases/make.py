"""Makes the fixtures of a release: python -m tests.releases.make NUMBER COMMIT"""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.harness.processes import ROOT, Postgres, environment, manage
from tests.releases.release import HERE, Release
from tests.releases.survey import survey


def main():
    parser = argparse.ArgumentParser(description="Makes the fixtures of a release.")
    parser.add_argument("number", type=int, help="the release's number, which names its folder")
    parser.add_argument("commit", help="the commit that is released")
    options = parser.parse_args()
    folder = HERE / str(options.number)
    if options.number < 1:
        parser.error("Releases are numbered from 1.")
    if folder.exists():
        parser.error(f"Release {options.number} has its fixtures, and they never change.")
    try:
        commit = git("rev-parse", "--verify", "--quiet", f"{options.commit}^{{commit}}")
    except subprocess.CalledProcessError:
        parser.error(f"There is no commit {options.commit}.")

    # Made aside and moved in whole, so that a failure leaves no half of a release.
    with TemporaryDirectory() as scratch:
        release = Release(Path(scratch) / "fixtures")
        make(release, commit.decode().strip(), Path(scratch))
        shutil.move(release.folder, folder)
    print(f"Made {folder.relative_to(ROOT)}. Run its tests, and commit it.")


def git(*arguments):
    return subprocess.check_output(["git", *arguments], cwd=ROOT)


def make(release, commit, scratch):
    code = check_out(commit, scratch / "code")
    write_keys(release.folder / "keys")
    release.write("release.json", {"commit": commit})
    release.write("promises.json", survey(code))
    play(release, code, scratch / "sqlite")
    with Postgres() as postgres:
        postgres.execute("CREATE DATABASE casino")
        play(release, code, scratch / "postgresql", DATABASE_URL=postgres.url("casino"))


def check_out(commit, code):
    """The commit's own code, with today's tests beside it to drive it."""
    code.mkdir()
    subprocess.run(["tar", "-x"], input=git("archive", commit), cwd=code, check=True)
    shutil.rmtree(code / "tests", ignore_errors=True)
    shutil.copytree(ROOT / "tests", code / "tests")
    return code


def write_keys(folder):
    """Two keys in a list, as after a rotation."""
    folder.mkdir(parents=True)
    for name, ages in {"secret_key": 1, "seed_keys": 2, "signing_key": 2}.items():
        keys = [f"throwaway-{name}-that-guards-nothing-{n}\n" for n in range(ages, 0, -1)]
        (folder / name).write_text("".join(keys))


def play(release, code, data, **variables):
    shutil.copytree(release.folder / "keys", data)
    variables |= {"CASINO_ALLOWED_HOSTS": "testserver", "CASINO_LOG_REQUESTS": "off"}
    variables["CASINO_OUTBOUND_NETWORKS"] = "127.0.0.0/8"  # The wallet and the webhook are there.
    env = environment(CASINO_DATA_DIR=data, CASINO_APPROVAL_ABOVE=100, **variables)
    program = [sys.executable, "-m", "tests.releases.recording"]
    manage(release.folder, env=env, program=program, cwd=code)


if __name__ == "__main__":
    main()
