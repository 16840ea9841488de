from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from casino import database
from games import seeds
from games.models import NextSeed, Round


class Command(BaseCommand):
    help = "Draws players' next seeds anew under the newest seed key, so that old keys can go."

    def handle(self, **options: Any) -> None:
        database.require_migrated()
        newest = seeds.key_id(settings.SEED_KEYS[0])
        redrawn = seeds.redraw(NextSeed.objects.exclude(key_id=newest))
        waiting = Round.objects.filter(ended_at=None).exclude(key_id=newest).count()
        self.stdout.write(
            f"Drew {redrawn} seeds anew. Open rounds that need an older key: {waiting}."
        )
