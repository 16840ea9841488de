from typing import Any

from rest_framework import authentication, exceptions

from casino.api import throttling
from casino.players import tokens


class TokenAuthentication(authentication.TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> Any:
        token = tokens.find(key)
        if token is None:
            raise exceptions.AuthenticationFailed
        throttling.spend(str(token.player_id))
        return token, token
