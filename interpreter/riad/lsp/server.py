"""The protocol's requests and notifications."""

from __future__ import annotations

import sys
from importlib.metadata import version
from pathlib import Path

from lsprotocol import types
from lsprotocol.types import CompletionItemKind as Icon
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from riad.composition.finding import real_path, shown_name
from riad.diagnostics import SourceFile, Span
from riad.lsp.analysis import MoreFaults
from riad.lsp.checker import PAUSE, Checker
from riad.lsp.cursor import cursor_at
from riad.lsp.file_words import Question
from riad.lsp.places import offset_of, range_of
from riad.lsp.terms import Term, described

_ICONS = {
    "key": Icon.Property,
    "keyword": Icon.Keyword,
    "kind": Icon.Class,
    "member": Icon.EnumMember,
    "field": Icon.Field,
    "value": Icon.Constant,
    "step": Icon.Method,
    "function": Icon.Function,
    "file": Icon.Module,
}
_WATCHED = "**/*.{yaml,yml,csv,tsv}"
_Asking = types.CompletionParams | types.HoverParams | types.DefinitionParams


def serve(more_faults: MoreFaults) -> bool:
    """Returns whether the editor asked for a shutdown before it left. `more_faults` adds to the checks of rules."""
    server = LanguageServer("riad", version("riad"), text_document_sync_kind=types.TextDocumentSyncKind.Full)
    checker = Checker(server, more_faults)
    _follow_files(server, checker)
    _answer_questions(server, checker)
    shutdowns: list[None] = []
    server.feature(types.SHUTDOWN)(lambda params: shutdowns.append(params))
    with open(sys.stdout.fileno(), "wb", closefd=False) as output:  # pygls closes what it is given
        server.start_io(stdout=output)
    return bool(shutdowns)


def _path(uri: str) -> Path | None:
    found = to_fs_path(uri) if uri.startswith("file:") else None
    return real_path(found) if found else None


def _follow_files(server: LanguageServer, checker: Checker) -> None:
    def take(uri: str, number: int, pause: float) -> None:
        if path := _path(uri):
            checker.put(path, uri, server.workspace.get_text_document(uri).source, number, pause)

    @server.feature(types.INITIALIZED)
    def watch(_: types.InitializedParams) -> None:
        workspace = server.client_capabilities.workspace
        if workspace and workspace.did_change_watched_files and workspace.did_change_watched_files.dynamic_registration:
            options = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher(_WATCHED)])
            wanted = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            server.client_register_capability(types.RegistrationParams([wanted]))

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: types.DidOpenTextDocumentParams) -> None:
        take(params.text_document.uri, params.text_document.version, 0)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def changed(params: types.DidChangeTextDocumentParams) -> None:
        take(params.text_document.uri, params.text_document.version, PAUSE)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        if path := _path(params.text_document.uri):
            checker.close(path)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def saved(_: types.DidSaveTextDocumentParams) -> None:
        checker.check_soon()

    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def changed_on_disk(_: types.DidChangeWatchedFilesParams) -> None:
        checker.check_soon()


def _answer_questions(server: LanguageServer, checker: Checker) -> None:
    async def question(params: _Asking) -> Question | None:
        path = _path(params.text_document.uri)
        if path is None or path not in checker.files or not checker.files[path].is_ours:
            return None
        source = SourceFile(shown_name(path), checker.files[path].text)
        cursor = cursor_at(source.text, offset_of(source, params.position, server.workspace.position_codec))
        return Question(path, source, cursor, await checker.knowledge(path)) if cursor else None

    def word_range(asked: Question) -> types.Range:
        return range_of(Span(asked.source, asked.cursor.start, asked.cursor.end), server.workspace.position_codec)

    @server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=["."]))
    async def complete(params: types.CompletionParams) -> list[types.CompletionItem]:
        if (asked := await question(params)) is None:
            return []
        terms: dict[str, Term] = {}
        for term in asked.terms():
            terms.setdefault(term.name, term)
        typed = types.Range(word_range(asked).start, params.position)
        return [
            types.CompletionItem(
                term.name,
                kind=_ICONS.get(term.sort, Icon.Variable),
                detail=term.detail or None,
                documentation=term.about or None,
                sort_text=f"{rank:05}",
                text_edit=types.TextEdit(typed, term.insert or term.name),
            )
            for rank, term in enumerate(terms.values())
        ]

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    async def hover(params: types.HoverParams) -> types.Hover | None:
        asked = await question(params)
        term = asked.meaning() if asked else None
        if not (asked and term and (term.detail or term.about or term.span)):
            return None
        document = server.client_capabilities.text_document
        formats = document.hover.content_format if document and document.hover else None
        kind = types.MarkupKind((formats or [types.MarkupKind.PlainText])[0])
        words = types.MarkupContent(kind, described(term, asked.knowledge, markdown=kind == types.MarkupKind.Markdown))
        return types.Hover(words, word_range(asked))

    @server.feature(types.TEXT_DOCUMENT_DEFINITION)
    async def definition(params: types.DefinitionParams) -> types.Location | None:
        asked = await question(params)
        term = asked.meaning() if asked else None
        return checker.location(term.span) if term and term.span else None
