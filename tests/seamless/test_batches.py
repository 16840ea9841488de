"""Moves at an operator's wallet share their transactions too."""

from functools import partial

import pytest
from django.core.management import call_command

from casino.players import accounts
from games import builds
from seamless import books, calling
from seamless.models import Transfer
from tests.concurrency import together
from tests.harness.batches import batcher
from tests.seamless.conftest import settle


@pytest.mark.parametrize("is_overtaken", [False, True])
def test_a_debit_that_was_given_back_meanwhile_fails_no_other(
    committed, wallet, stack, monkeypatch, is_overtaken
):
    stack("Ks Kd 4c Qh 3d 2c")
    builds.record_start()
    players = [wallet.launch("100") for _ in range(4)]
    for it in players:
        it.commitment()
    start, calls = calling.start, len(wallet.calls)

    def call_at_once(*arguments, **options):
        """So all are ready together for their next transaction."""
        (called := start(*arguments, **options)).result(60)
        if is_overtaken and len(wallet.calls) == calls + len(players):
            together(give_back)  # On a connection of its own, as the job would.
        return called

    def give_back():
        with accounts.locked(players[1].id):
            books.abandon(Transfer.objects.get(player=players[1].id))

    monkeypatch.setattr(calling, "start", call_at_once)
    with batcher() as batch:
        answers = batch(*(partial(it.deal, ("pairplus", 1), currency="USD") for it in players))
    monkeypatch.setattr(calling, "start", start)
    settle()
    due = ["101.00", "100.00" if is_overtaken else "101.00", "101.00", "101.00"]
    assert [it.body.get("balance", "100.00") for it in answers] == due
    assert [wallet.balance_of(it) for it in players] == due
    call_command("audit")
