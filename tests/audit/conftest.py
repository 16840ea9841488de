import json
from types import SimpleNamespace

import pytest
from django.core.management import call_command

from play import voids
from tests.audit.cheats import drop_guards
from tests.audit.splits import SIZES
from wallets.tasks import seal_ledger


@pytest.fixture(params=SIZES)
def audit(request, capsys):
    """Runs the command, and returns its findings as lines. The dropped guards are left out."""

    def run(*arguments):
        code = 0
        try:
            call_command("audit", "--json", *arguments)
        except SystemExit as exit:
            code = exit.code
        result = json.loads(capsys.readouterr().out)
        assert (code, result["sound"]) == ((1, False) if result["findings"] else (0, True))
        return result

    def audit(*arguments):
        result = run("--processes=1", *arguments)
        for size in request.param:
            assert run("--processes=2", f"--part-size={size}", *arguments) == result, size
        lines = [f"{it['subject']}: {it['problem']}" for it in result["findings"]]
        return "\n".join(line for line in lines if not line.startswith("guard "))

    return audit


@pytest.fixture
def books(committed, player, operator):
    """Sealed books with every kind of entry. The last round is one of Red Dog, with a decision."""
    operator.deposit(player, 500, reference="in").expect(201)
    operator.withdraw(player, 5, reference="out").expect(201)
    operator.post("operator/reversals", reference="out").expect(201)
    bets = [(spot, 1, box) for spot in ("ante", "pairplus") for box in (1, 2, 3)]
    poker = [player.finish(player.deal(*bets, currency="USD").expect(201)) for _ in range(3)]
    voids.void(poker[0]["id"], by="test", reason="Settled")
    voids.void(player.deal(*bets).expect(201)["id"], by="test", reason="Open")
    seal_ledger()
    unfinished = player.deal(*bets).expect(201)
    player.act(unfinished, "fold", 2).expect(200)
    while (last := player.red_dog(currency="USD").expect(201))["status"] != "open":
        pass
    player.finish(last)
    seal_ledger()
    return SimpleNamespace(
        poker=poker[1]["id"], open=unfinished["id"], last=last["id"], player=player.id
    )


@pytest.fixture
def insider(books):
    drop_guards()
    return books
