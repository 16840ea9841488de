"""`manage.py` with a guard switched off: deals forget their idempotency keys."""

import os

import django

from casino.__main__ import main

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "casino.settings"
    django.setup()
    from games import play

    deal = play.deal
    play.deal = lambda player_id, order: deal(player_id, order._replace(key=None))
    main()
