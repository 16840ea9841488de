"""The folder that holds the embedded database and the generated secrets."""

import os
import secrets
import tempfile
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured

SOURCE_ROOT = Path(__file__).resolve().parents[2]
read_only = False  # Set for the commands that check a casino from outside, and must not make one.


def default() -> Path:
    in_checkout = (SOURCE_ROOT / "manage.py").exists() and (SOURCE_ROOT / "pyproject.toml").exists()
    return SOURCE_ROOT / "var" if in_checkout else platformdirs.user_data_path("casino")


def private_file(path: Path, initial: str = "") -> Path:
    """Create the file, readable only by its owner, unless it exists already."""
    try:
        if not (read_only or path.exists()):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            _create_once(path, initial)
    except OSError as fault:
        raise ImproperlyConfigured(
            f"Cannot create {path}: {fault.strerror}. Set CASINO_DATA_DIR to a writable folder."
        ) from fault
    return path


def secret(path: Path) -> str:
    """The secret kept in this file, generated the first time it is asked for."""
    try:
        if read_only and not path.exists():
            return secrets.token_hex(32)  # It is never stored, so it has signed nothing.
        return private_file(path, secrets.token_hex(32) + "\n").read_text("utf-8-sig").strip()
    except (OSError, UnicodeError) as fault:
        raise ImproperlyConfigured(f"Cannot read {path}: {fault}") from fault


def _create_once(path: Path, text: str) -> None:
    # Write a temporary file and hard-link it into place. The link is atomic and fails if the file
    # exists, so processes that start together all read the same complete secret.
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(text)
        draft.flush()
        os.fsync(draft.fileno())
        try:
            os.link(draft.name, path)
        except FileExistsError:
            return
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)  # If a power cut lost the seed key, open rounds could not be finished.
    finally:
        os.close(folder)
