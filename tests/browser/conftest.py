"""Real Chromium, on the served app and on the exported one."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driver import Lab, launch_chromium
from tests.browser.servers import app_server, export_server

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        chromium = launch_chromium(playwright)
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def served():
    """The address of ``centroid-lab serve``."""
    with app_server() as address:
        yield address


@pytest.fixture(scope="session")
def exported():
    """The address of ``centroid-lab export``'s folder."""
    with export_server() as address:
        yield address


@pytest.fixture(params=["served", "exported"])
def home(request):
    """Runs a test twice, once at each address."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def visit(browser):
    """Opens the app in a new browser profile. Console errors and outside requests fail the test."""
    labs = []

    def open_lab(address, query="", **options):
        labs.append(Lab(browser, **options))
        return labs[-1].open(address, query)

    yield open_lab
    for lab in labs:
        lab.close()
    assert [problem for lab in labs for problem in lab.problems] == []


@pytest.fixture
def lab(browser):
    """A page that is not opened yet, so that a test can stand between it and the host."""
    lab = Lab(browser)
    yield lab
    if not lab.page.is_closed():
        lab.page.unroute_all(behavior="ignoreErrors")
    lab.close()
