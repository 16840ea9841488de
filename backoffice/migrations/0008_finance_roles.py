from typing import Any

from django.db import migrations

# Each permission's name, and the roles that get it. Managers and auditors may view everything.
GRANTED = {
    "backoffice.view_rate": ("Can view exchange rate", ["cashier"]),
    "backoffice.change_rate": ("Can change exchange rate", ["manager"]),
    "seamless.view_reconciliation": ("Can view reconciliation", ["cashier"]),
    "seamless.add_reconciliation": ("Can add reconciliation", ["cashier", "manager"]),
}


def grant(apps: Any, schema_editor: Any) -> None:
    # Django makes permissions only after the last migration, and then keeps those it finds.
    for label, (name, roles) in GRANTED.items():
        app_label, codename = label.split(".")
        content_type, _ = apps.get_model("contenttypes", "ContentType").objects.get_or_create(
            app_label=app_label, model=codename.partition("_")[2]
        )
        permission, _ = apps.get_model("auth", "Permission").objects.get_or_create(
            content_type=content_type, codename=codename, defaults={"name": name}
        )
        for role in apps.get_model("auth", "Group").objects.filter(name__in=roles):
            role.permissions.add(permission)


class Migration(migrations.Migration):
    dependencies = [("backoffice", "0007_exchange_rates"), ("seamless", "0006_reconciliations")]
    operations = [migrations.RunPython(grant, migrations.RunPython.noop)]
