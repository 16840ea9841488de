from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError

from casino import database
from casino.changes import review
from casino.event_log import events
from casino.operators import colours, logos
from casino.operators.models import Operator
from casino.refusals import Refusal
from seamless import connecting

ARGUMENTS = {
    "slug": "The slug",
    "name": "--name",
    "frame_origins": "--frame-origin",
    "colour": "--colour",
    "owns_limits": "--owns-limits",
}


class Command(BaseCommand):
    help = "Adds an operator: a brand with its own players. It offers every table and currency."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="its short name, which never changes, such as: acme")
        parser.add_argument("--name", default="", help="as players see it; by default the slug")
        parser.add_argument(
            "--frame-origin",
            action="append",
            default=[],
            metavar="ORIGIN",
            help="a site that may frame its players' tables; repeat it for each",
        )
        parser.add_argument(
            "--wallet-url",
            metavar="URL",
            help="its own wallet, if it holds its players' money; the shared secret is printed",
        )
        parser.add_argument("--colour", default="", help="its page's accent, such as: 0a7f3c")
        parser.add_argument("--logo", metavar="FILE", help=logos.WANTED)
        parser.add_argument(
            "--owns-limits",
            action="store_true",
            help="its own site has the players' limits, so our page hides its Limits screen",
        )

    def handle(self, *, slug: str, name: str, wallet_url: str | None, **options: Any) -> None:
        database.require_migrated()
        slug, name, image = slug.strip(), name.strip(), None
        if not (slug + name).isprintable():
            raise CommandError("The slug and the name must be printable text.")
        operator = Operator(slug=slug, name=name or slug, frame_origins=options["frame_origin"])
        operator.owns_limits = options["owns_limits"]
        with _checking("--colour"):
            operator.colour = colours.clean(options["colour"])
        if options["logo"] is not None:
            with _checking("--logo"), Path(options["logo"]).open("rb") as file:
                image = logos.read(file)
        if wallet_url is not None:
            with _checking("--wallet-url"):
                operator.seamless, wallet_url = True, connecting.clean_url(wallet_url)
        with review.edit_lock():  # So that two look-alikes cannot both pass.
            try:
                operator.full_clean(exclude=[] if name else ["name"])
            except ValidationError as error:
                faults = error.message_dict.items()
                lines = (f"{ARGUMENTS[field]} will not do: {' '.join(it)}" for field, it in faults)
                raise CommandError("\n".join(lines)) from None
            operator.save(force_insert=True)
            logos.replace(operator, image)
            after = {field: getattr(operator, field) for field in ARGUMENTS}
            after["logo"] = image and str(image)
            events.record(
                "operator_added",
                by=events.SYSTEM,
                subject=operator.slug,
                after=after,
                operator=operator.slug,
            )
            secret = wallet_url and connecting.connect(operator, wallet_url, by=events.SYSTEM)
        # Standard output is kept for secrets, which scripts capture.
        if secret:
            self.stdout.write(secret)
        self.stderr.write(
            f"Added {operator}. Give it a key with: create_operator_key NAME --operator {operator}",
            self.style.SUCCESS,
        )


@contextmanager
def _checking(option: str) -> Iterator[None]:
    """Report a bad value as a command error that names its option."""
    try:
        yield
    except OSError as error:
        detail = f"Cannot read {error.filename!r}: {error.strerror}."
        raise CommandError(f"{option} will not do: {detail}") from None
    except ValidationError as error:
        raise CommandError(f"{option} will not do: {error.message}") from None
    except Refusal as refusal:
        raise CommandError(f"{option} will not do: {refusal.detail}") from None
