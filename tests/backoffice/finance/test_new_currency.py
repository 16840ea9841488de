from decimal import Decimal

import pytest

from casino.changes.models import ChangeRequest
from casino.event_log.models import Event
from games.models import Tier, TierLimit
from tests.backoffice.finance.conftest import add_currency
from tests.harness.callers import RED_DOG
from tests.harness.office import do, hire, inputs, session, url
from wallets.models import Currency

YEN = {
    "digits": 0,
    "chips": [500, "100", 1000],
    "limits": {"White-Low": {"minimum": 100, "maximum": 900}},
}
FORM = {"code": "jpy", "digits": 0, "chips": "100, 500, 1000", "reason": "A new market"}
FORM |= {"white-low_minimum": "100", "white-low_maximum": "900"}


def assert_playable(house):
    (limit,) = (
        it for it in house.get(f"tables/{RED_DOG}").body["limits"] if it["currency"] == "JPY"
    )
    assert (limit["minimum"], limit["maximum"], limit["chips"]) == (
        "100",
        "900",
        ["100", "500", "1000"],
    )
    player = house.new_player()
    house.deposit(player, 100, currency="JPY").expect(201)
    player.red_dog(100, currency="JPY").expect(201)


def test_one_request_adds_a_currency_and_is_safe_to_repeat(house):
    for _ in range(2):
        shown = add_currency(house, "jpy", **YEN).expect(200)
        assert shown == {
            "code": "JPY",
            "digits": 0,
            "play_money": False,
            "chips": ["100", "500", "1000"],
        }
    logged = Event.objects.filter(reason="A test").order_by("id")
    assert [it.action for it in logged] == ["currency_added", "tier_limit_added"]
    assert_playable(house)
    assert add_currency(house, "JPY", chips=[]).expect(200)["chips"] == []


def test_one_form_takes_limits_for_every_tier(house):
    manager = session(hire("manager"))
    page = manager.get(url(Currency, "add")).text
    assert all(f'name="{it}_maximum"' in page for it in Tier.objects.all())
    assert manager.post(url(Currency, "add"), FORM).status_code == 302
    assert_playable(house)

    page = manager.get(url(Currency, "change", "JPY"))
    assert 'value="100 500 1000"' in page.text
    manager.post(url(Currency, "change", "JPY"), inputs(page) | {"chips": "200", "reason": "Fewer"})
    assert Currency.objects.get(code="JPY").chips == [200]


@pytest.mark.parametrize("by", ["key", "form"])
def test_with_approvals_on_all_of_it_waits_as_one(house, settings, by):
    settings.APPROVAL_ABOVE = Decimal(100)
    if by == "key":
        add_currency(house, "JPY", **YEN).expect(202)
    else:
        session(hire("manager", "ann")).post(url(Currency, "add"), FORM)
    assert not Currency.objects.filter(code="JPY").exists()
    bob, waiting = session(hire("manager", "bob")), ChangeRequest.objects.get()
    assert "900 JPY" in bob.get(url(ChangeRequest, "change", waiting.pk)).text
    do(bob, ChangeRequest, waiting.pk, "approve")
    settings.APPROVAL_ABOVE = None
    assert_playable(house)


@pytest.mark.parametrize(
    ("code", "fields", "attr"),
    [
        ("J", YEN, "code"),
        ("JPY", {}, "digits"),
        ("USD", {"digits": 0}, "digits"),
        ("USD", {"play_money": True}, "play_money"),
        ("JPY", YEN | {"chips": ["0.5"]}, "chips"),
        ("JPY", YEN | {"chips": [*range(1, 22)]}, "chips"),
        ("JPY", YEN | {"allowance": 5}, "allowance"),
        ("JPY", YEN | {"limits": {"none": {"minimum": 1, "maximum": 2}}}, "limits"),
        (
            "JPY",
            YEN | {"limits": {"vip-low": {"minimum": 3, "maximum": 2}}},
            "limits.vip-low.minimum",
        ),
    ],
)
def test_a_bad_request_changes_nothing(house, code, fields, attr):
    before = list(Currency.objects.values()), TierLimit.objects.count()
    assert add_currency(house, code, **fields).refusal[::2] == (400, attr)
    assert (list(Currency.objects.values()), TierLimit.objects.count()) == before


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"chips": "100,500"}, "chips"),
        ({"chips": "1 000"}, "chips"),
        ({"chips": "-5"}, "chips"),
        ({"white-low_maximum": ""}, "white-low_minimum"),
        ({"white-low_maximum": "50"}, "white-low_minimum"),
        ({"white-low_maximum": "1.5"}, "white-low_maximum"),
        ({"digits": ""}, "digits"),
    ],
)
def test_a_bad_form_names_its_field(staff, change, field):
    page = staff.post(url(Currency, "add"), FORM | change)
    assert list(page.context["adminform"].form.errors) == [field]
    assert not Currency.objects.filter(code="JPY").exists()


def test_a_maximum_for_side_bets_is_set_and_lifted(house):
    for side, stored in ((2, 2_00), (5, None)):
        limits = {"white-low": {"minimum": 1, "maximum": 5, "side_maximum": side}}
        add_currency(house, "USD", limits=limits).expect(200)
        assert TierLimit.objects.get(tier__slug="white-low", currency="USD").side_maximum == stored
