"""Adds the tables of two games. They arrive closed, unless the installation is new."""

from typing import Any

from django.db import migrations
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

LOADED_AT = timezone.now()  # `migrate` loads every migration before it applies any.

TIERS = ["white-low", "white-high", "vip-low", "vip-average", "vip-high"]

# The edges are written out, because they take seconds to work out. A test works them out again.
RULE_SETS = [
    {
        "game": "blackjack",
        "name": "Blackjack, house rules",
        "rules": {
            "decks": 6,
            "natural_pays": "3:2",
            "dealer_hits_soft_17": False,
            "double_after_split": True,
            "surrender": False,
            "perfect_pairs_pays": {"perfect_pair": 25, "coloured_pair": 12, "mixed_pair": 6},
            "twenty_one_three_pays": {
                "suited_three_of_a_kind": 100,
                "straight_flush": 40,
                "three_of_a_kind": 30,
                "straight": 10,
                "flush": 5,
            },
        },
        "edges": {
            "bet": "4568862973/1000000000000",
            "perfect_pairs": "19/311",
            "twenty_one_three": "28958/626665",
        },
    },
    {
        "game": "baccarat",
        "name": "Baccarat, house rules",
        "rules": {"decks": 8, "tie_pays": 8, "player_pair_pays": 11, "banker_pair_pays": 11},
        "edges": {
            "banker": "114753351728/10847218479825",
            "player": "241149546272/19524993263685",
            "tie": "103841353768/723147898655",
            "player_pair": "43/415",
            "banker_pair": "43/415",
        },
    },
]


def add_tables(apps: Any, editor: Any) -> None:
    RuleSet, Table, Tier = (apps.get_model("games", it) for it in ("RuleSet", "Table", "Tier"))
    applied = MigrationRecorder(editor.connection).migration_qs
    is_new = (
        applied.filter(app="games", name="0001_initial", applied__gte=LOADED_AT).exists()
        and not apps.get_model("players", "Player").objects.exists()
    )
    for fields in RULE_SETS:
        rule_set, _ = RuleSet.objects.get_or_create(**fields)
        for tier in Tier.objects.filter(slug__in=TIERS).order_by("id"):
            defaults = {"tier": tier, "rule_set": rule_set, "open": is_new}
            Table.objects.get_or_create(slug=f"{rule_set.game}-{tier.slug}", defaults=defaults)


class Migration(migrations.Migration):
    dependencies = [("games", "0010_side_maximum")]
    operations = [migrations.RunPython(add_tables, migrations.RunPython.noop)]
