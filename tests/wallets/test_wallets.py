import hashlib
import json

import pytest

from casino.players import accounts
from wallets import ledger
from wallets.chain import Movement
from wallets.models import Entry, Kind, Wallet


def test_a_new_player_has_play_money_and_no_dollars(player):
    assert player.everything("wallets") == [
        {"currency": "FUN", "play_money": True, "balance": "1000.00", "in_play": "0.00"},
        {"currency": "USD", "play_money": False, "balance": "0.00", "in_play": "0.00"},
    ]
    (grant,) = player.statement("fun")
    assert grant.pop("id") > 0
    assert grant.pop("created_at").endswith("Z")
    assert grant == {
        "player": player.id,
        "currency": "FUN",
        "kind": "grant",
        "amount": "1000.00",
        "balance": "1000.00",
        "house_account": "play_money",
    } | dict.fromkeys(["round", "box", "spot", "reference", "reverses", "reversed_by"])


def test_a_refill_counts_stakes_in_play(player, stack):
    stack("2s 6d 9c  Jh 8d 3c")
    player.deal(("ante", 5)).expect(201)
    assert player.post("wallets/FUN/refills").refusal == (409, "nothing_to_refill", None)
    player.deal(("pairplus", 3), table="three-card-poker-white-high").expect(201)
    entry = player.send("POST", "wallets/fun/refills").expect(201)
    assert (entry["kind"], entry["amount"], entry["balance"]) == ("grant", "3.00", "995.00")


def test_real_money_is_never_refilled(player):
    assert player.post("wallets/USD/refills").refusal == (400, "play_money_only", "currency")
    assert player.post("wallets/EUR/refills").refusal == (404, "not_found", None)


def test_a_statement_is_paged_newest_first_and_capped(player):
    with accounts.locked(player.id):
        wallet = Wallet.objects.get(player=player.id, currency="USD")
        deposits = [Movement(Kind.DEPOSIT, 1, "cashier", reference=str(n)) for n in range(205)]
        ledger.post(wallet, deposits, now=wallet.player.created_at)
    assert len(player.get("wallets/USD/entries").body["results"]) == 50
    assert len(player.get("wallets/USD/entries?limit=1000").body["results"]) == 200
    references = [entry["reference"] for entry in player.everything("wallets/USD/entries?limit=41")]
    assert references == [str(n) for n in reversed(range(205))]


def test_entries_form_the_documented_chain_and_carry_totals(player, operator, stack):
    stack("3c Td 7h")
    operator.deposit(player, 10, reference="é").expect(201)
    player.finish(player.red_dog(currency="USD").expect(201), prefer="raise")
    operator.post("operator/reversals", reference="é").expect(201)

    wallet = Wallet.objects.get(player=player.id, currency="USD")
    link = ""
    for number, it in enumerate(Entry.objects.filter(wallet=wallet).order_by("id"), start=1):
        fields = [link, player.id, "USD", number, it.balance, it.staked, it.paid, it.deposited]
        fields += [it.kind, it.amount, it.house_account, it.round and str(it.round)]
        fields += [it.box, it.spot, it.terms, it.reference, it.reverses_id]
        fields += [it.created_at.strftime("%Y-%m-%dT%H:%M:%S.%f+00:00")]
        link = hashlib.sha256(json.dumps(fields, separators=(",", ":")).encode()).hexdigest()
        assert it.hash == link
    assert (wallet.number, wallet.hash, wallet.balance) == (6, link, 200)
    assert (wallet.staked, wallet.paid, wallet.deposited) == (200, 400, 1000)


def test_the_ledger_refuses_to_work_outside_a_transaction(committed, player):
    wallet = Wallet.objects.get(player=player.id, currency="FUN")
    with pytest.raises(RuntimeError, match="lock"):
        ledger.post(wallet, [], now=wallet.player.created_at)
