from casino.refusals import Meta, Unavailable


class WalletUnavailable(Unavailable):
    """No card was dealt and no decision taken. A stake that the wallet took is given back."""

    wait = 5

    def __init__(
        self, detail: str = "The operator's wallet is not answering.", *, meta: Meta | None = None
    ) -> None:
        super().__init__("wallet_unavailable", f"{detail} Try again shortly.", meta=meta)
