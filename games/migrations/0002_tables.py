from typing import Any

from django.db import migrations

TIERS = [
    ("white-low", "white", 10, 5_00),
    ("white-high", "white", 50, 20_00),
    ("vip-low", "vip", 10_00, 200_00),
    ("vip-average", "vip", 25_00, 500_00),
    ("vip-high", "vip", 50_00, 1000_00),
]

RULE_SETS = [
    (
        "red-dog",
        "Red Dog, house rules",
        {
            "decks": 6,
            "spread_pays": {"1": 5, "2": 4, "3": 2} | {str(spread): 1 for spread in range(4, 12)},
            "three_of_a_kind_pays": 11,
        },
    ),
    (
        "three-card-poker",
        "Three Card Poker, house rules",
        {
            "pairplus_pays": {
                "straight_flush": 40,
                "three_of_a_kind": 20,
                "straight": 5,
                "flush": 4,
                "pair": 1,
            },
            "ante_bonus_pays": {"straight_flush": 4, "three_of_a_kind": 3, "straight": 1},
            "ante_bonus_when_beaten": True,
        },
    ),
]


def add_tables(apps: Any, schema_editor: Any) -> None:
    def add(model: str, **fields: Any) -> Any:
        return apps.get_model("games", model).objects.get_or_create(**fields)[0]

    tiers = []
    for slug, stakes_class, minimum, maximum in TIERS:
        tier = add("Tier", slug=slug, stakes_class=stakes_class)
        tiers.append(tier)
        for currency in ("USD", "FUN"):
            add("TierLimit", tier=tier, currency_id=currency, minimum=minimum, maximum=maximum)

    for game, name, rules in RULE_SETS:
        rule_set = add("RuleSet", name=name, game=game, rules=rules)
        for tier in tiers:
            add("Table", slug=f"{game}-{tier.slug}", tier=tier, rule_set=rule_set)


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial"), ("wallets", "0002_first_rows")]
    operations = [migrations.RunPython(add_tables, migrations.RunPython.noop)]
