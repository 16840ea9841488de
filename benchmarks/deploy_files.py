"""Reads the files in deploy/, and runs the programs that they are for."""

import os
import re
import shutil
import socket
from contextlib import suppress
from typing import Any

from benchmarks.rig import Environment
from tests.harness.processes import ROOT, NotInstalled, Process

UNPRIVILEGED: dict[str, Any] = {"user": "nobody"} if os.geteuid() == 0 else {}


def example(name: str, changes: dict[str, Any]) -> str:
    """Return a file from deploy/ with these replacements made."""
    return replaced((ROOT / "deploy" / name).read_text(), changes, name=f"deploy/{name}")


def replaced(text: str, changes: dict[str, Any], *, name: str) -> str:
    """A replacement that matches nothing is an error: the text might then name a real server."""
    if stale := [old for old in changes if old not in text]:
        raise LookupError(f"{name} no longer has {stale}.")
    return re.sub("|".join(map(re.escape, changes)), lambda old: str(changes[old[0]]), text)


def variables_in(name: str, changes: dict[str, Any]) -> Environment:
    return dict(re.findall(r"^(\w+)=(.*)", example(name, changes), re.MULTILINE))


def program(name: str, *, package: str = "") -> str:
    if found := shutil.which(name) or shutil.which(name, path="/usr/sbin"):
        return found
    raise NotInstalled(f"Install {name}: apt install {package or name}")


class Listener(Process):
    def __init__(self, command: list[Any], port: int) -> None:
        self.port = port
        super().__init__(command, **UNPRIVILEGED)

    def ready(self) -> bool:
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True
        return False
