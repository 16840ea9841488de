"""Rules and larger stakes reach real money, and a threshold rises, only with a second person."""

from functools import cache, partial

import pytest
from django.db import IntegrityError, transaction
from django.db.models import Model

from casino.changes import review
from casino.changes.models import ChangeRequest
from casino.event_log.models import Event
from casino.refusals import Conflict, Forbidden
from casino.staff import handovers
from casino.staff.models import Handover, Staff
from games import exposure
from games.engine import odds, red_dog, three_card_poker
from games.models import Closure, RuleSet, Table, Tier, TierLimit
from odds import rule_sets
from tests.concurrency import together
from tests.harness.callers import POKER, Operator
from tests.harness.office import do, hire, inputs, pay, session, url
from wallets.models import Currency

WAITS = "another member of staff must approve"
RICH = red_dog.DEFAULT_RULES | {"three_of_a_kind_pays": 10_000}
rich_edges = cache(lambda: odds.house_edges(red_dog, RICH))


@pytest.fixture
def rich(database):
    rule_set = RuleSet(name="Rich", game="red-dog", rules=RICH, edges=rich_edges())
    Model.save(rule_set)  # Without working out its odds again for each test.
    return rule_set


def table_with(rule_set=None, currency="USD", slug="own", **fields):
    """As if it had been set up while approvals were off."""
    tier = Tier.objects.create(slug=slug, stakes_class="white")
    TierLimit.objects.create(tier=tier, currency_id=currency, minimum=1_00, maximum=2_00)
    rule_set = rule_set or RuleSet.objects.get(name="Red Dog, house rules")
    return Table.objects.create(slug=slug, tier=tier, rule_set=rule_set, **fields)


def post(member, page, **fields):
    return session(member).post(page, {"reason": "A test"} | fields, follow=True)


def edit_table(member, table, **changes):
    fields = {"tier": table.tier_id, "open": "on", "min_deal_interval": 0, "time_limit": 1440}
    return post(member, url(Table, "change", table.pk), **fields | changes)


def add_table(member, rule_set, tier, **changes):
    fields = {"slug": "new", "tier": tier.pk, "rule_set": rule_set.pk, "confirmed": "on"}
    fields |= {"open": "on", "min_deal_interval": 0, "time_limit": 5}
    return post(member, url(Table, "add"), **fields | changes)


def edit_limit(member, table, minimum=1, maximum=2):
    page = url(TierLimit, "change", table.tier.limits.get().pk)
    return post(member, page, minimum=minimum, maximum=maximum)


def add_usd(member, table):
    limit = {"tier": table.tier_id, "currency": "USD", "minimum": 1, "maximum": 2}
    return post(member, url(TierLimit, "add"), **limit)


def put_on(member, rule_set, table):
    return post(member, url(RuleSet, "change", rule_set.pk), tables=table.pk, confirmed="on")


def lift(member, closure):
    return do(session(member), Closure, closure.pk, "reopen")


def decide(member, action="approve"):
    return do(session(member), ChangeRequest, ChangeRequest.objects.latest("id").pk, action)


def offers():
    """What can be staked under the rich rules."""
    return [it for it in exposure.tables() if '"Rich"' in it.description]


def closed(table, game):
    return Closure.objects.create(game=game, reason="Quiet")


# Each sets the scene, and returns the last step, which takes the member of staff.
ROUTES = {
    "put on": lambda it: partial(put_on, rule_set=it, table=table_with()),
    "new table": lambda it: partial(add_table, rule_set=it, tier=Tier.objects.first()),
    "other tier": lambda it: partial(
        edit_table, table=table_with(it, "FUN"), tier=Tier.objects.first().pk
    ),
    "higher tier": lambda it: partial(
        edit_table, table=table_with(it), tier=Tier.objects.get(slug="vip-high").pk
    ),
    "real currency": lambda it: partial(add_usd, table=table_with(it, "FUN")),
    "higher maximum": lambda it: partial(edit_limit, table=table_with(it), maximum=3),
    "lower minimum": lambda it: partial(edit_limit, table=table_with(it), minimum="0.5"),
    "reopened": lambda it: partial(edit_table, table=table_with(it, open=False)),
    "not only VIPs": lambda it: partial(edit_table, table=table_with(it, vip_only=True)),
    "faster": lambda it: partial(edit_table, table=table_with(it, min_deal_interval=60)),
    "game reopened": lambda it: partial(lift, closure=closed(table_with(it), "red-dog")),
    "casino reopened": lambda it: partial(lift, closure=closed(table_with(it), "")),
}


@pytest.mark.parametrize("route", ROUTES)
def test_every_route_to_unusual_odds_waits_for_a_second_person(ann, bob, rich, route):
    step = ROUTES[route](rich)
    before = offers()
    assert WAITS in step(ann).text
    assert "Another member" in decide(ann).text
    assert offers() == before
    assert [it.action for it in Event.objects.all()] == ["change_requested"]

    assert "favours the player" in decide(bob).text
    assert {it.description for it in offers()} == set(ChangeRequest.objects.get().risks)
    assert offers() != before
    assert [it.actor for it in Event.objects.order_by("id")[1:]] == ["staff:ann", "staff:bob"]


RULES_OR_MAXIMUM = list(ROUTES)[:6]


@pytest.fixture
def usual(database):
    house = RuleSet.objects.get(name="Red Dog, house rules")
    rule_set = RuleSet(name="Usual", game=house.game, rules=house.rules, edges=house.edges)
    Model.save(rule_set)
    return rule_set


@pytest.mark.parametrize("route", RULES_OR_MAXIMUM)
def test_ordinary_rules_and_every_higher_maximum_wait_too(ann, bob, usual, route):
    step = ROUTES[route](usual)
    before = list(exposure.tables())
    assert WAITS in step(ann).text
    assert list(exposure.tables()) == before
    assert "BET has an edge of 2.7978%" in decide(bob).text
    assert ChangeRequest.objects.get().status == "done"
    assert list(exposure.tables()) != before


@pytest.mark.parametrize("route", list(ROUTES)[6:])
def test_nothing_else_waits_at_an_ordinary_table(ann, usual, route):
    ROUTES[route](usual)(ann)
    assert Event.objects.filter(actor="staff:ann").count() == 1
    assert not ChangeRequest.objects.exists()


@pytest.mark.parametrize("route", ["put on", "new table", "real currency", "casino reopened"])
def test_nothing_waits_with_approvals_off(ann, rich, settings, route):
    settings.APPROVAL_ABOVE = None
    ROUTES[route](rich)(ann)
    assert Event.objects.filter(actor="staff:ann").count() == 1
    assert not ChangeRequest.objects.exists()


def test_closing_a_table_is_no_way_round(ann, usual):
    table = table_with(open=False)
    closed(table, "")
    for page in (put_on(ann, usual, table), edit_limit(ann, table, maximum=1_000_000)):
        assert WAITS in page.text


def test_a_cut_in_the_edge_of_pairplus_waits_and_is_shown_as_pay_lines(ann, bob):
    table = Table.objects.get(slug=POKER)
    rules = table.rule_set.rules
    pays = rules["pairplus_pays"] | {"straight_flush": 50, "three_of_a_kind": 30, "straight": 6}
    cut = rule_sets.create("Cut", three_card_poker, rules | {"pairplus_pays": pays}, by="t")
    assert WAITS in put_on(ann, cut, table).text
    assert not cut.tables.exists()

    page = session(bob).get(url(ChangeRequest, "change", ChangeRequest.objects.get().pk)).text
    assert "<td>House edge on PAIRPLUS</td><td>7.9276%</td><td>0.1448%</td>" in page
    assert '"changed"><td>Pairplus pays: straight</td><td>5</td><td>6</td>' in page
    assert "<tr><td>Pairplus pays: flush</td><td>4</td><td>4</td>" in page
    assert "/5525" not in page


def test_a_new_tables_request_shows_its_pay_lines(ann, rich):
    add_table(ann, rich, Tier.objects.first())
    page = session(ann).get(url(ChangeRequest, "change", ChangeRequest.objects.get().pk)).text
    assert "<td>Three of a kind pays</td><td>10000</td>" in page


def test_the_house_key_waits_for_a_higher_maximum(database):
    house = Operator.named()
    table_with()
    limit = {"minimum": 1, "maximum": 1_000_000, "reason": "More"}
    house.send("PUT", "operator/tiers/own/limits/usd", limit).expect(202)
    house.send("PATCH", "operator/tables/own", {"tier": "vip-high", "reason": "More"}).expect(202)
    assert house.get("tables/own").body["limits"][0]["maximum"] == "2.00"


def test_an_approver_is_shown_what_a_request_does_not_list(ann, bob, usual):
    """Release 2 listed only the tables whose rules had a warning."""
    table = table_with()
    edit_limit(ann, table, maximum=3)
    Table.objects.create(slug="second", tier=table.tier, rule_set=usual)
    page = url(ChangeRequest, "change", ChangeRequest.objects.get().pk) + "approve/"
    question = post(bob, page)
    assert "does not list:\nAt second, anyone could stake 1.00 to 3.00 USD" in question.text
    assert table.tier.limits.get().maximum == 2_00

    assert ": done." in post(bob, page, **inputs(question), confirmed="").text
    assert table.tier.limits.get().maximum == 3_00
    assert len(Event.objects.get(action="change_approved").after["risks"]) == 2


def test_a_change_request_is_found_and_says_why_it_was_declined(ann, bob, usual):
    put_on(ann, usual, table_with(slug="kennel"))
    pk = ChangeRequest.objects.get().pk
    assert (
        "Not this month"
        in do(session(bob), ChangeRequest, pk, "decline", reason="Not this month").text
    )
    found = [
        len(
            session(bob)
            .get(url(ChangeRequest, "changelist"), {"q": text})
            .context["cl"]
            .result_list
        )
        for text in ("Kennel", "stable")
    ]
    assert found == [1, 0]


def test_play_money_and_changes_that_risk_less_do_not_wait(ann, rich):
    put_on(ann, rich, table_with(currency="FUN", slug="fun"))
    table = table_with(rich)
    edit_limit(ann, table, maximum=1)
    edit_table(ann, table, vip_only="on")
    edit_table(ann, table, open="")
    actions = [it.action for it in Event.objects.order_by("id")]
    assert actions == ["rules_changed", "tier_limit_changed", "table_changed", "table_changed"]


def test_an_approved_table_deals_by_the_new_rules_and_not_before(
    ann, bob, rich, player, operator, stack
):
    table = table_with()
    operator.deposit(player, 2).expect(201)
    stack("5s 5d 5c")
    waiting = rule_sets.put_on(rich, [table], by="operator:shop", reason="Offer", confirmed=True)
    assert player.red_dog(1, table="own", currency="USD").expect(201)["paid"] == "12.00"
    review.decide(waiting, bob, approve=True, reason="Fine")
    assert player.red_dog(1, table="own", currency="USD").expect(201)["paid"] == "10001.00"


def test_the_dashboard_shows_a_waiting_change_to_those_who_may_see_it(ann, rich):
    edit_table(ann, table_with(rich, open=False))
    assert "1 change request</a>" in session(ann).get("/admin/").text
    assert "1 change request" not in session(hire("cashier")).get("/admin/").text


def test_a_changes_reason_is_erased_once_it_is_decided(ann, bob, staff, rich, settings):
    edit_table(ann, table_with(rich, open=False), reason="For Ada")
    asked, request = Event.objects.get(action="change_requested"), ChangeRequest.objects.get()
    assert "Decide it first" in do(staff, Event, asked.pk, "erase").text
    settings.APPROVAL_ABOVE = None  # That leaves nothing to compare, and must not refuse it.
    assert review.decide(request, bob, approve=True, reason="Fine").status == "done"
    with pytest.raises(IntegrityError), transaction.atomic():
        ChangeRequest.objects.update(reason="")
    do(staff, Event, asked.pk, "erase")
    assert "Ada" not in str([*ChangeRequest.objects.values(), *Event.objects.values()])


def test_one_set_of_unusual_rules_does_not_let_in_another(ann, rich):
    other = RuleSet.objects.create(name="Other", game="red-dog", rules=RICH | {"decks": 8})
    assert WAITS in put_on(ann, other, table_with(rich)).text


def test_an_edge_that_five_hands_can_beat_waits(ann):
    bonus = {"ante_bonus_pays": {"straight_flush": 4, "three_of_a_kind": 4, "straight": 2}}
    thin = rule_sets.create(
        "T", three_card_poker, three_card_poker.DEFAULT_RULES | bonus, by="t", confirmed=True
    )
    table = Table.objects.filter(rule_set__game=thin.game).first()
    waiting = rule_sets.put_on(thin, [table], by="staff:ann", reason="Offer", confirmed=True)
    assert "only 0.3323%: a player who sees 5 hands may beat it" in waiting.risks[0]
    assert not thin.tables.exists()


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda ann, table: table.tier.limits.update(maximum=1000_00),
        lambda ann, table: Table.objects.filter(pk=table.pk).update(tier=Tier.objects.first()),
        lambda ann, table: Staff.objects.filter(pk=ann.pk).update(is_active=False),
    ],
    ids=["maximum raised", "table moved", "author gone"],
)
def test_an_approver_approves_only_what_was_asked(ann, bob, rich, meanwhile):
    table = table_with()
    put_on(ann, rich, table)
    meanwhile(ann, table)
    assert ": refused." in decide(bob).text
    assert (offers(), Event.objects.latest("id").action) == ([], "change_refused")
    assert not Event.objects.filter(action="rules_changed").exists()


def test_a_waiting_table_whose_name_was_taken_is_refused(ann, bob, rich):
    add_table(ann, rich, Tier.objects.first())
    table_with(slug="new")
    assert "already exists" in decide(bob).text


def test_a_request_is_made_once_and_decided_once(ann, bob, rich):
    table = table_with()
    for _ in range(2):
        put_on(ann, rich, table)
    request = ChangeRequest.objects.get()
    with pytest.raises(IntegrityError, match="change_is_decided_once"), transaction.atomic():
        ChangeRequest.objects.update(risks=[])
    for _ in range(2):
        assert ": declined." in decide(ann, "decline").text
    with pytest.raises(Conflict):
        review.decide(request, bob, approve=True, reason="Fine")
    assert offers() == []


def test_only_the_entitled_and_confirmed_ask_or_decide(ann, bob, rich):
    table, cashier = table_with(), hire("cashier")
    request = rule_sets.put_on(rich, [table], by="staff:ann", reason="Offer", confirmed=True)
    handovers.hand_over(bob, Handover.Cause.PASSWORD, by=ann)
    for member in (hire("auditor"), cashier, bob):
        with pytest.raises(Forbidden):
            review.decide(request, member, approve=True, reason="Fine")
        with pytest.raises(Forbidden):
            rule_sets.put_on(rich, [table], by=f"staff:{member}", reason="Offer", confirmed=True)
    with pytest.raises(Forbidden):
        review.decide(request, cashier, approve=False, reason="No")
    for page in (put_on(bob, rich, table), add_table(bob, rich, table.tier)):
        assert "Someone else set up the account" in page.text
    assert ChangeRequest.objects.get().status == "waiting"


def test_two_harmless_changes_at_once_do_not_add_up(committed, ann, rich):
    table = table_with(currency="FUN")
    together(partial(put_on, ann, rich, table), partial(add_usd, ann, table))
    assert offers() == []
    assert ChangeRequest.objects.count() in (1, 2)  # Real money on its old rules waits too.


def set_threshold(member, amount, code="USD"):
    return post(member, url(Currency, "change", code), approval_above=amount)


def test_each_currency_has_its_own_threshold(ann, bob, player):
    btc = {"code": "BTC", "digits": 8, "approval_above": "0.01"}
    assert WAITS in post(ann, url(Currency, "add"), **btc).text
    assert "0.01000000 BTC alone" in decide(bob).text
    assert "waiting for" in pay(session(ann), player, "adjust", "0.02", currency="BTC").text
    pay(session(ann), player, "adjust", "0.01", currency="BTC")
    pay(session(ann), player, "adjust", "100")
    assert (player.balance("BTC"), player.balance("USD")) == ("0.01000000", "100.00")


def test_the_setting_is_in_usd_and_gives_no_other_currency_anything(ann, player):
    Currency.objects.create(code="BTC", digits=8)
    assert "waiting for" in pay(session(ann), player, "adjust", "0.00000001", currency="BTC").text
    pay(session(ann), player, "adjust", "100")
    assert (player.balance("BTC"), player.balance("USD")) == ("0.00000000", "100.00")


@pytest.mark.parametrize("typed", ["50", ""])
def test_a_threshold_falls_at_once_and_rises_with_approval(ann, bob, typed):
    set_threshold(ann, "0")
    assert WAITS in set_threshold(ann, typed).text
    assert Currency.named("USD").threshold == 0
    decide(bob)
    assert Currency.named("USD").threshold == (50_00 if typed else 100_00)


@pytest.mark.parametrize(
    ("fields", "made"),
    [
        ({}, True),
        ({"approval_above": "1"}, False),
        ({"approval_above": "0"}, True),
        ({"play_money": "on"}, True),
        ({"approval_above": "-1"}, False),
        ({"play_money": "on", "approval_above": "5"}, False),
    ],
)
def test_one_person_adds_only_a_currency_that_gives_them_nothing(ann, fields, made):
    post(ann, url(Currency, "add"), code="BTC", digits=8, **fields)
    assert Currency.objects.filter(code="BTC").exists() == made


def test_a_waiting_currency_does_not_overwrite_one_made_since(ann, bob):
    post(ann, url(Currency, "add"), code="BTC", digits=8, approval_above="1")
    post(ann, url(Currency, "add"), code="BTC", digits=0, approval_above="0")
    assert ": refused." in decide(bob).text
    assert Currency.named("BTC").threshold == 0


@pytest.mark.parametrize(
    ("typed", "made"), [("sc", True), ("usdt_trc20", True), ("X1", False), ("_AB", False)]
)
def test_a_currency_takes_the_codes_that_wallets_use(ann, typed, made):
    post(ann, url(Currency, "add"), code=typed, digits=2)
    assert Currency.objects.filter(code=typed.upper()).exists() == made
