from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError
from django.db import transaction

from casino import database
from casino.changes import review
from casino.event_log import events
from casino.operators import colours, logos
from casino.operators.models import HOUSE, Logo, Operator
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

    def handle(
        self,
        *,
        slug: str,
        name: str,
        frame_origin: list[str],
        wallet_url: str | None,
        colour: str,
        logo: str | None,
        owns_limits: bool,
        **options: Any,
    ) -> None:
        database.require_migrated()
        slug, name = slug.strip(), name.strip()
        if not (slug + name).isprintable():
            raise CommandError("The slug and the name must be printable text.")
        operator = Operator(slug=slug, name=name or slug, frame_origins=frame_origin)
        operator.colour, operator.owns_limits = _colour(colour), owns_limits
        image = None if logo is None else _logo(logo)
        if wallet_url is not None:
            try:
                operator.seamless, wallet_url = True, connecting.clean_url(wallet_url)
            except Refusal as refusal:
                raise CommandError(f"--wallet-url will not do: {refusal.detail}") from None
        with transaction.atomic():
            database.advisory_lock(review.EDITS)  # So that two look-alikes cannot both pass.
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
                operator=HOUSE,
            )
            secret = wallet_url and connecting.connect(operator, wallet_url, by=events.SYSTEM)
        # Standard output is kept for secrets, which scripts capture.
        if secret:
            self.stdout.write(secret)
        self.stderr.write(
            f"Added {operator}. Give it a key with: create_operator_key NAME --operator {operator}",
            self.style.SUCCESS,
        )


def _colour(typed: str) -> str:
    try:
        return colours.clean(typed)
    except ValidationError as error:
        raise CommandError(f"--colour will not do: {error.message}") from None


def _logo(path: str) -> Logo:
    try:
        with Path(path).open("rb") as file:
            return logos.read(file)
    except OSError as error:
        raise CommandError(f"--logo will not do: Cannot read {path!r}: {error.strerror}.") from None
    except ValidationError as error:
        raise CommandError(f"--logo will not do: {error.message}") from None
