"""Players' passwords. Hashing is slow on purpose, so none of it happens inside a transaction."""

import unicodedata
from uuid import UUID

from django.contrib.auth import hashers, password_validation
from django.core.exceptions import ValidationError

from casino.event_log import events
from casino.operators.models import HOUSE
from casino.players import accounts, attempts, tokens
from casino.players.models import Player, Token
from casino.refusals import Conflict, Invalid, Unauthenticated

WRONG = "The username or the password is wrong."


def hash_new(password: str, *, attr: str = "password") -> str:
    password = _normalised(password)
    try:
        password_validation.validate_password(password)
    except ValidationError as weak:
        raise Invalid(str(weak.error_list[0].code), " ".join(weak.messages), attr) from None
    return hashers.make_password(password)


def sign_in(username: str, password: str, *, address: str) -> tokens.Issued:
    checked = check(username, password, address=address)
    with accounts.locked(checked.id) as player:
        if player.password != checked.password:  # The password changed during the check.
            raise Unauthenticated("authentication_failed", WRONG)
        return tokens.issue(player)


def check(username: str, password: str, *, address: str) -> Player:
    name = accounts.username_key(username)
    attempts.SIGN_IN_FROM_ADDRESS.spend(address)
    attempts.PLAYER_SIGN_IN.spend(name)

    player = Player.objects.filter(operator=HOUSE, username_key=name).first()
    # Django takes as long to check an unusable hash as a real one, so the response time does not
    # reveal which usernames exist.
    hashed = player.password if player else hashers.UNUSABLE_PASSWORD_PREFIX
    if not hashers.check_password(_normalised(password), hashed) or not player:
        player_id = player.id if player else None
        events.record(
            "sign_in_failed", by=events.PLAYER, player_id=player_id, operator=HOUSE, subject=address
        )
        raise Unauthenticated("authentication_failed", WRONG)

    attempts.SIGN_IN_FROM_ADDRESS.refund(address)
    attempts.PLAYER_SIGN_IN.reset(name)
    return player


def change(token: Token, current_password: str, new_password: str, *, address: str) -> None:
    """Change the password, and revoke every token of the player's except this one."""
    wrong = Invalid("wrong_password", "This is not the password.", "current_password")
    # Another operator's player has no password, and the house may have a player of the same name.
    if token.player.operator_id != HOUSE:
        raise wrong
    try:
        check(token.player.username, current_password, address=address)
    except Unauthenticated:
        raise wrong from None
    replace(token.player_id, hash_new(new_password, attr="new_password"), keep=token)


def replace(player_id: UUID, hashed: str, *, keep: Token | None = None) -> None:
    with accounts.locked(player_id) as player:
        accounts.require_not_erased(player)
        player.password = hashed
        player.save(update_fields=["password"])
        player.tokens.exclude(pk__in=[keep.pk] if keep else []).delete()
        attempts.PLAYER_SIGN_IN.reset(player.username_key)
        events.record("password_changed", by=events.PLAYER, player_id=player_id)


def allow_reset(player_id: UUID, *, by: str, reason: str) -> tokens.Issued:
    """Issue a code with which the player chooses a new password. It replaces any earlier one."""
    with accounts.locked(player_id) as player:
        accounts.require_not_erased(player)
        if not hashers.is_password_usable(player.password):
            raise Conflict("no_password", "This player signs in through the operator.")
        player.tokens.filter(kind=Token.Kind.RESET_CODE).delete()
        events.record("password_reset_allowed", by=by, player_id=player_id, reason=reason)
        return tokens.issue(player, Token.Kind.RESET_CODE)


def reset(reset_code: str, password: str) -> tokens.Issued:
    """Set a new password with a reset code, revoke the player's tokens, and issue a new one.

    If the password is refused as too weak, the code can still be used.
    """
    if code := tokens.find(reset_code.lower(), Token.Kind.RESET_CODE):
        hashed = hash_new(password)
        with accounts.locked(code.player_id) as player:
            deleted, _ = code.delete()
            if deleted:  # If requests race, only the one that deletes the code succeeds.
                replace(player.id, hashed)
                return tokens.issue(player)
    raise Unauthenticated("authentication_failed", "The reset code is wrong, used or expired.")


def _normalised(password: str) -> str:
    """Normalise a password, because keyboards can encode the same letter in different ways."""
    return unicodedata.normalize("NFKC", password)
