"""Keeps the open files checked, in a thread of its own, and tells the editor what is wrong."""

from __future__ import annotations

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from riad.composition.finding import is_for_riad
from riad.diagnostics import Diagnostic, Span
from riad.lsp.analysis import Analyst, Knowledge, MoreFaults, Texts
from riad.lsp.places import file_of, range_of
from riad.reading import source_from_text

PAUSE = 0.25  # seconds without a keystroke before checking starts
_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}
_TOP = types.Range(types.Position(0, 0), types.Position(0, 0))
_log = logging.getLogger(__name__)


@dataclass
class OpenFile:
    """`knowledge` is from the last text that composed, and `faults` include those that it led to in other files."""

    uri: str
    text: str
    version: int
    is_ours: bool
    knowledge: Knowledge | None = None
    faults: list[Diagnostic] = field(default_factory=list)
    checked: str | None = None  # the text that the faults are of


class Checker:
    def __init__(self, server: LanguageServer, more_faults: MoreFaults) -> None:
        self.files: dict[Path, OpenFile] = {}
        self._server, self._analyst = server, Analyst(more_faults)
        self._worker = ThreadPoolExecutor(1)
        self._task: asyncio.Task[None] | None = None
        self._marked: dict[Path, list[types.Diagnostic]] = {}  # what the editor shows now

    def put(self, path: Path, uri: str, text: str, version: int, pause: float) -> None:
        text = source_from_text("", text).text
        file = self.files.pop(path, None) or OpenFile(uri, text, version, is_ours=False)
        file.text, file.version, file.is_ours = text, version, file.is_ours or is_for_riad(path, text)
        self.files = {path: file, **self.files}
        if file.is_ours or path.suffix.lower() in (".csv", ".tsv"):
            self.check_soon(pause)

    def close(self, path: Path) -> None:
        if file := self.files.get(path):
            file.is_ours = False
            self._publish()
            del self.files[path]
            self.check_soon()

    def check_soon(self, pause: float = PAUSE) -> None:
        if self._task:
            self._task.cancel()
        self._task = asyncio.ensure_future(self._check_all(pause))

    async def knowledge(self, path: Path) -> Knowledge | None:
        """At once, unless the file has never yet been looked at."""
        file = self.files[path]
        if file.knowledge is None:
            await asyncio.wrap_future(self._worker.submit(self._learn, path, file, self._texts()))
        return file.knowledge

    def location(self, span: Span) -> types.Location | None:
        path = file_of(span)
        if path is None:
            return None
        now = self.files[path].text if path in self.files else None
        return types.Location(self._uri(path), range_of(span, self._server.workspace.position_codec, now))

    def _texts(self) -> Texts:
        return {path: file.text for path, file in self.files.items()}

    def _uri(self, path: Path) -> str:
        return self.files[path].uri if path in self.files else path.as_uri()

    async def _check_all(self, pause: float) -> None:
        """The file that was edited last comes first. The next edit cancels the rest."""
        await asyncio.sleep(pause)
        texts = self._texts()
        for path, file in [(path, file) for path, file in self.files.items() if file.is_ours]:
            try:
                faults = await asyncio.wrap_future(self._worker.submit(self._analyst.diagnostics, path, texts))
            except Exception as error:
                _log.exception("while checking %s", path)
                message = f"Riad has run into a fault of its own ({type(error).__name__}: {error}). Please report it."
                faults = [Diagnostic("", "error", Span(source_from_text(str(path), texts[path]), 0, 0), message)]
            file.faults, file.checked = faults, texts[path]
            self._publish(path)
            self._worker.submit(self._learn, path, file, texts)

    def _learn(self, path: Path, file: OpenFile, texts: Texts) -> None:
        """For the worker. With faulty rules it means another load, which the diagnostics needn't wait for."""
        file.knowledge = self._analyst.knowledge(path, texts, or_less=file.knowledge is None) or file.knowledge

    def _publish(self, fresh: Path | None = None) -> None:
        marks: dict[Path, list[types.Diagnostic]] = {path: [] for path in [*self._marked, *filter(None, [fresh])]}
        for path, file in self.files.items():
            for where, mark in self._marks(path, file) if file.is_ours else ():
                if mark not in marks.setdefault(where, []):
                    marks[where].append(mark)
        for path, found in marks.items():
            shown = self.files.get(path)
            if shown and shown.is_ours and shown.checked != shown.text:
                marks[path] = self._marked.get(path, [])  # its turn is to come
            elif path == fresh or found != self._marked.get(path, []):
                params = types.PublishDiagnosticsParams(self._uri(path), found, shown.version if shown else None)
                self._server.text_document_publish_diagnostics(params)
        self._marked = {path: found for path, found in marks.items() if found}

    def _marks(self, path: Path, file: OpenFile) -> list[tuple[Path, types.Diagnostic]]:
        marks = []
        for fault in file.faults:
            where = file_of(fault.span)
            if where not in self.files or self.files[where].text == fault.span.source.text or where == path:
                marks.append((where or path, self._mark(fault, is_placed=where is not None)))
        errors = [(where, mark) for where, mark in marks if mark.severity == _SEVERITIES["error"]]
        if errors and all(where != path for where, _ in errors):
            where, first = errors[0]
            cause = types.DiagnosticRelatedInformation(types.Location(self._uri(where), first.range), first.message)
            message = f"this file can't be fully checked while {where.name} has errors"
            notice = types.Diagnostic(_TOP, message, types.DiagnosticSeverity.Information, source="riad")
            notice.related_information = [cause]
            marks.append((path, notice))
        return marks

    def _mark(self, fault: Diagnostic, *, is_placed: bool) -> types.Diagnostic:
        places = ((self.location(span), words) for span, words in fault.related)
        return types.Diagnostic(
            range=range_of(fault.span, self._server.workspace.position_codec) if is_placed else _TOP,
            message=("" if is_placed else f"{fault.file}: ")
            + fault.message
            + (f"\n{fault.hint}" if fault.hint else ""),
            severity=_SEVERITIES[fault.severity],
            code=fault.code or None,
            source="riad",
            related_information=[types.DiagnosticRelatedInformation(place, words) for place, words in places if place],
        )
