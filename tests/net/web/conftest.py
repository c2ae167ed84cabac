"""Fixtures for the web page's tests: a running Chromium, and deal files."""

import os

import pytest
import pytest_asyncio

from tests.net.web.phone import AXE_PATH, CHROMIUM_PATH, chromium


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def shared_browser():
    """Start one Chromium for all the tests in this pytest process.

    If Chromium or axe-core is missing the tests are skipped, unless CARDTUI_TEST_ALL is set.
    """
    has_tools = CHROMIUM_PATH and AXE_PATH.exists()
    if not has_tools and not os.environ.get("CARDTUI_TEST_ALL"):
        pytest.skip("the guests' page is not tested: that needs Chromium, and Node for axe-core")
    assert CHROMIUM_PATH
    async with chromium() as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="session")
async def browser(shared_browser):
    """Provide the shared Chromium, and close the test's pages when the test ends."""
    yield shared_browser
    for context in shared_browser.contexts:
        await context.close()


@pytest.fixture
def write_deal(tmp_path):
    """Provide a function that saves text as a deal file and returns the file's path."""

    def write(text):
        path = tmp_path / "deal.txt"
        path.write_text(text, encoding="utf-8")
        return path

    return write
