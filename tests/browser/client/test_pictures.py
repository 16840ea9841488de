"""Plays the rounds that the manual and the catalogue show. `make pictures` keeps the results."""

import os
from base64 import b64encode

import pytest

from games.engine import GAMES
from tests.browser.client.visitor import Visitor, script
from tests.harness.processes import ROOT

pytestmark = [pytest.mark.only_on("sqlite"), pytest.mark.slow(on_demand=True)]


@pytest.fixture
def folder(tmp_path):
    return ROOT if os.environ.get("KEEP_PICTURES") else tmp_path


@pytest.fixture
def visit(open_page, server, server_operator):
    def picture(size, play, *arguments, **options):
        screen = {"width": size[0], "height": size[1]}
        with open_page(viewport=screen, device_scale_factor=1, has_touch=size[0] < 500) as page:
            visitor = Visitor(page, server, server_operator)
            play(visitor, *arguments)
            visitor.settle()
            page.mouse.move(0, 0)
            assert visitor.cards("body")
            return page.screenshot(type="jpeg", quality=85, **options)

    return picture


def bet(visitor, chip, *names):
    visitor.type(chip)
    for name in names:
        visitor.field(name).click()


def blackjack(visitor):
    visitor.launch("blackjack-white-high")
    bet(visitor, "4", "Box 1 Bet", "Box 2 Bet", "Box 3 Bet")
    bet(visitor, "2", "Box 1 Perfect Pairs", "Box 2 21+3")
    visitor.want_cards("8", "JQK", None, "456", "8", "A")
    visitor.type("np")


def baccarat(visitor):
    visitor.launch("baccarat-vip-low")
    bet(visitor, "2", "Banker")
    bet(visitor, "1", "Tie")
    visitor.want_cards("JQK", "45", "234", "2", "TJQK")
    visitor.type("n")


def poker(visitor):
    visitor.launch("three-card-poker-white-low")
    bet(visitor, "4", *(f"Box {box} {it}" for box in range(1, 6) for it in ("ANTE", "PAIRPLUS")))
    visitor.want_hands("straight", "pair", "flush")
    visitor.type("nc")


def red_dog(visitor):
    visitor.launch("red-dog-vip-low")
    bet(visitor, "2", "Bet")
    visitor.want_ranks("5K")
    visitor.type("n")


def save(path, picture):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(picture)


def test_the_manuals_pictures(visit, open_page, folder):
    for play in (blackjack, baccarat):
        save(folder / f"docs/images/{play.__name__}.jpg", visit((1280, 720), play))
    phones = [visit((375, 700), play) for play in (blackjack, baccarat, poker, red_dog)]
    with open_page(viewport={"width": 1580, "height": 732}, device_scale_factor=1) as page:
        sources = (f"data:image/jpeg;base64,{b64encode(it).decode()}" for it in phones)
        row = "".join(f'<img src="{it}">' for it in sources)
        page.set_content(f'<body style="margin:16px;display:flex;gap:16px;background:#111">{row}')
        save(folder / "docs/images/phones.jpg", page.screenshot(type="jpeg", quality=85))


@pytest.mark.parametrize("stakes_class", ["white", "vip"])
def test_the_catalogues_thumbnails(visit, folder, stakes_class):
    def poster(visitor, slug):
        visitor.arrive()
        visitor.page.evaluate(script("make-thumbnail"), [slug, stakes_class])

    for slug in GAMES:
        path = folder / f"seamless/static/thumbnails/{slug}-{stakes_class}.jpg"
        save(path, visit((600, 400), poster, slug))
