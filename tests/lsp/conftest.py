"""pygls' own client, speaking to a real `riad lsp` process."""

import asyncio
import sys
from itertools import count
from pathlib import Path

import pytest
from lsprotocol import types
from pygls.lsp.client import LanguageClient
from pygls.uris import to_fs_path

GAME = """\
format: 1
game: orchard
players: {min: 2, max: 4}
include: [trees.yaml]

zones:
  nursery: {of: tree}
  garden: {of: tree, per: player, active: true}

values:
  basket: {is: 2, about: Apples to a picking., assumed: Not printed.}

phases:
  setup: move every tree to nursery
  play: repeat 5 times for each player do turn

actions:
  harvest(tree): tree.crop

choices:
  turn:
    options:
      pick: gain basket apples
      plant: |
        choose young from nursery
        pay young.price
        move young to my garden
        harvest(young)
"""
TREES = """\
format: 1
kinds:
  fruit: {counted: true}
  tree:
    fields:
      price: {type: cost, about: What planting costs.}
      crop: effect
      bears: {type: fruit, default: apple}
components:
  fruit: [apple, pear]
  tree:
    sapling: {copies: 6, price: 1 apple, crop: gain 1 this.bears}
"""
HEAD = "format: 1\nmodule: mine\ngame: orchard\n"
CURSOR = "‸"
MARKDOWN = types.TextDocumentClientCapabilities(hover=types.HoverClientCapabilities(content_format=["markdown"]))
PATIENCE = 60  # seconds; only a server that is broken uses them up


class Editor:
    """Files go by their names in a folder that holds the game. In their text, ‸ is the cursor."""

    def __init__(self, loop, client, folder):
        self.run = lambda job: loop.run_until_complete(asyncio.wait_for(job, PATIENCE))
        self.client, self.folder = client, folder
        self.versions, self.cursors = {}, {}

    def uri(self, name):
        return (self.folder / name).as_uri()

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")

    def type(self, name, text):
        """Opens the file or changes it, and saves nothing."""
        lines = text.partition(CURSOR)[0].split("\n")
        self.cursors[name] = types.Position(len(lines) - 1, len(lines[-1].encode("utf-16-le")) // 2)
        is_open, self.versions[name] = name in self.versions, next(self.client.versions)
        uri, version, text = self.uri(name), self.versions[name], text.replace(CURSOR, "")
        if is_open:
            document = types.VersionedTextDocumentIdentifier(version, uri)
            change = types.TextDocumentContentChangeWholeDocument(text)
            self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        else:
            document = types.TextDocumentItem(uri, "yaml", version, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(document))

    def close(self, name):
        del self.versions[name]
        self.client.text_document_did_close(
            types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(self.uri(name)))
        )

    def published(self, name):
        return [each for each in self.client.published if each.uri == self.uri(name)]

    def faults(self, name, until=lambda _: True):
        async def wait():
            while True:
                last = self.published(name)[-1:]
                if last and last[0].version == self.versions.get(name) and until(list(last[0].diagnostics)):
                    return list(last[0].diagnostics)
                await asyncio.sleep(0.01)

        return self.run(wait())

    def _ask(self, request, params, name, text):
        self.type(name, text)

        async def ask():
            return await request(params(types.TextDocumentIdentifier(self.uri(name)), self.cursors[name]))

        return self.run(ask())

    def items(self, text, name="mine.yaml"):
        return self._ask(self.client.text_document_completion_async, types.CompletionParams, name, text)

    def offered(self, text, name="mine.yaml"):
        return [item.label for item in sorted(self.items(text, name), key=lambda item: item.sort_text)]

    def hover(self, text, name="mine.yaml"):
        found = self._ask(self.client.text_document_hover_async, types.HoverParams, name, text)
        return found and found.contents.value

    def definition(self, text, name="mine.yaml"):
        """The file's name, and the line from 1, and the column from 0."""
        found = self._ask(self.client.text_document_definition_async, types.DefinitionParams, name, text)
        return found and (Path(to_fs_path(found.uri)).name, found.range.start.line + 1, found.range.start.character)


@pytest.fixture(scope="package")
def connection():
    loop, client = asyncio.new_event_loop(), LanguageClient("tests", "1")
    client.published, client.versions = [], count(1)

    @client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    def keep(params):
        client.published.append(params)

    async def start():
        await client.start_io(sys.executable, "-m", "riad", "lsp", "--stdio")
        await client.initialize_async(types.InitializeParams(types.ClientCapabilities(text_document=MARKDOWN)))
        client.initialized(types.InitializedParams())

    async def stop():
        await client.shutdown_async(None)
        client.exit(None)
        await client.stop()

    loop.run_until_complete(asyncio.wait_for(start(), PATIENCE))
    yield loop, client
    loop.run_until_complete(asyncio.wait_for(stop(), PATIENCE))
    loop.close()


@pytest.fixture
def editor(connection, tmp_path):
    editor = Editor(*connection, tmp_path / "Obstgärten und so")
    editor.game, editor.trees, editor.head = GAME, TREES, HEAD
    editor.write("orchard/game.yaml", GAME)
    editor.write("orchard/trees.yaml", TREES)
    yield editor
    for name in list(editor.versions):
        editor.close(name)
