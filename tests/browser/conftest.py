import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

FLAGS = [
    "--disable-gpu",  # With no graphics card, Chromium would emulate one.
    # No request leaves this machine. Routing every request through a test is much slower.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.*, EXCLUDE localhost",
]


def find_chromium(*, whole=False):
    """The program in CHROMIUM, or else the first that is installed. `whole` passes over a shell."""
    # The first is the same engine with no window around it, and needs less of the CPU.
    names = ["chromium-headless-shell", "chromium", "chromium-browser"]
    if chosen := os.environ.get("CHROMIUM"):
        if not shutil.which(chosen):
            pytest.fail(f"CHROMIUM is {chosen}, which is not a program.", pytrace=False)
        names = [chosen]
    for name in names:
        if (program := shutil.which(name)) and not (whole and "headless" in name):
            return program
    kind = "a Chromium that is not the headless shell" if whole else "Chromium"
    pytest.skip(f"This needs {kind}: apt install chromium, or set CHROMIUM to its path")


@pytest.fixture(scope="package")
def browser():
    program = find_chromium()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


@pytest.fixture
def open_page(server, browser):
    """Opens a page that fails its test on a script error or a request to another host."""

    @contextmanager
    def open_page(**options):
        faults = []

        def stay_home(request):
            if request.url.startswith("http") and not request.url.startswith(server.url):
                faults.append(f"Asked for {request.url}")

        # Painting takes much of a test's time. Fewer device pixels leave the layout as it is.
        options.setdefault("device_scale_factor", 0.25)
        with browser.new_context(base_url=server.url, **options) as context:
            context.on("request", stay_home)
            page = context.new_page()
            page.on("pageerror", lambda error: faults.append(str(error)))
            yield page
        assert faults == []

    return open_page


@pytest.fixture
def page(open_page):
    with open_page() as page:
        yield page
