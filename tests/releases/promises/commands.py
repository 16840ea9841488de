"""The promises of the casino's own commands: their flags and arguments."""

from argparse import ArgumentParser

from django.core.management import get_commands, load_command_class

from tests.releases.promises import promise, source


class Arguments:
    """Stands in for a parser, since argparse has no public way to list what was added to one."""

    def __init__(self):
        self.parser, self.actions = ArgumentParser(), []

    def add_argument(self, *names, **options):
        self.actions.append(self.parser.add_argument(*names, **options))

    def add_argument_group(self, *names, **options):
        return self

    add_mutually_exclusive_group = add_argument_group


def describe():
    own = {name: app for name, app in sorted(get_commands().items()) if source.is_own(app)}
    return {name: promise_of(load_command_class(app, name)) for name, app in own.items()}


def promise_of(command):
    command.add_arguments(added := Arguments())
    has, needs, places = [], [], 0
    for action in added.actions:
        if action.option_strings:
            names = [
                flag + ("" if action.nargs == 0 else " VALUE") for flag in action.option_strings
            ]
        else:
            places += 1
            names = [f"argument {places}"]
        has += names
        if action.required:
            needs.append(names[-1])
    return promise(has, needs)
