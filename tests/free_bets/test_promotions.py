"""Staff grant free bets in the admin."""

import io
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from html import unescape
from uuid import uuid4

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from casino.event_log.models import Event
from casino.players.models import Player
from free_bets import id_lists, promotions
from free_bets.models import Grant, Promotion
from free_bets.tasks import update_grants
from tests.free_bets.conftest import TRIPS, findings, run_job, standing
from tests.harness.callers import BACCARAT, RED_DOG
from tests.harness.office import do, hire, inputs, pay, session, url

GUID = "3F2504E0-4F89-11D3-9A0C-0305E82C3301"


def terms(**fields):
    day = datetime.now(UTC).date() + timedelta(days=7)
    usual = {"reference": "spring", "currency": "USD", "amount": "1", "count": 10}
    return (
        usual
        | {"tables": [RED_DOG], "expires_at": day, "key": uuid4(), "reason": "Spring"}
        | fields
    )


def preview(client, ids="", **fields):
    return client.post(url(Promotion, "add"), terms(**{"operator": "house", "ids": ids} | fields))


def confirm(client, page):
    sent = inputs(page) | {"reason": "Spring", "confirmed": ""}
    return client.post(url(Promotion, "add"), sent, follow=True)


def promote(client, ids, **fields):
    return confirm(client, preview(client, ids, **fields))


@pytest.fixture
def manager(database):
    return session(hire("manager", "ann"))


@pytest.fixture
def crowd(operator):
    return [operator.new_player(external_id=f"id-{n}") for n in range(5)]


def test_the_cost_and_who_is_left_out_are_shown_first(manager, operator, crowd):
    operator.amend(crowd[0], status="blocked").expect(200)
    crowd[1].post("me/exclusions", days=1).expect(201)
    page = preview(manager, "id-0\r\nid-1\r\n id-2 \r\n\r\nid-3\r\nid-3\r\n<b>nobody</b>")
    for line in [
        "10 free bets of 1.00 USD for 2 players",
        "The most that it could cost is 220.00 USD.",
        "No such player: '<b>nobody</b>'",
        "Blocked: 'id-0'",
        "Self-excluded: 'id-1'",
    ]:
        assert line in unescape(page.text)
    assert "<b>nobody" not in page.text
    assert not Promotion.objects.exists()

    for _ in range(2):
        assert "2 players: done." in confirm(manager, page).text
    assert [len(it.everything("me/free-bets")) for it in crowd] == [0, 0, 1, 1, 0]
    assert (Promotion.objects.count(), findings()) == (1, "")


def test_a_name_gives_each_player_one_grant_however_often_it_is_sent(manager, crowd):
    promote(manager, "id-0\nid-1")
    assert "Nobody would get these" in preview(manager, "id-0\nid-1").text
    assert "other terms" in preview(manager, "id-2", count=5).text
    assert "for 1 player: done" in promote(manager, "id-1\nid-2").text
    assert [len(it.everything("me/free-bets")) for it in crowd] == [1, 1, 1, 0, 0]


def test_a_form_that_is_changed_after_back_is_a_new_promotion(manager, crowd):
    key = uuid4()
    for id in ("id-0", "id-1", "id-1"):
        preview(manager, id, key=key, confirmed="")
    assert [len(it.everything("me/free-bets")) for it in crowd] == [1, 1, 0, 0, 0]


def test_erasure_takes_the_reason_for_a_grant_to_one_player(manager, operator, player):
    do(manager, Player, player.id, "free-bets", **terms(reason="For ann@example.com"))
    assert Event.objects.filter(reason__contains="ann@").exists()
    operator.send("DELETE", f"operator/players/{player.id}").expect(204)
    assert (Event.objects.filter(reason__contains="ann@").count(), findings()) == (0, "")


def test_the_job_rests_when_a_cancelled_promotion_has_expired_by_an_earlier_clock(
    manager, crowd, clock
):
    promote(manager, "id-0")
    clock.advance(days=9)
    run_job()
    clock.advance(days=-9)
    do(manager, Promotion, Promotion.objects.get().id, "cancel")
    assert (update_grants(), Grant.objects.get().status) == (False, "expired")


def test_it_never_costs_more_than_was_shown(manager, operator, crowd):
    page = preview(manager, "id-0\nlate")
    operator.new_player(external_id="late")
    assert "could cost more by now" in confirm(manager, page).text
    assert not Promotion.objects.exists()


def test_the_job_gives_a_long_list_in_batches_and_judges_each_player_then(
    manager, operator, crowd, monkeypatch
):
    monkeypatch.setattr(promotions, "BATCH", 2)
    assert "Has reached 2 players" in promote(manager, "\n".join(f"id-{n}" for n in range(5))).text
    crowd[2].post("me/exclusions", days=1).expect(201)
    operator.set_policy(free_bets=False)
    run_job()
    assert Grant.objects.count() == 2
    operator.set_policy(free_bets=True)
    run_job()
    assert [len(it.everything("me/free-bets")) for it in crowd] == [1, 1, 0, 1, 1]


def test_a_cancelled_promotion_stops_and_leaves_the_winnings(manager, crowd, stack, monkeypatch):
    stack(TRIPS)
    monkeypatch.setattr(promotions, "BATCH", 2)
    promote(manager, "id-0\nid-1\nid-2")
    (grant,) = crowd[0].everything("me/free-bets")
    crowd[0].free_bet(grant).expect(201)
    assert "Won: 11.00 USD" in do(manager, Promotion, Promotion.objects.get().id, "cancel").text
    run_job()
    assert [it.status for it in Grant.objects.all()] == ["cancelled"] * 2
    assert (standing(crowd[0], grant), findings()) == (("cancelled", 0, "11.00"), "")


def test_staff_grant_to_one_player_and_cancel_it(manager, player):
    do(manager, Player, player.id, "free-bets", **terms(tables=[RED_DOG, BACCARAT]))
    (grant,) = player.everything("me/free-bets")
    assert (grant["tables"], grant["left"]) == ([BACCARAT, RED_DOG], 10)
    assert "10 free bets of 1.00 USD" in manager.get(url(Player, "change", player.id)).text
    assert "are cancelled" in do(manager, Grant, grant["id"], "cancel").text


@pytest.mark.parametrize("role", ["support", "cashier", "auditor"])
def test_only_managers_grant_and_cancel(role, player, grant):
    client = session(hire(role))
    assert client.get(url(Grant, "change", grant["id"])).status_code == 200
    assert preview(client, "id").status_code == 403
    assert do(client, Player, player.id, "free-bets", **terms()).status_code == 403
    assert do(client, Grant, grant["id"], "cancel").status_code == 403


def test_a_confined_manager_reaches_only_their_own_operator(acme, crowd):
    member = hire("manager")
    member.operator_id = "acme"
    member.save()
    assert "Select a valid choice" in preview(session(member), "id-0").text
    assert "No such player" in preview(session(member), "id-0", operator="acme").text


def test_what_it_could_cost_counts_towards_the_threshold(manager, crowd, settings):
    settings.APPROVAL_ABOVE = Decimal(150)
    assert "done" in promote(manager, "id-0").text  # 110.00.
    assert "waiting for another" in pay(manager, crowd[0], "adjust", 41).text
    page = preview(manager, "id-1")
    assert "Another member of staff must approve it" in page.text
    confirm(manager, page)
    run_job()
    waiting = Promotion.objects.get(status="waiting")
    assert "1 promotion" in manager.get("/admin/").text
    assert "must approve your request" in do(manager, Promotion, waiting.id, "approve").text
    assert crowd[1].everything("me/free-bets") == []

    bob = session(hire("manager", "bob"))
    for _ in range(2):
        assert "done" in do(bob, Promotion, waiting.id, "approve").text
    assert (len(crowd[1].everything("me/free-bets")), findings()) == (1, "")


@pytest.mark.parametrize("outcome", ["declined", "refused"])
def test_a_promotion_that_is_not_allowed_gives_nothing(manager, operator, crowd, settings, outcome):
    settings.APPROVAL_ABOVE = Decimal(1)
    promote(manager, "id-0")
    operator.set_policy(closed_tables=[RED_DOG] * (outcome == "refused"))
    action = "decline" if outcome == "declined" else "approve"
    do(session(hire("manager", "bob")), Promotion, Promotion.objects.get().id, action)
    run_job()
    assert (Promotion.objects.get().status, Grant.objects.count()) == (outcome, 0)


def test_an_upload_is_carried_through_the_confirmation(manager, operator):
    ids = ['a,"b"', "007", GUID]
    for id in ids:
        operator.new_player(external_id=id)
    content = f'email;External ID\nx;"a,""b"""\ny;="007"\nz;{GUID.lower()}\n'.encode("utf-8-sig")
    page = preview(manager, file=SimpleUploadedFile("list.csv", content))
    assert "for 3 players: done" in confirm(manager, page).text
    assert "Either paste" in preview(manager, "007", file=SimpleUploadedFile("a", b"a")).text


def workbook(*rows):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(content)
    return content.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        b"1001\nann\n",
        b"1001\r\nann",
        b"1001\rann\r",
        b"\n\n 1001\t\n\nann\n1001\n",
        b"1001, ann",
        b"1001,\nann,\n",
        b'"1001"\n"ann"\n',
        "1001\nann\n".encode("utf-8-sig"),
        "1001\r\nann\r\n".encode("utf-16"),
        b"external_id\n1001\nann\n",
        b"name,External Id\nA,1001\nB,NULL\nC,ann\n",
        b"sep=;\nname;external_id\nA;1001\nC;ann\n",
        workbook([1001], ["ann"]),
        workbook(["name", "external_id"], ["A", 1001], ["B", "ann"]),
    ],
)
def test_a_list_is_read_as_people_save_it(content):
    assert id_lists.read(content) == ["1001", "ann"]


def test_a_bar_is_part_of_an_id():
    assert id_lists.read(b"auth0|1001") == ["auth0|1001"]


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (b"Ann,1001\nBob,1002\n", "Row 1 has several cells"),
        (b"1001\nBob,1002\n", "Row 2 has several cells"),
        (b"1001\n1.23E+11\n", "Row 2, '1.23E\\+11': A spreadsheet has changed"),
        ("Jörg\n".encode("cp1252"), "CSV UTF-8"),
        (b"a\0b\n", "Invisible"),
        (b"x" * 256, "255"),
        (b"PK\x03\x04", "damaged"),
        (b"".join(b"%d\n" % n for n in range(50_001)), "50,000 ids at most"),
    ],
    ids=range(8),
)
def test_a_list_that_is_in_doubt_gets_a_message(content, advice):
    with pytest.raises(ValueError, match=advice):
        id_lists.read(content)
