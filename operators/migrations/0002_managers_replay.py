from typing import Any

from django.db import migrations


def let_managers_replay(apps: Any, schema_editor: Any) -> None:
    # Django makes permissions only after the last migration, and then keeps those it finds.
    content_type, _ = apps.get_model("contenttypes", "ContentType").objects.get_or_create(
        app_label="operators", model="webhook"
    )
    permission, _ = apps.get_model("auth", "Permission").objects.get_or_create(
        content_type=content_type,
        codename="change_webhook",
        defaults={"name": "Can change webhook"},
    )
    for role in apps.get_model("auth", "Group").objects.filter(name="manager"):
        role.permissions.add(permission)


class Migration(migrations.Migration):
    dependencies = [("operators", "0001_initial"), ("backoffice", "0002_roles")]
    operations = [migrations.RunPython(let_managers_replay, migrations.RunPython.noop)]
