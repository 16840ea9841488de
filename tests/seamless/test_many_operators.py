from casino.operators.models import Operator as Brand
from integrations.models import Webhook
from seamless.models import OperatorWallet
from tests.harness.office import url
from tests.seamless.conftest import lose_answer, only


def test_a_hundred_operators_take_as_many_queries_as_one(
    wallet, ann, staff, operator, count_statements, stack
):
    def queries():
        counts = []
        for read in (
            lambda: operator.get("/metrics").expect(200),
            lambda: staff.get("/admin/"),
            lambda: staff.get(url(Webhook, "changelist")),
        ):
            read()  # A key's first use is recorded, which takes a query.
            with count_statements() as statements:
                read()
            counts.append(len(statements))
        return counts

    stack("Ks Kd Kc")
    wallet.answer = only("win", lose_answer)
    ann.red_dog("1", currency="USD").expect(201)
    Webhook.objects.create(operator_id="acme", url="https://a.example", position=0)
    for_one = queries()

    for number in range(99):
        brand = Brand.objects.create(slug=f"brand-{number}", name=f"Brand {number}", seamless=True)
        OperatorWallet.objects.create(operator=brand, url="https://a.example")
        Webhook.objects.create(operator=brand, url="https://a.example", position=0)
    assert queries() == for_one
    watched = staff.get("/admin/").context["wallets"]
    assert len(watched) == 100
    assert [(it.operator, it.owed[0].to_players) for it in watched if it.owed or it.times] == [
        ("acme", 12_00)
    ]
