import os

import pytest
import pytest_asyncio

from tests.net.web.phone import AXE, CHROMIUM, chromium


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def shared_browser():
    if not (CHROMIUM and AXE.exists()) and not os.environ.get("CARDTUI_TEST_ALL"):
        pytest.skip("the guests' page is not tested: that needs Chromium, and Node for axe-core")
    assert CHROMIUM
    async with chromium() as opened:
        yield opened


@pytest_asyncio.fixture(loop_scope="session")
async def browser(shared_browser):
    yield shared_browser
    for context in shared_browser.contexts:
        await context.close()


@pytest.fixture
def deal(tmp_path):
    def write(text):
        (tmp_path / "deal.txt").write_text(text, encoding="utf-8")
        return tmp_path / "deal.txt"

    return write
