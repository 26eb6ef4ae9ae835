"""What the protocol asks of a server, whatever the editor."""

import asyncio
import sys

import pytest
from lsprotocol import types
from pygls.lsp.client import LanguageClient

MODULE = "format: 1\nmodule: mine\ngame: goofspiel\nvalues:\n  more: cards + 1\n"


class Client(LanguageClient):
    async def server_exit(self, server):
        self.left = server.returncode, await server.stderr.read()


async def hover_and_leave(uri, shuts_down):
    client = Client("tests", "1")
    client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: None)
    await client.start_io(sys.executable, "-m", "riad", "lsp")
    await client.initialize_async(types.InitializeParams(types.ClientCapabilities()))
    hover = None
    if shuts_down:
        client.text_document_did_open(types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, "yaml", 1, MODULE)))
        hover = await client.text_document_hover_async(
            types.HoverParams(types.TextDocumentIdentifier(uri), types.Position(4, 10))
        )
        await client.shutdown_async(None)
    client.exit(None)
    while not hasattr(client, "left"):
        await asyncio.sleep(0.02)
    await client.stop()
    return hover, *client.left


@pytest.mark.parametrize("shuts_down", [True, False])
def test_a_plain_editor_gets_plain_text_and_the_right_exit_code(tmp_path, shuts_down):
    talk = hover_and_leave((tmp_path / "mine.yaml").as_uri(), shuts_down)
    hover, code, errors = asyncio.run(asyncio.wait_for(talk, 60))
    assert (code, errors) == (0 if shuts_down else 1, b"")
    if shuts_down:
        assert hover.contents.kind == "plaintext"
        assert hover.contents.value.startswith("cards") and "```" not in hover.contents.value


def test_the_modules_of_the_project_file_are_loaded(editor):
    patch = editor.head + "patch:\n  values.basket: 4\n"
    editor.write("house.yaml", "format: 1\nmodule: house\ngame: orchard\npatch:\n  values.basket: 3\n")
    editor.type("mine.yaml", patch)
    assert [each for each in editor.faults("mine.yaml") if each.severity == types.DiagnosticSeverity.Error] == []
    editor.write("riad.yaml", "format: 1\nmodules:\n  orchard: [house.yaml]\n")
    editor.type("mine.yaml", patch + "\n")
    assert any("house" in each.message for each in editor.faults("mine.yaml"))


def test_hover_works_on_rules_with_faults(editor):
    assert "basket" in editor.hover(editor.head + "actions:\n  broken: gain basket plums\n  fine: bro‸ken\n")
