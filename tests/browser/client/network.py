"""A slow network, on which the test decides when each request goes through."""

import pytest

DEALS, DECISIONS = "**/api/v1/rounds", "**/actions"
CANCELLATIONS = "**/rounds/cancellations"
TOTALS = "**/api/v1/me/totals"
PLAYER = "**/api/v1/me"  # The first thing that every screen asks for.


class Held:
    """Holds the next request to `url` until it is released."""

    def __init__(self, page, url):
        self.page, self.url, self.routes = page, url, []
        page.route(url, lambda route: self.routes.append(route), times=1)

    def wait(self):
        for _ in range(2000):
            if self.routes:
                return self.routes[0]
            self.page.wait_for_timeout(10)
        pytest.fail(f"The page never asked for {self.url}")

    def release(self):
        route = self.wait()
        route.continue_()
        route.request.response().body()


class Stray:
    """The page gets no answer to a request to `url`, while the network keeps its first copy."""

    def __init__(self, page, url):
        self.copies = []
        page.route(url, lambda route: self.copies.append(route.request) or route.abort())

    def arrive(self, visitor):
        request = self.copies[0]
        key = {"Idempotency-Key": request.headers["idempotency-key"]}
        path = request.url.partition("/api/v1/")[2]
        return visitor.api.send("POST", path, request.post_data_json, key)


def lose_the_answer(route):
    route.fetch()
    route.abort()


def posts(page):
    """A list that gains the address of each POST from now on, unless it is a cancellation."""
    sent = []

    def note(request):
        if request.method == "POST" and not request.url.endswith("/cancellations"):
            sent.append(request.url)

    page.on("request", note)
    return sent


def refuse(page, url, status, code, *, retry_after, **meta):
    """Refuses the next request to `url`, in the API's error shape."""
    error = {"code": code, "detail": "Words for a programmer.", "attr": None}
    answer = {"errors": [error | ({"meta": meta} if meta else {})]}
    headers = {"Retry-After": str(retry_after)}
    page.route(
        url, lambda route: route.fulfill(status=status, json=answer, headers=headers), times=1
    )
