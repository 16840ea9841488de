"""Request bodies that /api/docs prefills. They work unedited, if they are sent in this order."""

from casino.api.schema import example

_PASSWORD = "seven lucky horses"

ACCOUNT = [example("Username and password", username="ada", password=_PASSWORD)]
NEW_PASSWORD = [
    example("New password", current_password=_PASSWORD, new_password="eight lucky horses")
]
EXCLUSION = [example("For a day", days=1)]
