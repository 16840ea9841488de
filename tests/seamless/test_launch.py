import hashlib
import json
import re
from decimal import Decimal
from importlib import import_module
from types import SimpleNamespace
from urllib.parse import urlsplit

import beexar
import pytest
from django.apps import apps
from django.core.management import CommandError
from django.db import connection

from backoffice import erasure
from casino.api.times import FOREVER
from casino.operators import models
from casino.players import accounts
from casino.players.models import Player
from casino.players.tasks import clear_expired
from casino.refusals import Refusal
from games.models import Table
from seamless import protocol
from seamless.models import Launch, OperatorWallet, Transfer
from tests.harness.callers import POKER, RED_DOG, Caller, Operator
from tests.harness.wallet import signed_in
from tests.seamless.conftest import command
from wallets.models import Currency

REAL = {"game": RED_DOG, "account": {"id": "ann", "currency": "USD"}}


def refusal(launch, request):
    with pytest.raises(beexar.ApiError) as raised:
        launch(request)
    assert raised.value.code == "invalid_argument"
    return raised.value.http_status, raised.value.api_code, raised.value.api_message


def redeem(launch_url):
    return Caller().post("tokens", launch_code=launch_url.partition("#launch_code=")[2])


def rows():
    return {model: model.objects.count() for model in apps.get_models()}


def test_the_sdk_lists_the_operators_open_tables(wallet):
    models.Operator.objects.filter(slug="acme").update(tables=[RED_DOG, POKER])
    games = {it["identifier"]: it for it in wallet.client().list_games()}
    assert (games.keys(), games[RED_DOG]["title"]) == ({RED_DOG, POKER}, "Red Dog White Low")
    edge = Decimal(Caller().get(f"tables/{POKER}").body["house_edge"]["ante"])
    assert games[POKER]["payout"] == float(round(100 - 100 * edge, 2))

    Table.objects.filter(slug=POKER).update(open=False)
    assert [len(wallet.client().list_games(active=it)) for it in (True, False)] == [1, 2]
    with pytest.raises(beexar.ApiError) as raised:
        wallet.client().list_games("nobody")
    assert raised.value.http_status == 404


def test_a_launch_opens_at_its_table_and_ignores_unknown_fields(wallet):
    urls = {"return_url": "app://lobby", "deposit_url": "https://acme.example/pay?for=ann"}
    account = {"id": " Zoë 7 ", "currency": "USD", "nickname": "Zoë", "tags": ["vip"]}
    request = {"game": POKER, "account": account, "locale": "de_at", "urls": urls, "ip": "::1"}
    url = wallet.client().launch_real(request)
    assert url.startswith("http://testserver/play/acme?locale=de-AT#launch_code=")
    opened = redeem(url).expect(201)["launch"]
    unsent = dict.fromkeys(["history_url", "reminder_minutes"])
    assert opened == {"table": POKER, "currency": "USD", "locale": "de-AT"} | urls | unsent
    player = Player.objects.get()
    assert (player.operator_id, player.external_id, player.vip) == ("acme", " Zoë 7 ", False)
    assert wallet.calls == []


def test_refusals_have_the_protocols_shape_and_make_no_player(wallet, connect):
    Operator.named("plain")
    launch, brio = wallet.client().launch_real, connect("brio")
    assert refusal(wallet.client(secret=brio.secret).launch_real, REAL)[:2] == (403, "403")
    assert refusal(wallet.client(secret="wrong").launch_demo, REAL)[:2] == (403, "403")
    for slug in ("nobody", "plain", "house"):
        assert refusal(wallet.client(slug=slug).launch_real, REAL)[:2] == (400, "404")
    assert refusal(launch, REAL | {"game": "roulette"})[:2] == (400, "405")
    for currency in ("XXX", "FUN"):
        request = REAL | {"account": {"id": "ann", "currency": currency}}
        assert refusal(launch, request)[:2] == (400, "154")
    for wrong, field in [
        ({"account": None}, "account"),
        ({"account": []}, "account"),
        ({"account": {"id": "", "currency": "USD"}}, "account.id"),
        ({"account": {"id": "a" * 256, "currency": "USD"}}, "account.id"),
        ({"account": {"id": "a\0", "currency": "USD"}}, "account.id"),
        ({"game": 7.5, "session_id": {}}, "game"),
        ({"urls": {"return_url": "javascript:alert(1)"}}, "urls.return_url"),
    ]:
        status, api_code, message = refusal(launch, REAL | wrong)
        assert (status, api_code, message.partition(":")[0]) == (400, "400", field)
    for body in (
        b"",
        b"[]",
        b"\xff",
        b'{"casino_id": 1, "casino_id": 2}',
        b'{"casino_id": "\\u0000"}',
    ):
        answer = Caller().send("POST", "softswiss/launcher/real", body)
        assert (answer.status, answer.body["meta"]["api_code"]) == (400, "400")
    unsigned = Caller().send("POST", "softswiss/launcher/real", json.dumps({"casino_id": "acme"}))
    assert unsigned.status == 403
    assert not Player.objects.exists()


def test_an_excluded_or_blocked_player_is_refused_and_so_is_a_vip_table(wallet, ann):
    launch, request = (
        wallet.client().launch_real,
        {"account": {"id": ann.account, "currency": "USD"}},
    )
    Table.objects.filter(slug=POKER).update(vip_only=True)
    assert refusal(launch, request | {"game": POKER})[1] == "107"
    accounts.amend(ann.id, status="blocked", by="staff:root")
    assert refusal(launch, request | {"game": RED_DOG})[1] == "110"
    accounts.amend(ann.id, status="active", by="staff:root")
    accounts.exclude_until(ann.id, FOREVER, by="staff:root")
    assert refusal(launch, request | {"game": RED_DOG})[1] == "110"


def test_an_open_round_can_always_be_launched(wallet, ann, stack):
    stack("3c Td 7h")
    round = ann.red_dog(currency="USD").expect(201)
    accounts.exclude_until(ann.id, FOREVER, by="staff:root")
    models.Operator.objects.filter(slug="acme").update(tables=[POKER], currencies=["FUN"])
    ann = wallet.launch(account=ann.account)
    assert ann.act(round, "call").expect(200)["balance"] == "101.00"

    models.Operator.objects.filter(slug="acme").update(tables=None, currencies=None)
    assert ann.red_dog(currency="USD").refusal[1] == "self_excluded"
    request = REAL | {"account": {"id": ann.account, "currency": "USD"}}
    assert refusal(wallet.client().launch_real, request)[1] == "110"


def test_a_guid_is_one_account_and_goes_to_the_wallet_as_it_was_launched(wallet):
    guid, acme = "3F2504E0-4F89-11D3-9A0C-0305E82C330A", Operator.named("acme")
    known = acme.new_player(external_id=guid.lower())
    for spelt in (guid, guid.lower()):
        player = wallet.launch(account=spelt)
        player.finish(player.red_dog(currency="USD").expect(201))
        assert (player.id, wallet.calls[-1].fields["account_id"]) == (known.id, spelt)
    assert len(acme.everything(f"operator/transfers?external_id={guid}")) == 4

    accounts.exclude_until(known.id, FOREVER, by="staff:root")
    request = REAL | {"account": {"id": guid, "currency": "USD"}}
    assert refusal(wallet.client().launch_real, request)[1] == "110"


def test_a_replayed_launch_opens_no_second_session(clock, settings, wallet):
    launch = wallet.client().launch_real
    used, expired = (REAL | {"session_id": it} for it in ("visit-1", "visit-2"))
    assert launch(expired) == launch(expired)
    assert redeem(launch(used)).status == 201
    assert refusal(launch, used)[:2] == (400, "400")
    clock.advance(days=400)
    settings.SEED_KEYS = ["a newer key", *settings.SEED_KEYS]
    clear_expired()
    for request in (used, expired):
        assert refusal(launch, request)[2].startswith("session_id: ")
    assert Player.objects.count() == 1


def test_with_no_session_id_each_launch_opens_and_none_is_kept(wallet):
    assert [redeem(wallet.client().launch_real(REAL)).status for _ in range(2)] == [201, 201]
    assert not Launch.objects.exists()


def test_a_replayed_launch_does_not_bring_back_an_erased_player(wallet):
    launch, request = wallet.client().launch_real, REAL | {"session_id": "visit-1"}
    launch(request)
    erasure.erase_player(Player.objects.get().id, by="staff:root", reason="Asked")
    assert refusal(launch, request)[1] == "400"
    assert [it.external_id for it in Player.objects.all()] == [None]


def test_a_launch_of_an_erased_excluded_account_stores_nothing(committed, wallet, ann):
    accounts.exclude_until(ann.id, FOREVER, by="staff:root")
    erasure.erase_player(ann.id, by="staff:root", reason="Asked")
    before = rows()
    request = REAL | {"account": {"id": ann.account, "currency": "USD"}, "session_id": "visit-2"}
    assert refusal(wallet.client().launch_real, request)[1] == "110"
    assert rows() == before


def test_a_stored_launch_cannot_be_guessed_and_an_old_one_still_stops_a_replay(wallet):
    def launch():
        signature = {"X-REQUEST-SIGN": protocol.sign(body, wallet.secret)}
        return Caller().send("POST", "softswiss/launcher/real", body, signature)

    body = json.dumps(REAL | {"casino_id": "acme", "session_id": "visit-1"}).encode()
    redeem(launch().expect(200)["launch_url"]).expect(201)
    keyed, guessed = Launch.objects.get().digest, hashlib.sha256(body).hexdigest()
    assert keyed != guessed

    Launch.objects.update(digest=guessed)
    migration = import_module("seamless.migrations.0004_keyed_launches")
    migration.key_the_digests(apps, SimpleNamespace(connection=connection))
    assert (Launch.objects.get().digest, launch().status) == (keyed, 400)


def test_ids_may_be_as_long_as_the_protocol_allows(wallet, stack):
    def answer(call):
        status, body = call.take()
        return status, re.sub(rb"their-[\w-]+", b"t" * 255, body)

    stack("3c Td 7h")
    account, session = "a" * 255, "s" * 255
    wallet.books.balances[account], wallet.answer = Decimal(5), answer
    request = REAL | {"account": {"id": account, "currency": "USD"}, "session_id": session}
    signed_in(wallet.client().launch_real(request)).red_dog(currency="USD").expect(201)
    (bet,) = Operator.named("acme").everything(f"operator/transfers?external_id={account}")
    assert (bet["session"], bet["id_operator"], bet["round_operator"]) == (
        session,
        *["t" * 255] * 2,
    )


def test_a_currency_that_the_protocol_cannot_carry_is_not_offered(wallet):
    tier = Table.objects.get(slug=RED_DOG).tier
    for code in ("SC", "USDT_TRC20"):
        tier.limits.create(
            currency=Currency.objects.create(code=code, digits=2), minimum=100, maximum=500
        )
    games = {it["identifier"]: it for it in wallet.client().list_games()}
    assert games[RED_DOG]["currencies"] == ["USD", "USDT_TRC20"]
    request = REAL | {"account": {"id": "ann", "currency": "SC"}}
    _, api_code, message = refusal(wallet.client().launch_real, request)
    assert (api_code, "3 characters" in message) == ("154", True)
    assert wallet.launch(currency="USDT_TRC20").red_dog(currency="USDT_TRC20").status == 201


def test_a_demo_opens_once_and_one_that_is_not_opened_leaves_nothing(clock, wallet):
    before, request = rows(), {"game": RED_DOG, "locale": "de"}
    forgotten = wallet.client().launch_demo(request)
    clock.advance(minutes=2)
    assert redeem(forgotten).status == 401
    url = wallet.client().launch_demo(request)
    clear_expired()
    assert rows() == before | {Launch: 1}
    assert "/play/acme?locale=de#launch_code=" in url

    opened = redeem(url).expect(201)["launch"]
    assert opened == {"table": RED_DOG, "currency": "FUN", "locale": "de"} | dict.fromkeys(
        ["return_url", "deposit_url", "history_url", "reminder_minutes"]
    )
    assert (redeem(url).status, Launch.objects.count()) == (401, 0)


def test_a_demo_is_played_for_play_money_with_no_call(wallet):
    for vip_only in (False, True):
        Table.objects.filter(slug=RED_DOG).update(vip_only=vip_only)
        visitor = signed_in(wallet.client().launch_demo({"game": RED_DOG}))
        visitor.finish(visitor.red_dog().expect(201))
        assert visitor.red_dog(currency="USD").refusal == (400, "currency_not_offered", "currency")
    assert (wallet.calls, Player.objects.filter(test=True).count()) == ([], 2)


def test_a_secret_is_rotated_with_an_overlap(clock, wallet, ann, stack):
    stack("7c 7d 7h")
    old, new = wallet.secret, command("rotate_wallet_secret", "acme", "--overlap", "2").strip()
    assert new not in str(OperatorWallet.objects.values().get())
    for wallet.secret in (old, new):
        wallet.launch()
        assert ann.red_dog(currency="USD").expect(201)["balance"] == wallet.balance_of(ann)
    assert [it.tries for it in Transfer.objects.order_by("id")] == [1, 1, 1, 1]
    assert [it.kind for it in wallet.calls] == ["bet", "bet", "win", "win", "bet", "win"]
    with pytest.raises(Refusal, match="another would end it"):
        command("rotate_wallet_secret", "acme")

    clock.advance(hours=2)
    wallet.secret = old
    assert refusal(wallet.client().launch_real, REAL)[1] == "403"
    assert ann.red_dog(currency="USD").refusal[1] == "wallet_unavailable"
    command("rotate_wallet_secret", "acme", "--overlap", "0")
    assert refusal(wallet.client(secret=new).launch_real, REAL)[1] == "403"


def test_the_commands_refuse_what_could_not_work(settings, wallet):
    for arguments, message in [
        (("create_operator", "brio", "--wallet-url", "wallet.example"), "such as https"),
        (("create_operator", "brio", "--wallet-url", ""), "such as https"),
        (("set_wallet_url", "acme", f"{wallet.url}?key=1"), "no \\? or #"),
        (("set_wallet_url", "house", wallet.url), "no wallet of its own"),
        (("rotate_wallet_secret", "nobody"), "no operator"),
        (("rotate_wallet_secret", "acme", "--overlap", "-1"), "from 0 to"),
    ]:
        with pytest.raises((CommandError, Refusal), match=message):
            command(*arguments)
    command("set_wallet_url", "Acme", f" {wallet.url}/v2/ ")
    assert OperatorWallet.objects.get().url == f"{wallet.url}/v2"
    settings.OUTBOUND_NETWORKS = []
    with pytest.raises(CommandError, match="may not be called"):
        command("create_operator", "brio", "--wallet-url", wallet.url)
    assert not models.Operator.objects.filter(slug="brio").exists()


def test_our_payment_routes_cannot_move_the_players_money(wallet, ann):
    acme, before = Operator.named("acme"), ann.standing()
    for dry_run in (True, False):
        for pay in (acme.deposit, acme.withdraw):
            assert pay(ann, "5", dry_run=dry_run).refusal == (409, "wallet_at_operator", None)
    assert ann.standing() == before


def test_a_token_from_our_own_launch_route_plays_from_the_wallet_too(wallet, stack):
    stack("7c 7d 7h")
    acme, wallet.books.balances["bob"] = Operator.named("acme"), Decimal(5)
    bob = acme.new_player(external_id="bob")
    assert bob.red_dog(currency="USD").refusal[1] == "currency_not_offered"
    acme.post(f"operator/players/{bob.id}/tokens", currency="USD").expect(201)
    assert bob.red_dog(currency="USD").expect(201)["balance"] == "16.00"


def test_each_game_and_class_has_its_own_thumbnail(wallet, anyone, client):
    games = anyone.get("operator/games?operator=acme").expect(200)["games"]
    pictures = {urlsplit(it["thumbnail"]).path for it in games}
    assert len({b"".join(client.get(it).streaming_content) for it in pictures}) == 8
