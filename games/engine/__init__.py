"""The games themselves, in pure Python: no Django, no clock, no I/O."""

from games.engine import baccarat, blackjack, red_dog, three_card_poker
from games.engine.game import Game

GAMES: dict[str, Game] = {
    red_dog.SLUG: red_dog,
    three_card_poker.SLUG: three_card_poker,
    blackjack.SLUG: blackjack,
    baccarat.SLUG: baccarat,
}
