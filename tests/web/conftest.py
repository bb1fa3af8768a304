import os
import shutil
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest

from exactreg.web import runtime
from exactreg.web.catalog import catalog
from exactreg.web.page import page
from exactreg.web.server import Server
from tests.web.driver import NODE_MODULES, Driver


@pytest.fixture(scope="session")
def pyodide():
    with pytest.MonkeyPatch.context() as patch:
        folder = os.environ.get("EXACTREG_RUNTIME") or NODE_MODULES / "pyodide"
        patch.setenv("EXACTREG_RUNTIME", str(folder))
        if not runtime.is_here():
            pytest.skip("Pyodide is not here. Run npm install, or set EXACTREG_RUNTIME.")
        yield Path(folder)


@pytest.fixture(scope="session")
def server():
    with Server(page("exactreg", "app.js", catalog(is_served=True), None), 0) as own:
        threading.Thread(target=own.serve_forever, daemon=True).start()
        yield own
        own.shutdown()


@pytest.fixture(scope="session")
def open_page():
    """Opens an address in Chromium. Any request for another address is refused, and fails."""
    playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed.")
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "chrome"))), None)
    if path is None:
        pytest.skip("There is no Chromium on the PATH.")

    @contextmanager
    def opened(address):
        with browser.new_context(offline=address.startswith("file:")) as context:
            driver = Driver(context.new_page(), address)
            yield driver
            assert not driver.faults

    with (
        playwright.sync_playwright() as tools,
        tools.chromium.launch(executable_path=path) as browser,
    ):
        yield opened
