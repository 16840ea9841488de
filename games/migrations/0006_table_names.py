from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_erasable_reason"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="name",
            field=models.CharField(
                blank=True,
                help_text="For a lobby. Empty for the slug's words.",
                max_length=100,
                null=True,
            ),
        ),
    ]
