"""Blackjack and baccarat written a second time, from docs/games.md, with none of the engine's code.

Each returns what every spot staked and paid, by box and spot, and the cards that it used.
"""

from fractions import Fraction
from itertools import product

COUNTS = {"A": (1, 11), **dict.fromkeys("TJQK", (10,)), **{it: (int(it),) for it in "23456789"}}
STRAIGHTS = [set("A23456789TJQKA"[start : start + 3]) for start in range(12)]


def totals(cards):
    return {sum(each) for each in product(*(COUNTS[card[0]] for card in cards))}


def best(cards):
    return max((it for it in totals(cards) if it <= 21), default=min(totals(cards)))


def perfect_pairs(a, b, up):
    if a[0] != b[0]:
        return 0
    return 26 if a == b else 13 if {a[1], b[1]} in ({"c", "s"}, {"d", "h"}) else 7


def twenty_one_three(*cards):
    ranks, suited = {card[0] for card in cards}, len({card[1] for card in cards}) == 1
    if len(ranks) == 1:
        return 101 if suited else 31
    if ranks in STRAIGHTS:
        return 41 if suited else 11
    return 6 if suited else 0


def blackjack(rules, cards, bets, ask):
    """`ask(box, actions)` returns one of the set of actions."""
    used, books = [], {}

    def draw():
        used.append(cards[len(used)])
        return used[-1]

    def book(box, spot, stake, times):
        books[box, spot] = stake, stake * times

    boxes = sorted(box for box, spot in bets if spot == "bet")
    held = {box: [draw()] for box in boxes}
    dealer = [draw()]
    for box in boxes:
        held[box].append(draw())
    dealer.append(draw())
    for (box, spot), stake in bets.items():
        if spot != "bet":
            returns = perfect_pairs if spot == "perfect_pairs" else twenty_one_three
            book(box, spot, stake, returns(*held[box], dealer[0]))
    for box in boxes:
        if dealer[0][0] == "A" and ask(box, {"insure", "decline"}) == "insure":
            book(box, "insurance", Fraction(bets[box, "bet"], 2), 3 if best(dealer) == 21 else 0)
    if best(dealer) == 21:
        for box in boxes:
            book(box, "bet", bets[box, "bet"], 1 if best(held[box]) == 21 else 0)
        return books, used

    standing = []

    def play_hand(box, hand, spots, *, after_split):
        stake, staked = bets[box, "bet"], spots[:1]
        while best(hand) < 21 and not (after_split and hand[0][0] == "A"):
            actions = {"hit", "stand"}
            if len(hand) == 2 and (rules["double_after_split"] or not after_split):
                actions.add("double")
            if len(hand) == 2 and not after_split:
                actions |= {"split"} if COUNTS[hand[0][0]] == COUNTS[hand[1][0]] else set()
                actions |= {"surrender"} if rules["surrender"] else set()
            action = ask(box, actions)
            if action == "surrender":
                return book(box, "bet", stake, Fraction(1, 2))
            if action == "split":
                play_hand(box, [hand[0], draw()], ["bet", "double"], after_split=True)
                return play_hand(
                    box, [hand[1], draw()], ["split", "split_double"], after_split=True
                )
            if action != "stand":
                hand = [*hand, draw()]
            if action == "double":
                staked = spots
            if action != "hit":
                break
        for spot in staked:
            book(box, spot, stake, 0)
            if best(hand) <= 21:
                standing.append((box, spot, stake, best(hand)))
        return None

    for box in boxes:
        if best(held[box]) == 21:
            win, per = map(int, rules["natural_pays"].split(":"))
            book(box, "bet", bets[box, "bet"], 1 + Fraction(win, per))
        else:
            play_hand(box, held[box], ["bet", "double"], after_split=False)

    def is_soft_17():
        return best(dealer) == 17 and 7 in totals(dealer)

    while standing and (best(dealer) < 17 or (is_soft_17() and rules["dealer_hits_soft_17"])):
        dealer.append(draw())
    for box, spot, stake, points in standing:
        theirs = best(dealer) if best(dealer) <= 21 else 0
        book(box, spot, stake, (points > theirs) + (points >= theirs))
    return books, used


# A row for each of Banker's totals, and a column for what Player's third card counts.
TABLEAU = ["DDDDDDDDDD"] * 3 + [
    "DDDDDDDD.D",
    "..DDDDDD..",
    "....DDDD..",
    "......DD..",
    "..........",
]


def baccarat(cards, stake):
    def points(*hand):
        return int(str(sum("A23456789".find(card[0]) + 1 for card in hand))[-1])

    player, banker, used = [cards[0], cards[2]], [cards[1], cards[3]], 4
    if max(points(*player), points(*banker)) <= 7:
        if points(*player) in (6, 7):
            draws = points(*banker) not in (6, 7)
        else:
            player, used = [*player, cards[4]], 5
            draws = TABLEAU[points(*banker)][points(cards[4])] == "D"
        if draws:
            banker, used = [*banker, cards[used]], used + 1
    ours, theirs = points(*player), points(*banker)
    returns = {
        "player": 2 if ours > theirs else ours == theirs,
        "banker": Fraction(39, 20) if theirs > ours else ours == theirs,
        "tie": 9 * (ours == theirs),
        "player_pair": 12 * (cards[0][0] == cards[2][0]),
        "banker_pair": 12 * (cards[1][0] == cards[3][0]),
    }
    return {(1, spot): (stake, stake * times) for spot, times in returns.items()}, cards[:used]
