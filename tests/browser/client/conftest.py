import pytest
from playwright.sync_api import expect

from tests.browser.client.visitor import Visitor

expect.set_options(timeout=20_000)


@pytest.fixture
def visitor(page, server, server_operator):
    return Visitor(page, server, server_operator)


@pytest.fixture
def phone(open_page, server, server_operator):
    screen = {"width": 375, "height": 667}
    with open_page(viewport=screen, has_touch=True, is_mobile=True) as page:
        yield Visitor(page, server, server_operator)
