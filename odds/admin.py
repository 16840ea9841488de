from typing import Any, cast

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from casino import signing
from casino.admin.edits import say_it_waits
from casino.admin.once import only_once
from casino.admin.pages import BaseAdmin, ReadOnlyAdmin
from casino.event_log import events
from casino.refusals import Invalid, Refusal
from games.engine import GAMES, odds
from games.engine.rules import RulesError
from games.models import RuleSet
from games.models.tables import game_names
from odds import background, drift, rule_sets, sheet
from odds.forms import DraftForm, TablesForm, rules_in_words
from odds.models import Bookmark, PeriodTally, Tally, Uncounted


@admin.register(RuleSet)
class RuleSetAdmin(BaseAdmin):
    """A rule set never changes. A draft is a form, previewed and then saved as a new one."""

    list_display = ("name", "id", "game", "edge", "on_tables", "created_at")
    list_filter = ("game",)
    lookups = ("game__exact",)
    search_fields = ("name",)
    ordering = ("-id",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[RuleSet]:
        return RuleSet.objects.prefetch_related("tables")

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.display(description="House edge")
    def edge(self, rule_set: RuleSet) -> str:
        edges = rule_set.house_edge.items()
        return ", ".join(f"{spot.upper()} {sheet.percent(edge)}" for spot, edge in edges)

    @admin.display(description="Tables")
    def on_tables(self, rule_set: RuleSet) -> int:
        return len(rule_set.tables.all())

    def add_view(self, request: HttpRequest, *_: Any, **__: Any) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        if "like" not in request.GET:
            starts = RuleSet.objects.order_by("game", "-id")
            games = game_names()
            return self._page(request, "start", "Draft a rule set", starts=starts, games=games)

        if game := GAMES.get(request.GET["like"]):
            like = RuleSet(game=game.SLUG, rules=game.DEFAULT_RULES)
        else:
            like = self._find(request, request.GET["like"])
        form = DraftForm(request.POST or None, like)
        preview: dict[str, Any] = {}
        if form.is_valid() and (drafted := _drafted(form)):
            preview = _odds(drafted, is_ready=True)
            preview["previewed"] = signing.canonical(drafted.rules).decode()
            # A figure edited since the preview gets a new preview, so nothing is saved unseen.
            if request.POST.get("save") == preview["previewed"]:
                try:
                    with only_once(request):
                        return self._save(request, form)
                except Refusal as refusal:
                    form.add_error(refusal.attr, refusal.detail)
            else:
                preview["edited"] = "save" in request.POST
                # Untick the box, because these odds have not been confirmed yet.
                form.data = request.POST.dict() | {"confirmed": False}
        title = f"Draft a rule set for {like.engine.NAME}"
        return self._page(request, "draft", title, form=form, **preview)

    def change_view(self, request: HttpRequest, object_id: str, *_: Any, **__: Any) -> HttpResponse:
        """Show the odds, with a form that puts the rule set on tables."""
        may_place = request.user.has_perm("games.change_table")
        if not self.has_view_permission(request) or (request.method == "POST" and not may_place):
            raise PermissionDenied
        rule_set = self._find(request, object_id)
        form = TablesForm(request.POST or None, rule_set)
        if form.is_valid():
            try:
                waiting = rule_sets.put_on(rule_set, by=events.staff(request), **form.cleaned_data)
            except Refusal as refusal:
                form.add_error(refusal.attr, refusal.detail)
            else:
                if waiting:
                    say_it_waits(request, waiting)
                else:
                    self.message_user(request, "New deals there use these rules from now on.")
                return redirect(request.path)

        is_ready = background.is_ready(rule_set.engine, rule_set.rules, rule_set.spots)
        return self._page(
            request,
            "rule_set",
            rule_set.name,
            original=rule_set,
            rules=rules_in_words(rule_set).items(),
            form=form if may_place else None,
            may_draft=self.has_add_permission(request),
            **_odds(rule_set, is_ready=is_ready),
        )

    def _save(self, request: HttpRequest, form: DraftForm) -> HttpResponse:
        cleaned = form.cleaned_data
        if not cleaned["reason"]:
            raise Invalid("required", "Say why these rules are needed.", "reason")
        saved = rule_sets.create(
            cleaned["name"],
            form.game,
            form.rules(),
            by=events.staff(request),
            confirmed=cleaned["confirmed"],
            reason=cleaned["reason"],
        )
        if "_popup" in request.POST:
            # Django's answer closes the popup, and chooses the rule set in the form that opened it.
            return cast(HttpResponse, self.response_add(request, saved))
        self.message_user(request, f"Saved {saved}. It is on no table yet.")
        return redirect("admin:games_ruleset_change", saved.id)

    def _find(self, request: HttpRequest, id: str) -> RuleSet:
        rule_set: RuleSet | None = self.get_object(request, id)
        if rule_set is None:
            raise Http404("There is no such rule set.")
        return rule_set

    def _page(self, request: HttpRequest, name: str, title: str, **context: Any) -> HttpResponse:
        context |= self.admin_site.each_context(request) | {"title": title, "opts": self.opts}
        context["is_popup"] = "_popup" in request.GET
        return TemplateResponse(request, f"odds/{name}.html", context)


def _drafted(form: DraftForm) -> RuleSet | None:
    """The form's rules with their edges. If it returns None, the form says why."""
    drafted = RuleSet(game=form.game.SLUG, rules=form.rules())
    if not background.is_ready(form.game, drafted.rules, drafted.spots):
        form.add_error(
            None, "The odds are still being worked out. Nothing is saved. Preview again."
        )
        return None
    drafted.edges = odds.house_edges(form.game, drafted.rules)
    try:
        drafted.check_rounding()
    except RulesError as fault:
        form.add_error(None, str(fault))
        return None
    return drafted


def _odds(rule_set: RuleSet, *, is_ready: bool) -> dict[str, Any]:
    return {
        "sheets": sheet.sheets(rule_set.engine, rule_set.rules, rule_set.spots) if is_ready else [],
        "headings": sheet.HEADINGS,
        "warnings": rule_set.warnings(),
    }


@admin.register(Tally)
class TallyAdmin(ReadOnlyAdmin):
    list_display = fields = readonly_fields = (
        *("rule_set", "currency", "rounds"),
        *("stakes", "payouts", "expected", "inside"),
        *("test", "operator"),
    )
    list_select_related = ("rule_set", "currency", "operator")

    def stakes(self, tally: Tally) -> str:
        return tally.currency.format(tally.staked)

    def payouts(self, tally: Tally) -> str:
        return tally.currency.format(tally.paid)

    def expected(self, tally: Tally) -> str:
        measured, money = drift.measure(tally), tally.currency.format
        return f"{money(measured.expected_paid)} ± {money(measured.band)}"

    @admin.display(description="Within the band", boolean=True)
    def inside(self, tally: Tally) -> bool:
        return not drift.measure(tally).outside


admin.site.register([Bookmark, PeriodTally, Uncounted], ReadOnlyAdmin)
