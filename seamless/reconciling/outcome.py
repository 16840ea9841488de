"""Runs a comparison from start to end, and says how it came out."""

from collections import Counter
from collections.abc import Callable

from django.core.management import CommandError
from django.utils import timezone

from seamless.reconciling.comparison import Comparison, Remark, Verdict
from seamless.reconciling.operator_file import OperatorFile

DIFFERENCES = Verdict.MISSING, Verdict.EXTRA, Verdict.DIFFERENT, Verdict.DUPLICATED
OTHER_DAYS = (
    "We have transactions on other days, which the file lacks. "
    "Give the period that it should cover: --from and --to."
)


def reconcile(
    comparison: Comparison, note: Callable[[Remark], None], say: Callable[[str], None]
) -> bool:
    """Return whether the books agree, or raise CommandError if that cannot be told.

    Each finding goes to `note`, and the closing lines to `say`. The sheet keeps the file's faults.
    """
    file = comparison.file
    file.read()
    if faults := file.sheet.faults.count:
        raise CommandError(f"Faults: {faults:,}. Nothing was compared.")
    if not file.count and not file.period.is_known:
        raise CommandError("The file has no transactions. Give its period: --from and --to.")

    found: Counter[Verdict] = Counter()
    for remark in comparison.remarks():
        found[remark.verdict] += 1
        note(remark)
    agree = not any(found[it] for it in DIFFERENCES)
    for line in _closing_notes(file, found):
        say(line)
    if comparison.leaves_days_out():
        if agree:
            raise CommandError(f"No difference was found on these days. {OTHER_DAYS}")
        say(OTHER_DAYS)
    say(_verdict(file, found))
    return agree


def _closing_notes(file: OperatorFile, found: Counter[Verdict]) -> list[str]:
    period, lines = file.period, [*file.sheet.omissions()]
    if period.is_known:
        start, end = (f"{it:%Y-%m-%dT%H:%M:%SZ}" for it in (period.start, period.end))
        lines.append(f"Period: from {start} up to {end}.")
    else:
        lines.append("We know none of these, so none could be found missing. Give --from and --to.")
    if file.left_out:
        lines.append(f"Rows outside the period, and left out: {file.left_out:,}.")
    if file.declined:
        lines.append(f"Attempts that the wallet declined, and left out: {file.declined:,}.")
    if found[Verdict.MISSING] and period.end > timezone.now():
        lines.append("The period is not over. What was played since the export shows as missing.")
    if found[Verdict.EXTRA]:
        lines.append("After a restore from backup, what was played since the backup is extra.")
    return lines


def _verdict(file: OperatorFile, found: Counter[Verdict]) -> str:
    counts = ", ".join(f"{found[it]:,} {it}" for it in DIFFERENCES if found[it])
    verdict = f"Differences: {counts}." if counts else "The books agree."
    compared = f"Compared {file.count:,} of {file.operator}'s rows."
    notes = f" Notes: {found[Verdict.NOTE]:,}." if found[Verdict.NOTE] else ""
    return f"{verdict} {compared}{notes}"
