import shutil

import pytest

from tests.browser.client.firefox import Firefox
from tests.browser.client.visitor import script
from tests.harness.callers import POKER, RED_DOG
from tests.harness.processes import wait_for

pytestmark = [pytest.mark.only_on("sqlite"), pytest.mark.slow(on_demand=True)]

AT_REST = ".table[aria-busy=false]"
PRIMARY = f"{AT_REST} .primary:not([hidden])"


@pytest.fixture
def firefox(tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        pytest.skip("Install Firefox: apt install firefox-esr")
    with Firefox(program, tmp_path) as running:
        yield running


def test_a_round_of_each_game_in_firefox(firefox, server_operator):
    player = server_operator.new_player()
    layout = f"({script('layout').rstrip().removesuffix(';')})()"
    for table, size, fields in [
        (RED_DOG, (1280, 585), [".bet"]),
        (POKER, (375, 553), [".ante", ".pairplus"]),
    ]:
        asked = {"table": table, "locale": "de"}
        launch = server_operator.post(f"operator/players/{player.id}/tokens", **asked)
        firefox.open("about:blank")
        firefox.resize(*size)
        firefox.open(launch.expect(201)["launch_url"])
        for field in fields:
            firefox.click(f"{AT_REST} .field{field}")
        firefox.click(PRIMARY)
        firefox.find(f"{AT_REST} .card")
        if player.everything("rounds")[0]["status"] == "open":
            firefox.click(PRIMARY)

        assert firefox.find(f"{AT_REST} .seal[data-verdict=match]") == "Karten geprüft"
        round = player.everything("rounds")[0]
        assert (round["table"], round["status"]) == (table, "settled")
        assert f"{round['paid'].replace('.', ',')} zurück" in firefox.find(".banner")
        assert firefox.find("#balance").replace(".", "").replace(",", ".") == player.balance()
        moving = "document.querySelector('.pile, .banner .disc') !== null"
        wait_for(lambda moving=moving: not firefox.evaluate(moving), "the chips to be swept")
        assert firefox.evaluate(layout) == []
