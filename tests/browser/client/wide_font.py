"""A font made here, so that a test of the layout is the same whatever fonts the machine has."""

from struct import pack

EM = 1000
# For every character, even a space or an "i". Plain text in DejaVu Sans averages about 520.
WIDTH = 700
ASCENT, DESCENT = 930, 240


def wide_font():
    """A TrueType file that draws a space as nothing and any other character as a block."""
    bounds = (60, 0, WIDTH - 60, 700)
    xs, ys = (60, 0, WIDTH - 120, 0), (0, 700, 0, -700)  # Each corner, from the one before.
    block = pack(">5h2H4B8h", 1, *bounds, 3, 0, *[1] * 4, *xs, *ys)
    ranges = (0x20, 0x20, 1, 0x21, 0x10FFFF, 2)  # First character, last character, glyph.
    tables = {
        b"OS/2": pack(">HhHH60x3h2H", 0, WIDTH, 400, 5, ASCENT, -DESCENT, 0, ASCENT, DESCENT),
        b"cmap": pack(">4HI2H9I", 0, 1, 3, 10, 12, 13, 0, 40, 0, 2, *ranges),
        b"glyf": block,
        b"head": pack(">4I2H16x4h10x", 0x10000, 0, 0, 0x5F0F3CF5, 0, EM, *bounds),
        b"hhea": pack(">I3hH22xH", 0x10000, ASCENT, -DESCENT, 0, WIDTH, 3),
        b"hmtx": pack(">6H", WIDTH, 0, WIDTH, 0, WIDTH, 60),
        b"loca": pack(">4H", 0, 0, 0, len(block) // 2),
        b"maxp": pack(">I6H16x", 0x10000, 3, 4, 1, 0, 0, 1),
        b"name": pack(">3H", 0, 0, 6),
        b"post": pack(">I28x", 0x30000),
    }
    index, body = pack(">I4H", 0x10000, len(tables), 128, 3, 32), b""
    for tag, table in tables.items():
        index += pack(">4s3I", tag, 0, 12 + 16 * len(tables) + len(body), len(table))
        body += table + bytes(-len(table) % 4)
    return index + body
