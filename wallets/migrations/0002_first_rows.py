from typing import Any

from django.db import migrations


def add_first_rows(apps: Any, schema_editor: Any) -> None:
    currencies = apps.get_model("wallets", "Currency").objects
    currencies.get_or_create(code="USD", digits=2, large_win=10_000_00)
    currencies.get_or_create(code="FUN", digits=2, play_money=True, allowance=1000_00)
    apps.get_model("wallets", "Sealer").objects.get_or_create()


class Migration(migrations.Migration):
    dependencies = [("wallets", "0001_initial")]
    operations = [migrations.RunPython(add_first_rows, migrations.RunPython.noop)]
