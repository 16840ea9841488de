import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from django import forms
from unfold import widgets

from casino.admin.forms import CheckboxesField
from casino.encoding import Storable
from games.engine import rules
from games.engine.game import Game, Term
from games.models import RuleSet, Table

TO_ONE = re.compile(r"(?<=\d) *(:|to) *1$", re.IGNORECASE)


def words(name: str) -> str:
    return name.replace("_", " ").capitalize()


def terms_in_words(rule_set: RuleSet) -> dict[str, Any]:
    """Its pay lines and house rules, without those that it leaves out."""
    terms = rules.flatten(rule_set.engine, rule_set.rules).items()
    return {words(name.replace(".", ": ")): value for name, value in terms if value is not None}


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
    """A field for each of a game's terms, filled in from the rule set that the draft is like."""

    name = forms.CharField(
        max_length=100, validators=[Storable(100)], widget=widgets.UnfoldAdminTextInputWidget
    )
    reason = forms.CharField(
        max_length=500,
        required=False,  # Only saving needs one. A preview does not.
        validators=[Storable()],
        widget=widgets.UnfoldAdminTextInputWidget,
        help_text="Needed to save, and kept in the event log.",
    )

    def __init__(self, data: Any, like: RuleSet) -> None:
        self.game: Game = like.engine
        super().__init__(data, initial=rules.flatten(self.game, like.rules))
        self.fields |= {rules.name(term): _field(term) for term in self.game.TERMS}

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        if RuleSet.objects.filter(name__iexact=name).exists():
            raise forms.ValidationError("A rule set has this name already.")
        return name

    def clean(self) -> None:
        """Check the terms together: a side bet's required terms may be empty only if all are."""
        if not self.errors:
            try:
                self.rules()
            except rules.RulesError as fault:
                raise forms.ValidationError(str(fault)) from None

    def rules(self) -> dict[str, Any]:
        return rules.assemble(self.game, self.cleaned_data)

    def sections(self) -> Iterator[tuple[str, list[forms.BoundField]]]:
        for table, terms in groupby(self.game.TERMS, key=lambda term: term.path[:-1]):
            yield words(" ".join(table)), [self[rules.name(term)] for term in terms]


def _field(term: Term) -> forms.Field:
    label = words(term.path[-1])
    if not isinstance(term.allowed, range):
        return forms.BooleanField(label=label, required=False, widget=widgets.UnfoldBooleanWidget)
    least, most = term.allowed[0], term.allowed[-1]
    required = not (term.optional or term.spot)
    return Number(label=label, required=required, min_value=least, max_value=most)


class TableChoice(CheckboxesField):
    def label_from_instance(self, obj: Table) -> str:
        return f"{obj} (now: {obj.rule_set})"


class TablesForm(Confirmable):
    tables = TableChoice(None)
    reason = forms.CharField(
        max_length=200, validators=[Storable()], widget=widgets.UnfoldAdminTextInputWidget
    )

    def __init__(self, data: Any, rule_set: RuleSet) -> None:
        super().__init__(data)
        others = Table.objects.filter(rule_set__game=rule_set.game).exclude(rule_set=rule_set)
        field: Any = self.fields["tables"]
        field.queryset = others.select_related("rule_set").order_by("id")
