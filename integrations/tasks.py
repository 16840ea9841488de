from integrations import feed
from integrations.models import Webhook


def deliver_events() -> bool:
    """Events are numbered even with no webhook, so that the feed never has many to catch up on."""
    more = feed.number_all()
    if Webhook.objects.exists():
        from integrations.webhooks import (
            turns,  # aiohttp is slow to import, and may never be needed.
        )

        more |= turns.advance()
    return more
