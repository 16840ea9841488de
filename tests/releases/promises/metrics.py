"""The promises in an answer from `/metrics`: each metric's name, type and labels."""

from prometheus_client.parser import text_string_to_metric_families

from tests.releases.promises import promise


def describe(text):
    return {
        family.name: promise(
            [f"type {family.type}"]
            + [f"label {label}" for sample in family.samples for label in sample.labels]
        )
        for family in text_string_to_metric_families(text)
        # The library adds `_created` by itself, and only in a server of one process.
        if family.name.startswith("casino_") and not family.name.endswith("_created")
    }
