"""What `check --deploy` asks of the role that the service connects as."""

from typing import Any

from django.core.checks import CheckMessage, Info
from django.db import OperationalError, connection

from operations import loopholes

# The first is the role that signed in, since a session can always go back to it. The second is true
# once grant_runtime_role has been run: a role other than their owner may write to new tables.
ROLES = """SELECT session_user, EXISTS (
    SELECT FROM pg_default_acl, aclexplode(defaclacl)
    WHERE privilege_type = 'INSERT' AND grantee <> defaclrole
)"""


def service_role(**kwargs: Any) -> list[CheckMessage]:
    if connection.vendor != "postgresql":
        return []
    try:
        with connection.cursor() as cursor:
            cursor.execute(ROLES)
            role, has_runtime_role = cursor.fetchone()
        loophole = has_runtime_role and loopholes.find(role)
    except OperationalError:
        return []  # The check of the database's settings reports that it is away.
    if not loophole:
        return []
    problem = f'The role "{role}" could get round the guards: {loophole}.'
    hint = "Run the service as a role that grant_runtime_role accepts."
    return [Info(problem, hint, id="casino.I002")]
