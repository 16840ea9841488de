"""Finds a table by the name that a request gave."""

from casino.refusals import Invalid
from games.models import Table


def table_named(slug: str) -> Table:
    for spelling in (slug, slug.lower()):
        if table := Table.objects.filter(slug=spelling).first():
            return table
    raise no_such_table()


def no_such_table() -> Invalid:
    return Invalid("does_not_exist", "There is no such table. GET /tables lists them.", "table")
