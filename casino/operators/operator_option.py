"""The option --operator, for commands that act for one."""

from argparse import ArgumentParser

from django.core.management import CommandError

from casino.operators.models import HOUSE, Operator


def add(parser: ArgumentParser) -> None:
    parser.add_argument("--operator", metavar="SLUG", default=HOUSE, help="house by default")


def find(slug: str) -> Operator:
    operators = {it.slug: it for it in Operator.objects.all()}
    if operator := operators.get(slug.strip().lower()):
        return operator
    raise CommandError(f"There is no operator {slug!r}. There are: {', '.join(operators)}.")
