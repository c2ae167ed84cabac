import os

import pytest
import pytest_asyncio

from tests.net.page.phone import CHROMIUM, chromium


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def shared_browser():
    if not CHROMIUM and not os.environ.get("CARDTUI_TEST_ALL"):
        pytest.skip("the guests' page is not tested: that needs Chromium")
    assert CHROMIUM
    async with chromium() as opened:
        yield opened


@pytest_asyncio.fixture(loop_scope="session")
async def browser(shared_browser):
    yield shared_browser
    for context in shared_browser.contexts:
        await context.close()
