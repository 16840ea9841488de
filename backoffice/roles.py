from typing import Any

from django.apps import apps
from django.contrib.auth.backends import ModelBackend


class Backend(ModelBackend):
    """Expands `view_everything` to the reports and to every model's view permission."""

    def get_all_permissions(self, user_obj: Any, obj: Any = None) -> set[str]:
        granted = super().get_all_permissions(user_obj, obj)
        if "backoffice.view_everything" not in granted:
            return granted
        models = [model._meta for model in apps.get_models()]
        views = {f"{model.app_label}.view_{model.model_name}" for model in models}
        return granted | views | {"backoffice.view_reports"}
