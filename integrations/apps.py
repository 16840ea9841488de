from django.apps import AppConfig


class IntegrationsConfig(AppConfig):
    name = "integrations"
    label = "operators"  # Its tables, migrations and permissions have this name.
