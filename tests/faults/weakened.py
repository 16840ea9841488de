"""`manage.py` with a safeguard switched off, to show that the harness would notice."""

import os
import sys
from contextlib import nullcontext

import django

from casino.__main__ import main

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "casino.settings"
    django.setup()
    from casino.database import deadlines
    from games import play

    match sys.argv.pop(1):
        case "keys":
            deal = play.deal
            play.deal = lambda player_id, order: deal(player_id, order._replace(key=None))
        case "deadlines":
            deadlines.within = lambda limits: nullcontext()
    main()
