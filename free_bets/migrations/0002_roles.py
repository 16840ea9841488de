from typing import Any

from django.db import migrations

READS = ["view_grant", "view_promotion"]
ROLES = {
    "support": READS,
    "cashier": READS,
    "manager": ["add_promotion", "change_promotion", "change_grant"],
}


def add_to_roles(apps: Any, schema_editor: Any) -> None:
    def permission(codename: str) -> Any:
        # Django makes permissions only after the last migration, and then keeps those it finds.
        verb, _, model = codename.partition("_")
        content_type, _ = apps.get_model("contenttypes", "ContentType").objects.get_or_create(
            app_label="free_bets", model=model
        )
        name = f"Can {verb} {apps.get_model('free_bets', model)._meta.verbose_name}"
        return apps.get_model("auth", "Permission").objects.get_or_create(
            content_type=content_type, codename=codename, defaults={"name": name}
        )[0]

    for role in apps.get_model("auth", "Group").objects.filter(name__in=ROLES):
        role.permissions.add(*map(permission, ROLES[role.name]))


class Migration(migrations.Migration):
    dependencies = [("free_bets", "0001_initial"), ("backoffice", "0002_roles")]
    operations = [migrations.RunPython(add_to_roles, migrations.RunPython.noop)]
