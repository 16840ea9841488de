from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A text table. The first column is aligned left and the rest right, and no line wraps."""
    grid = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for column, heading in enumerate(headings):
        grid.add_column(heading, justify="right" if column else "left")
    for row in rows:
        grid.add_row(*map(Text, row))
    console = Console(width=200, color_system=None)
    with console.capture() as captured:
        console.print(grid)
    return captured.get()
