"""Takes a file in parts, shows how it reads, and asks for it to be compared."""

from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta

from django.core.management import CommandError
from django.db import connection, transaction
from django.utils import timezone

from casino.api.views import find
from casino.database import plain_sql
from casino.operators.models import Operator
from casino.refusals import Conflict, Invalid
from seamless.reconciling.models import Reconciliation
from seamless.reconciling.operator_file import LAYOUT
from spreadsheets.faults import quoted
from spreadsheets.header import Header
from spreadsheets.preview import preview

Status = Reconciliation.Status

MAX_BYTES = 512 * 2**20
# A file names players, so it must not long outlive an erasure. The count bounds the disk.
KEPT_FOR, MOST_KEPT = timedelta(days=7), 10

# The ORM would put each part in its statement's text, and psycopg remembers a hundred of those.
ADD_PART = """INSERT INTO seamless_filepart (reconciliation_id, "offset", content)
    VALUES (:upload, :offset, :content)"""


@transaction.atomic
def begin(operator: Operator, *, file_name: str, size: int) -> Reconciliation:
    if not operator.seamless:
        detail = f"The money of {operator}'s players is held here, so there is nothing to compare."
        raise Conflict("wallet_held_here", detail)
    if not 0 < size <= MAX_BYTES:
        problem = f"larger than {MAX_BYTES >> 20} MiB. Split it" if size else "empty"
        raise Invalid("max_value" if size else "min_value", f"The file is {problem}.", "size")
    earlier = Reconciliation.objects.select_for_update().filter(operator=operator).order_by("-id")
    for oldest in earlier[MOST_KEPT - 1 :]:
        oldest.delete()
    expires_at = timezone.now() + KEPT_FOR
    return Reconciliation.objects.create(
        operator=operator, file_name=file_name, size=size, expires_at=expires_at
    )


def add_part(upload: Reconciliation, offset: int, content: bytes) -> Reconciliation:
    """Parts come in order, and any may come again. The last one has the columns read."""
    with transaction.atomic():
        upload = _locked(upload)
        earlier = upload.parts.filter(offset=offset).first()
        if not earlier or bytes(earlier.content) != content:
            if offset != upload.received:
                detail = f"The next part begins at byte {upload.received}."
                raise Invalid("invalid", detail, "offset")
            if not 0 < len(content) <= upload.size - offset:
                detail = (
                    f"{upload.size - offset} bytes are left to send, and this has {len(content)}."
                )
                raise Invalid("invalid", detail)
            stored = content if connection.vendor == "sqlite" else rf"\x{content.hex()}"
            plain_sql.run(ADD_PART, upload=upload.id, offset=offset, content=stored)
            upload.received += len(content)
            upload.save(update_fields=["received"])
    if upload.received == upload.size and upload.status == Status.UPLOADING:
        _read_columns(upload)
        upload.refresh_from_db()
    return upload


def parts_of(upload: Reconciliation) -> Iterator[bytes]:
    offset = 0
    while offset < upload.size:
        content = bytes(upload.parts.get(offset=offset).content)
        offset += len(content)
        yield content


@transaction.atomic
def compare(
    upload: Reconciliation,
    *,
    columns: Mapping[str, str | None],
    decimal_mark: str | None,
    start: datetime | None,
    end: datetime | None,
) -> Reconciliation:
    """`columns` corrects how they were read; None leaves one out. An earlier run is dropped."""
    upload = _locked(upload)
    if not upload.headings:
        cause = upload.summary or [f"Only {upload.received} of its {upload.size} bytes have come."]
        raise Conflict("file_not_read", " ".join(cause))
    upload.columns = _corrected(upload, columns)
    upload.decimal_mark, upload.start, upload.end = decimal_mark, start, end
    upload.status, upload.run, upload.tries = Status.WAITING, upload.run + 1, 0
    upload.stage, upload.rows_done, upload.rows_in_all, upload.summary = None, 0, None, []
    upload.save()
    return upload


def _corrected(upload: Reconciliation, changes: Mapping[str, str | None]) -> dict[str, str]:
    headings = {it.casefold(): it for it in upload.headings if it}
    chosen = {}
    for name, heading in changes.items():
        if name not in LAYOUT.columns:
            raise Invalid("unknown_field", f"Ours are: {', '.join(LAYOUT.columns)}.", "columns")
        if heading and heading.strip().casefold() not in headings:
            raise Invalid("does_not_exist", f"The file has no column {quoted(heading)}.", "columns")
        chosen[name] = heading and headings[heading.strip().casefold()]
    kept = {name: it for name, it in upload.columns.items() if it not in chosen.values()}
    columns = {name: heading for name, heading in (kept | chosen).items() if heading}
    if len(set(columns.values())) < len(columns):
        raise Invalid("invalid", "One column of the file is chosen twice.", "columns")
    # The first comparison needs a choice for these, even if that is to leave them out.
    unsure = [] if upload.run else Header(LAYOUT, {}).unsure(upload.headings)
    needed = [*LAYOUT.required, *(it for it in unsure if it not in chosen)]
    if lacking := [it for it in dict.fromkeys(needed) if it not in columns]:
        raise Invalid("required", f"Say which column has {' and '.join(lacking)}.", "columns")
    return columns


def _read_columns(upload: Reconciliation) -> None:
    unread = Reconciliation.objects.filter(pk=upload.pk, status=Status.UPLOADING)
    try:
        top = preview(LAYOUT, parts_of(upload))
    except CommandError as fault:
        unread.update(status=Status.FAILED, summary=[str(fault)])
    else:
        unread.update(
            status=Status.READY, headings=top.headings, sample=top.rows, columns=top.columns
        )


def _locked(upload: Reconciliation) -> Reconciliation:
    return find(Reconciliation.objects.select_for_update(no_key=True), pk=upload.pk)
