from typing import Any

from django.db import migrations


def add_currencies(apps: Any, schema_editor: Any) -> None:
    currencies = apps.get_model("wallets", "Currency").objects
    currencies.get_or_create(code="USD", digits=2)
    currencies.get_or_create(code="FUN", digits=2, play_money=True, allowance=1000_00)


class Migration(migrations.Migration):
    dependencies = [("wallets", "0001_initial")]
    operations = [migrations.RunPython(add_currencies, migrations.RunPython.noop)]
