import re
from typing import Any

from django.db import migrations

from casino import encryption


def encrypt_paths(apps: Any, schema_editor: Any) -> None:
    for webhook in apps.get_model("operators", "Webhook").objects.filter(path=""):
        try:
            encryption.decrypt(webhook.secret)
        except encryption.KeyMissing:
            continue  # These may be the wrong keys, and the URL would be lost with them.
        path = re.sub(r"^[^/]*//[^/?#]*", "", webhook.url)
        webhook.url, webhook.path = webhook.url.removesuffix(path), encryption.encrypt(path)
        webhook.save(update_fields=["url", "path"])


class Migration(migrations.Migration):
    dependencies = [("operators", "0003_rests_and_retirement")]
    operations = [migrations.RunPython(encrypt_paths)]
