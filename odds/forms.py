import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from django import forms
from unfold import widgets

from casino.admin.forms import CheckboxesField
from games.engine import rules
from games.engine.game import Game, RuleField
from games.models import RuleSet, Table

TO_ONE = re.compile(r"(?<=\d) *(:|to) *1$", re.IGNORECASE)


def words(name: str) -> str:
    return name.replace("_", " ").capitalize()


def rules_in_words(rule_set: RuleSet) -> dict[str, Any]:
    """The pay lines and house rules that a rule set has, by their labels."""
    values = rules.flatten(rule_set.engine, rule_set.rules).items()
    return {words(name.replace(".", ": ")): value for name, value in values if value is not None}


class Confirmable(forms.Form):
    confirmed = forms.BooleanField(
        label="I have read the warning, and I mean to offer these odds",
        required=False,
        widget=widgets.UnfoldBooleanWidget,
    )


class Number(forms.IntegerField):
    """A whole number. Pay tables are often written "5:1" or "5 to 1", so those are taken too."""

    widget = widgets.UnfoldAdminTextInputWidget

    def to_python(self, value: Any) -> int | None:
        return super().to_python(TO_ONE.sub("", (value or "").strip()))


class DraftForm(Confirmable):
    """An input for each of a game's rule fields, filled in from the rule set `like`."""

    name = forms.CharField(max_length=100, widget=widgets.UnfoldAdminTextInputWidget)
    reason = forms.CharField(
        max_length=500,
        required=False,  # Only saving needs one. A preview does not.
        widget=widgets.UnfoldAdminTextInputWidget,
        help_text="Needed to save, and kept in the event log.",
    )

    def __init__(self, data: Any, like: RuleSet) -> None:
        self.game: Game = like.engine
        super().__init__(data, initial=rules.flatten(self.game, like.rules))
        self.fields |= {it.name: _form_field(it) for it in self.game.RULE_FIELDS}

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        if RuleSet.objects.filter(name__iexact=name).exists():
            raise forms.ValidationError("A rule set has this name already.")
        return name

    def clean(self) -> None:
        """Check the rules as a whole: a side bet must be filled in or empty."""
        if not self.errors:
            try:
                self.rules()
            except rules.RulesError as fault:
                raise forms.ValidationError(str(fault)) from None

    def rules(self) -> dict[str, Any]:
        return rules.assemble(self.game, self.cleaned_data)

    def sections(self) -> Iterator[tuple[str, list[forms.BoundField]]]:
        for table, rule_fields in groupby(self.game.RULE_FIELDS, key=lambda it: it.path[:-1]):
            yield words(" ".join(table)), [self[it.name] for it in rule_fields]


def _form_field(rule_field: RuleField) -> forms.Field:
    label = words(rule_field.path[-1])
    if isinstance(rule_field.allowed, tuple):
        choices = [(it, it) for it in rule_field.allowed]
        return forms.ChoiceField(
            label=label, choices=choices, widget=widgets.UnfoldAdminSelectWidget
        )
    if not isinstance(rule_field.allowed, range):
        return forms.BooleanField(label=label, required=False, widget=widgets.UnfoldBooleanWidget)
    least, most = rule_field.allowed[0], rule_field.allowed[-1]
    required = not (rule_field.optional or rule_field.spot)
    return Number(label=label, required=required, min_value=least, max_value=most)


class TableChoice(CheckboxesField):
    def label_from_instance(self, obj: Table) -> str:
        return f"{obj} (now: {obj.rule_set})"


class TablesForm(Confirmable):
    tables = TableChoice(None)
    reason = forms.CharField(max_length=200, widget=widgets.UnfoldAdminTextInputWidget)

    def __init__(self, data: Any, rule_set: RuleSet) -> None:
        super().__init__(data)
        others = Table.objects.filter(rule_set__game=rule_set.game).exclude(rule_set=rule_set)
        field: Any = self.fields["tables"]
        field.queryset = others.select_related("rule_set").order_by("id")
