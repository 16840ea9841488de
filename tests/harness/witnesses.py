"""Witnesses on loopback: one that others wrote, and one of ours that can be made to misbehave."""

import sys
import time
from base64 import b64encode
from contextlib import suppress
from hashlib import sha256

import requests
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from tests.harness.processes import Process, environment, free_port, manage
from tests.harness.receiver import Receiver

AICS = [sys.executable, "-m", "aics_witness"]


class RealWitness(Process):
    """It follows the logs whose vkeys it is given, and keeps its state in `folder`."""

    def __init__(self, folder, name, *logs):
        folder.mkdir(exist_ok=True)
        self.name, self.folder, port = name, folder, free_port()
        self.url = f"http://127.0.0.1:{port}"
        (self.vkey,) = [it for it in self.run("init", "--name", name).split() if f"{name}+" in it]
        for vkey in logs:
            self.follow(vkey)
        # Without --listen it would listen on every interface.
        super().__init__([*AICS, "serve", "--listen", f"127.0.0.1:{port}"], cwd=folder)

    def run(self, *arguments):
        return manage(*arguments, env=environment(), program=AICS, cwd=self.folder).stdout

    def follow(self, vkey):
        """It takes effect at the next start."""
        self.run("add-log", "--origin", vkey.partition("+")[0], "--vkey", vkey)

    def ready(self):
        with suppress(requests.RequestException):
            return requests.get(f"{self.url}/healthz", timeout=5).ok


def answer(status, text=""):
    body = text.encode() if isinstance(text, str) else text
    return [b"HTTP/1.1 %d \r\nContent-Length: %d\r\n\r\n%s" % (status, len(body), body)]


def head_in(call):
    return call.body.decode().split("\n\n")[1] + "\n"


class ObligingWitness(Receiver):
    """Cosigns whatever it is sent, until a test gives it another `answer`."""

    def __init__(self, name):
        super().__init__(self.cosign)
        self.name, self.key = name, Ed25519PrivateKey.generate()
        typed = b"\x04" + self.key.public_key().public_bytes_raw()
        self.id = sha256(f"{name}\n".encode() + typed).digest()[:4]
        self.vkey = f"{name}+{self.id.hex()}+{b64encode(typed).decode()}"

    def line(self, body, at=None):
        at = int(time.time()) if at is None else at
        signature = self.key.sign(f"cosignature/v1\ntime {at}\n{body}".encode())
        return f"— {self.name} {b64encode(self.id + at.to_bytes(8) + signature).decode()}\n"

    def cosign(self, call):
        return answer(200, self.line(head_in(call)))
