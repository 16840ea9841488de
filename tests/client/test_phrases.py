"""Holds the page's catalogues to each other, to its source, and to the names that the API uses."""

import json
import re
from pathlib import Path

import pytest

import client as app
from casino.api import codes
from casino.refusals import Meta
from games.engine import GAMES, blackjack, cards, hands
from games.models import Bet, Round, Tier
from wallets.models import Kind, Limit

SCRIPTS = Path(app.__file__).parent / "static/client/js"
COMMENT = r"//.*|/\*[\s\S]*?\*/"
STRING = r'"(?:[^"\\\n]|\\.)*"|`[^`]*`'

# A page that works cannot cause these, or the phrase for their field or status says enough.
LEFT_TO_A_GENERAL_PHRASE = {
    *("parse_error", "bad_request", "unknown_host", "unknown_field", "duplicate_field"),
    *("required", "null", "blank", "invalid", "invalid_choice", "does_not_exist", "not_a_list"),
    *("min_value", "max_value", "max_decimal_places", "min_length", "max_string_length"),
    *("null_characters_not_allowed", "surrogate_characters_not_allowed"),
    *("duplicate_bet", "play_money_only", "real_money_only", "nothing_to_rebet"),
    "idempotency_conflict",
    *("not_authenticated", "authentication_failed", "not_sealed_yet"),
    *("method_not_allowed", "request_timeout", "unsupported_media_type"),
    *("body_too_large", "headers_too_large"),
    *("database_unavailable", "server_busy", "answer_overdue", "node_unavailable"),
    *("seed_key_missing", "seed_mismatch", "not_migrated", "guard_missing"),
}
ANSWERED_BY_A_DIALOG = {"reminder_due", "session_limits_required"}
FOR_OPERATORS = {
    *("scope_missing", "url_not_allowed", "too_many_webhooks", "cursor_expired"),
    *("payment_cancelled", "request_waiting", "request_declined", "wallet_at_operator"),
    *("player_has_money", "player_erased", "grant_cancelled"),
    *("not_counted_yet", "wallet_held_here", "file_not_read"),
}
API_CODES = {code for group in codes.BY_STATUS.values() for code in group}


def catalogue(file):
    def once_each(pairs):
        assert len(dict(pairs)) == len(pairs), f"{file.name} has a key twice."
        return dict(pairs)

    text = re.sub(r"(?m)^\s*//.*", "", file.read_text().partition("export default")[2])
    text = re.sub(r"(?m)^(\s*)(\w+):", r'\1"\2":', text)
    return json.loads(re.sub(r",(\s*});?", r"\1", text), object_pairs_hook=once_each)


def without_comments(file):
    return re.sub(f"({STRING})|{COMMENT}", lambda found: found[1] or "", file.read_text())


CATALOGUES = {file.stem: catalogue(file) for file in (SCRIPTS / "languages").glob("*.js")}
ENGLISH = CATALOGUES["en"]
SOURCES = [without_comments(it) for it in SCRIPTS.rglob("*.js") if it.parent.name != "languages"]
SOURCE = "\n".join(SOURCES)


def built_keys():
    """Each template from which the source builds a key, with the values that can fill it."""
    opening = [spot for game in GAMES.values() for spot in game.OPENING_SPOTS]
    decisions = GAMES["three-card-poker"].ACTIONS
    results = [*Bet.Result.values, *(f"{it}_bonus" for it in Bet.Result.values), "void"]
    verdicts = ["match", "mismatch", "unchecked"]
    followed = ["bet", "ante"]
    on_felt = [*opening, "raise", "play", "insurance", "split"]
    actions = [f"{slug}.{it}" for slug, game in GAMES.items() for it in game.ACTIONS]
    side_hands = [it.path[1] for it in blackjack.RULE_FIELDS if it.spot]
    return {
        "game.{}": GAMES,
        "pitch.{}": GAMES,
        "help.{}": GAMES,
        "action.{}": actions,
        "bar.{}": ["fast", "mute"],
        "button.{}": ["undo", "clear", "double", "rebet"],
        "felt.{}": on_felt,
        "blackjack.side.{}": blackjack.SIDE_BETS,
        "baccarat.winner.{}": ["player", "banker", "tie"],
        "spot.{}": [*on_felt, "double", "split_double"],
        "short.{}.title": followed,
        "short.{}.text": followed,
        "poker.after_{}": decisions,
        "hand.{}": [*hands.NAMES.values(), *side_hands],
        "rank.{}": [rank for rank in cards.RANKS if not rank.isdigit()],
        "suit.{}": cards.SUITS,
        "result.{}": results,
        "outcome.{}": results,
        "round.{}_win": ["small", "big", "huge"],
        "status.{}": Round.Status.values,
        "class.{}": Tier.Class.values,
        "tier.{}": ["white-low", "white-high", "vip-low", "vip-average", "vip-high"],
        "entry.{}": set(Kind.values) - {"transfer"},  # The statement leaves transfers out.
        "limit.{}": Limit.Kind.values,
        "seal.{}": verdicts,
        "log.{}": verdicts,
        "witness.{}": [*verdicts, "absent"],
    }


def shape(entry):
    """The placeholders of each plural form."""
    forms = entry if isinstance(entry, dict) else {None: entry}
    assert all(forms.values())
    return {form: set(re.findall(r"{(\w+)}", phrase)) for form, phrase in forms.items()}


@pytest.mark.parametrize("language", sorted(CATALOGUES.keys() - {"en"}))
def test_a_translation_has_the_same_keys_plural_forms_and_placeholders(language):
    own = {key: shape(entry) for key, entry in CATALOGUES[language].items()}
    assert own == {key: shape(entry) for key, entry in ENGLISH.items()}
    assert "Model-translated" in (SCRIPTS / f"languages/{language}.js").read_text().split("\n")[0]


def test_the_source_names_every_phrase_and_no_other():
    groups = "|".join({key.partition(".")[0] for key in ENGLISH} - {"refusal"})
    # `el` takes a selector, and `tell` a message's type, which look like keys.
    keyed = re.sub(rf'\b(el|tell)\(\s*({STRING})|"button.(primary|tool)"', "", SOURCE)
    written = {
        *re.findall(rf'"((?:{groups})\.[\w.-]+)"', keyed),
        *re.findall(r'\b(?:t|pieces)\(\s*"([^"]+)"', keyed),
    }
    templates = {
        *(re.sub(r"\${.*}", "{}", it) for it in re.findall(rf"`((?:{groups})\.[^`]+)`", keyed)),
        *(f"{it}.{{}}" for it in re.findall(r'\bnamed\("(\w+)"', keyed)),
    }
    built = built_keys()
    assert templates == built.keys()
    named = written | {key.format(it) for key, values in built.items() for it in values}
    assert named - ENGLISH.keys() == set()
    assert {key for key in ENGLISH.keys() - named if not key.startswith("refusal.")} == set()


def test_every_refusal_has_its_own_phrase_or_is_known_to_have_none():
    worded = {key.removeprefix("refusal.") for key in ENGLISH if key.startswith("refusal.")}
    assert API_CODES - worded == LEFT_TO_A_GENERAL_PHRASE | ANSWERED_BY_A_DIALOG | FOR_OPERATORS
    own_codes = set(re.findall(r'\bcode: "(\w+)"', SOURCE))
    assert own_codes <= worded

    fields = {"amount", "loss", "username", "client_seed"}
    cases = {f"{code}.{it}" for code in API_CODES for it in {*Meta.__annotations__, *fields}}
    assert worded <= API_CODES | own_codes | fields | cases | set(map(str, codes.BY_STATUS))
    assert not re.search(r"\b(refusal|refused|error)\.(detail|message)\b", SOURCE)


def test_no_words_for_a_player_are_outside_the_catalogues():
    calls = r"Error|closest|matches|querySelector(All)?|headers\.get|this(Tab|Browser)\.\w+"
    for_programs = rf"({calls})\(\s*({STRING})|Authorization: .*"
    texts = re.findall(STRING, re.sub(for_programs, "", SOURCE))
    texts = {re.sub(r"\${.*?}", "#", text[1:-1]) for text in texts}
    # A word with a capital, or two words.
    prose = r"(^|\s)[A-Z][a-z]+([\s.,:!?…]|$)|(^|\s)[a-z]{2,},? [a-z]{2,}([\s.!?]|$)"
    keys = {"Escape", "Backspace", "Delete", "Enter", "Space"}
    assert {text for text in texts if re.search(prose, text)} - keys - set(cards.DECK) == set()

    # One word in lower case could be anything, so it counts only where text goes.
    places = r'\bel\("[^"]*",|\b(?:write|fill)\(\w+,|\b(?:say|announce|labelled)\(|"aria-label":'
    assert re.findall(rf'(?:{places})\s*["`][^"`$]*[A-Za-z]{{2}}.*', SOURCE) == []
