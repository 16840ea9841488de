"""Writes the folder that a test lab asks for. Its README says what is in it."""

import json
import shutil
from pathlib import Path
from typing import Any

from django.core.management import CommandError, call_command
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Q
from django.template.loader import render_to_string
from django.utils import timezone

import casino
from audit.models import AuditRun, Finding
from casino import build, signing
from casino.event_log.models import Event
from games.models import Round, RuleSet, Table
from wallets.log import tree
from wallets.models import Witness


def write(folder: Path, *, rounds: int, workers: int) -> list[str]:
    """Return what the lab will find amiss. It is in the folder too."""
    _write_build(folder / "build")
    _write_rule_sets(folder / "rules")
    amiss = [*_write_shuffle(folder / "shuffle", rounds, workers), *_write_audit(folder)]
    _write_log(folder / "log")
    about = {"version": casino.__version__, "build": build.DIGEST, "now": timezone.now()}
    _save(folder / "README.md", render_to_string("audit/evidence.md", about | {"amiss": amiss}))
    _save(folder / "SHA256SUMS", build.as_sha256sum(build.hashes(folder, "**/*")))
    return amiss


def _write_build(folder: Path) -> None:
    for name in build.FILES:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(build.ROOT / name, folder / name)
    _save(folder / "SHA256SUMS", build.as_sha256sum(build.FILES))
    starts = Event.objects.filter(action="build_started").order_by("id")
    history = [
        {"build": it.subject, "first_started_at": it.created_at, "event_position": it.position}
        | dict(it.after or {})
        for it in starts
    ]
    _save_json(folder / "history.json", history)


def _write_rule_sets(folder: Path) -> None:
    """A rule set is in use while a table has it, or a round that was dealt under it is open."""
    unfinished = Round.objects.filter(ended_at=None).values("rule_set")
    in_use = RuleSet.objects.filter(
        Q(id__in=Table.objects.values("rule_set")) | Q(id__in=unfinished)
    )
    for it in in_use.prefetch_related("tables"):
        own = folder / f"{it.id}-{it.game}"
        tables = sorted(table.slug for table in it.tables.all())
        about = {"rule_set": it.id, "name": it.name, "game": it.game, "tables": tables}
        _save_json(own / "rules.json", about | {"rules": it.rules})
        _save_output(own / "odds.txt", "odds", str(it.id))


def _write_shuffle(folder: Path, rounds: int, workers: int) -> list[str]:
    folder.mkdir()
    for name in ("shuffle.md", "shuffle-vectors.json"):
        shutil.copyfile(build.ROOT / "games/engine" / name, folder / name)
    try:
        _save_output(folder / "statistics.txt", "check_shuffle", rounds=rounds, workers=workers)
    except CommandError as failure:
        return [str(failure)]
    return []


def _write_audit(folder: Path) -> list[str]:
    runs = AuditRun.objects.order_by("id").values(
        "finished_at", "position", "checkpoint", "entries", "rounds", "events", "findings"
    )
    full = runs.filter(full=True).last()
    findings = Finding.objects.order_by("id")
    _save_json(
        folder / "audit.json",
        {
            "last_full_audit": full,
            "last_audit_of_new_play": runs.filter(full=False).last(),
            # A finding's text is left out, since it may give a player's balance.
            "findings": list(findings.values("subject", "found_at", "acknowledged_at")),
        },
    )
    amiss = [] if full else ["The job audit_all has never finished, so there is no full audit."]
    if count := findings.filter(acknowledged_at=None).count():
        amiss.append(f"Findings of the audit that nobody has acknowledged: {count}.")
    return amiss


def _write_log(folder: Path) -> None:
    head = tree.served_heads()[-1]
    _save(folder / "checkpoint.txt", str(head))
    keys = {
        "house": [{"public_key": it, "vkey": str(head.key(it))} for it in signing.trusted_keys()],
        "witnesses": list(Witness.objects.values_list("vkey", flat=True)),
    }
    _save_json(folder / "keys.json", keys)


def _save(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, "utf-8")


def _save_json(file: Path, content: Any) -> None:
    _save(file, json.dumps(content, indent=2, cls=DjangoJSONEncoder) + "\n")


def _save_output(file: Path, command: str, *arguments: str, **options: int) -> None:
    with file.open("w", encoding="utf-8") as output:
        call_command(command, *arguments, stdout=output, no_color=True, **options)
