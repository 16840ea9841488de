from integrations import feed
from integrations.models import Webhook


def deliver_events() -> bool:
    """Events are numbered even with no webhook, so that the feed never has many to catch up on."""
    more = feed.number_all()
    if Webhook.objects.exists():
        # aiohttp is slow to import, and may never be needed.
        from integrations.webhooks import delivery

        more |= delivery.poll()
    return more
