from seamless.models import Transfer


def settle_transfers() -> bool:
    if not Transfer.objects.filter(settled_at=None).exists():
        return False
    from seamless import delivery  # aiohttp is slow to import, and may never be needed.

    return delivery.poll()
