import hmac
from typing import Any

from django.conf import settings
from django.db import migrations


def key_the_digests(apps: Any, schema_editor: Any) -> None:
    """They were the plain SHA-256 of a body that names an account. See `launch._digests`."""
    launches, key = apps.get_model("seamless", "Launch").objects, settings.SEED_KEYS[0].encode()
    with schema_editor.connection.cursor() as cursor:
        cursor.executemany(
            "UPDATE seamless_launch SET digest = %s WHERE digest = %s",
            [
                (hmac.digest(key, f"casino: launch {it}".encode(), "sha256").hex(), it)
                for it in launches.values_list("digest", flat=True)
            ],
        )


class Migration(migrations.Migration):
    dependencies = [("seamless", "0003_longer_ids_and_demos")]
    operations = [migrations.RunPython(key_the_digests, migrations.RunPython.noop)]
