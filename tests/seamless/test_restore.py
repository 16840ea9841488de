from tests.harness.processes import manage
from tests.hosting.test_restore import restored_copy
from tests.seamless.conftest import lose_request, only, settle
from tests.seamless.test_owed import STRAIGHT, poker, void


def test_calls_that_a_restored_database_makes_again_move_no_money(
    committed, postgres, wallet, ann, stack, tmp_path
):
    stack(STRAIGHT)
    wallet.answer = only("win", lose_request, times=1)
    round = poker(ann).expect(201)
    env = restored_copy(committed, postgres, tmp_path, "restored_seamless")
    void(round)
    settle()
    sent = [call.body for call in wallet.calls if call.kind == "rollback"]
    wallet.calls.clear()

    env["CASINO_OUTBOUND_NETWORKS"] = "127.0.0.0/8"
    printed = manage("after_restore", env=env).stdout
    assert "hold their players' money: acme." in printed
    manage("run_jobs", "--once", env=env)
    assert [call.body for call in wallet.calls] == sent
    assert (len(sent), wallet.balance_of(ann)) == (2, "100.00")
