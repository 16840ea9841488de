"""Only a default and two help texts change, and the database holds none of them."""

from django.db import migrations, models

from casino.encoding import UnescapedJSON

STATUSES = [(it, it.capitalize()) for it in ("waiting", "done", "refused", "declined")]
FIELDS = {
    "edits": models.JSONField(encoder=UnescapedJSON, help_text="Each from `Edit.serialize`."),
    "risks": models.JSONField(encoder=UnescapedJSON, help_text="The risks that it would add."),
    "status": models.CharField(max_length=16, choices=STATUSES, db_index=True),
}


class Migration(migrations.Migration):
    dependencies = [("changes", "0002_sent_forms")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.AlterField("changerequest", *it) for it in FIELDS.items()]
        )
    ]
