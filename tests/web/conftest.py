import json
import shutil
import threading
from http.client import HTTPConnection
from pathlib import Path

import pytest

from riad.composition import gather
from riad.web.rules_files import RulesFiles
from riad.web.server import listen, server_for
from riad.web.shelf import Shelf
from riad.web.table import Setup, Table
from shipped import load

BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")  # lightest first
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
MODULE_HEAD = "format: 1\nmodule: house\ngame: vault\n"


class Served:
    """A table on a port of its own, and a client that talks to it as the page does."""

    def __init__(self, table):
        self.table, self.heard = table, []
        listener = listen(0)
        self.port = listener.getsockname()[1]
        self.address = f"http://127.0.0.1:{self.port}/"
        self._server = server_for(table)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()

    def stop(self):
        self._server.should_exit = self._server.force_exit = True

    def http(self, method, path, body=None, **headers):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            connection.request(method, path, body, {"Content-Type": "application/json"} | headers)
            response = connection.getresponse()
            return response.status, response.read().decode(), response.headers
        finally:
            connection.close()

    def attempt(self, request, **body):
        status, text, _ = self.http("POST", f"/api/{request}", json.dumps({"version": self.table.version} | body))
        self.heard.append(text)
        return status, json.loads(text)

    def __call__(self, request, **body):
        status, data = self.attempt(request, **body)
        assert status == 200, data
        return data

    def refusal(self, request, **body):
        status, data = self.attempt(request, **body)
        assert 400 <= status < 500, data
        return data["error"] + "\n".join(data.get("faults", ()))

    def play(self, *moves):
        """Each person takes the seat when their turn comes."""
        for move in moves:
            self("sit", seat=self.table.game.current_player)
            named = (each for each in self.table.game.legal_moves() if move in (each, each.option))
            picture = self("move", move=next(named, move))
        return picture


@pytest.fixture
def vault(tmp_path):
    folder = tmp_path / "vault"
    folder.mkdir()
    shutil.copy(Path(__file__).with_name("vault.yaml"), folder / "game.yaml")
    return folder


@pytest.fixture
def house(tmp_path):
    """Writes the sections of a module for the vault, and gives its path. Each version has its own length."""
    path, versions = tmp_path / "house.yaml", []

    def write(sections=""):
        versions.append(sections)
        path.write_text(MODULE_HEAD + sections + "\n" * len(versions), encoding="utf-8")
        return path

    write.path = write()
    return write


@pytest.fixture
def serve(tmp_path, vault, house):
    """Starts a server; by default for two people at the vault. A second call is a restart on the same saves."""
    running = []

    def start(game=None, modules=(), seats=("human", "human"), seed=1, settings=None):
        game, modules = (game, modules) if game else (vault, [house.path])
        files = RulesFiles(lambda: gather(game, modules, settings), [tmp_path, vault])
        if all(isinstance(name, str) for name in (game, *modules)):
            load(game, modules, (settings or {}).items())  # shipped rules stay loaded for the next test
        running.append(Served(Table(files, Shelf(tmp_path / "saves", "table"), Setup(None, seed, seats))))
        return running[-1]

    yield start
    for served in running:
        served.stop()


@pytest.fixture(scope="module")
def window():
    """Tests share it, since it is slow to open. Each server has its own port, so pages share no storage."""
    playwright = pytest.importorskip("playwright.sync_api")
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        pytest.skip(f"the tests in a browser need one of these on PATH: {', '.join(BROWSERS)}")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=path, args=QUIET)
        context = browser.new_context(viewport={"width": 1366, "height": 768})
        context.new_page()  # a blank page, so that the window stays open between tests
        yield context


@pytest.fixture
def visit(window):
    """Opens a table's page on a laptop's screen. No script may fail, and nothing may come from elsewhere."""
    mishaps = []

    def open_page(served, motion="reduce"):
        page = window.new_page()
        page.emulate_media(reduced_motion=motion)
        page.on("pageerror", mishaps.append)
        page.on("request", lambda each: each.url.startswith(served.address) or mishaps.append(each.url))
        page.goto(served.address)
        page.wait_for_selector("#decision h2")
        return page

    yield open_page
    for page in window.pages[1:]:
        page.close()
    assert mishaps == []
