import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="package")
def browser():
    # The first is the same engine with no window around it, and needs less of the CPU.
    names = "chromium-headless-shell", "chromium", "chromium-browser"
    program = next(filter(None, map(shutil.which, names)), None)
    if not program:
        pytest.skip("Install Chromium: apt install chromium")
    with sync_playwright() as playwright:
        # With no graphics card, Chromium would emulate one.
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])


@pytest.fixture
def open_page(server, browser):
    """Opens a page that fails its test on a script error or a request to another host."""

    @contextmanager
    def open_page(**options):
        faults = []

        def stay_home(route):
            faults.append(f"Asked for {route.request.url}")
            route.abort()

        with browser.new_context(base_url=server.url, **options) as context:
            context.route(lambda url: not url.startswith(server.url), stay_home)
            page = context.new_page()
            page.on("pageerror", lambda error: faults.append(str(error)))
            yield page
        assert faults == []

    return open_page


@pytest.fixture
def page(open_page):
    with open_page() as page:
        yield page
