from typing import Any

from django.db import migrations

SUPPORT_READS = [
    *("players.view_player", "players.view_event", "backoffice.view_moneyrequest"),
    *("wallets.view_wallet", "wallets.view_entry", "wallets.view_limit", "wallets.view_currency"),
    *("games.view_round", "games.view_bet", "games.view_void", "games.view_ruleset"),
    *("games.view_table", "games.view_tier", "games.view_tierlimit", "games.view_closure"),
]

# No role makes staff or operator keys: either would be a way round an approval.
ROLES = {
    "support": [*SUPPORT_READS, "players.change_player"],
    "cashier": [*SUPPORT_READS, "backoffice.pay", "backoffice.view_reports"],
    "manager": [
        *("backoffice.view_everything", "backoffice.pay", "backoffice.adjust", "backoffice.void"),
        *("players.change_player", "players.change_operatorkey"),
        *("wallets.add_currency", "wallets.change_currency"),
        *("games.add_tier", "games.change_tier", "games.add_tierlimit", "games.change_tierlimit"),
        *("games.add_table", "games.change_table", "games.add_ruleset"),
        *("games.add_closure", "games.delete_closure", "jobs.change_job", "audit.change_finding"),
    ],
    "auditor": ["backoffice.view_everything"],
}


def add_roles(apps: Any, schema_editor: Any) -> None:
    own = dict(apps.get_model("backoffice", "MoneyRequest")._meta.permissions)

    def permission(name: str) -> Any:
        # Django makes permissions only after the last migration, and then keeps those it finds.
        app, codename = name.split(".")
        verb, _, model = codename.partition("_")
        content_type, _ = apps.get_model("contenttypes", "ContentType").objects.get_or_create(
            app_label=app, model="moneyrequest" if codename in own else model
        )
        return apps.get_model("auth", "Permission").objects.get_or_create(
            content_type=content_type,
            codename=codename,
            defaults={"name": own.get(codename, f"Can {verb} {model}")},
        )[0]

    for name, permissions in ROLES.items():
        role, _ = apps.get_model("auth", "Group").objects.get_or_create(name=name)
        role.permissions.add(*map(permission, permissions))


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("backoffice", "0001_initial"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]
    operations = [migrations.RunPython(add_roles, migrations.RunPython.noop)]
