from contextlib import ExitStack

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.browsing import DESKTOP, broken_pictures, launch, watch
from tests.web.serving import PATIENCE, LiveServer
from tests.web.sitters import Sitter

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with LiveServer(tmp_path_factory.mktemp("table")) as live:
        yield live


@pytest.fixture
def client(server):
    with httpx.Client(base_url=server.url, timeout=PATIENCE / 1000, trust_env=False) as http:
        yield http


@pytest.fixture(scope="module")
def browser():
    """For one module only: while Playwright runs, no other test could start an event loop."""
    with sync_playwright() as playwright, launch(playwright) as chromium:
        yield chromium


@pytest.fixture
def new_page(browser, server):
    """Opens pages as separate browsers would. A console error or a broken picture in any of them fails the test."""
    opened = []

    def open_one(**settings):
        page = browser.new_context(**{"base_url": server.url, "viewport": DESKTOP, **settings}).new_page()
        page.set_default_timeout(PATIENCE)
        page.faults = watch(page)
        opened.append(page)
        return page

    yield open_one
    faults = [fault for page in opened for fault in [*page.faults, *broken_pictures(page)]]
    for page in opened:
        page.context.close()
    assert not faults


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def sitter(server):
    """Makes players, each with a token of its own."""
    with ExitStack() as stack:
        yield lambda: stack.enter_context(Sitter(server))
