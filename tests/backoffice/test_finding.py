"""What searches and lists say when they show less than all, or nothing."""

import html
import re

from casino.players.models import Player
from games.models import Closure, Round
from tests.harness.office import hire, session, url


def test_a_search_that_has_more_says_so_and_leads_to_them_all(staff, operator):
    for number in range(20):
        operator.new_player(f"smith{number:02}")
    assert "There are more" not in staff.get("/admin/find/", {"q": "smith"}).text
    operator.new_player("smith20")
    page = staff.get("/admin/find/", {"q": "smith"}).text
    assert page.count("<th>Player</th>") == 20
    link = html.unescape(re.search(r'There are more. <a href="([^"]+)"', page)[1])
    assert len(staff.get(link).context["cl"].result_list) == 21


def test_so_does_a_reference_that_was_refused_many_times(staff, operator, player):
    for _ in range(21):
        operator.withdraw(player, 1, reference="a&b").expect(409)
    page = staff.get("/admin/find/", {"q": "a&b"}).text
    link = html.unescape(re.search(r'There are more. <a href="([^"]+)"', page)[1])
    assert len(staff.get(link).context["cl"].result_list) == 21


def test_an_empty_list_offers_only_what_can_be_done(staff):
    rounds = staff.get(url(Round, "changelist")).text
    assert ("There are none." in rounds, "Create" in rounds) == (True, False)
    assert "Nothing matches" in staff.get(url(Player, "changelist"), {"q": "nobody"}).text
    assert ">Add closure</a>" in staff.get(url(Closure, "changelist")).text
    assert "Add closure" not in session(hire("auditor")).get(url(Closure, "changelist")).text


def test_a_guid_is_found_in_any_case_and_another_id_only_in_its_own(staff, operator):
    guid = "3F2504E0-4F89-41D3-9A0C-0305E82C3301"
    for id, typed, found in [(guid, guid.lower(), 1), ("Ab-7", "Ab-7", 1), ("Cd-8", "cd-8", 0)]:
        operator.post("operator/players", external_id=id, username=f"p{id[:4]}").expect(201)
        listed = staff.get(url(Player, "changelist"), {"q": typed}).context["cl"]
        assert len(listed.result_list) == found
        assert (staff.get("/admin/find/", {"q": typed}).status_code == 302) == bool(found)
