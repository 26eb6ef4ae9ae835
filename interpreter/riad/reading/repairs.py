"""Finds the line to blame for a wrong indent or a lost colon.

YAML often reads on past such a slip, and stumbles only later or builds another tree. So the lines that look out of
place are mended one at a time, and a mend that leaves the file faultless is reported in place of what it caused.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

from riad.diagnostics import Diagnostic, Report, SourceFile, Span
from riad.reading.codes import (
    BAD_NAME,
    DUPLICATE,
    INDENT,
    MISSING_KEY,
    UNKNOWN_KEY,
    WRONG_VALUE,
    YAML_COLON,
    YAML_SYNTAX,
)
from riad.reading.nodes import Node
from riad.reading.parser import parse_yaml
from riad.reading.schemas import MOST_FAULTS, check_schema

_MOST_TRIES = 40
_MOST_CHARACTERS_TRIED = 400_000
_SYMPTOMS = {
    code.name for code in (YAML_SYNTAX, YAML_COLON, DUPLICATE, UNKNOWN_KEY, MISSING_KEY, WRONG_VALUE, BAD_NAME)
}
_OPENS = re.compile(r":( +[|>][-+]?)? *(#.*)?$")
_LOST_COLON = re.compile(r"([^:]*[^:\s|>+-])(?: +[|>][-+]?)? *")


@dataclass(frozen=True)
class _Line:
    number: int
    start: int
    indent: int
    content: str


def read_document(source: SourceFile, schema_name: str, report: Report, origin: str = "") -> Node | None:
    """`parse_yaml` and `check_schema` together. Returns the tree only if it has no fault."""

    def faults_of(text: str) -> list[Diagnostic]:
        return _read(SourceFile(source.name, text), schema_name, origin)[1]

    tree, faults = _read(source, schema_name, origin)
    slip = _slip(source, faults, faults_of) if faults else None
    report.add(*([slip] if slip else faults[:MOST_FAULTS]))
    return None if faults else tree


def _read(source: SourceFile, schema_name: str, origin: str) -> tuple[Node | None, list[Diagnostic]]:
    report = Report()
    if tree := parse_yaml(source, report, origin):
        check_schema(tree, schema_name, report)
    return tree, report.diagnostics


def _slip(source: SourceFile, faults: list[Diagnostic], faults_of: Callable[[str], object]) -> Diagnostic | None:
    if any(fault.code not in _SYMPTOMS for fault in faults):
        return None
    tries = min(_MOST_TRIES, _MOST_CHARACTERS_TRIED // max(len(source.text), 1))
    for line, mended, slip in islice(_mends(source, faults[0]), tries):
        end = line.start + line.indent + len(line.content)
        if not faults_of(source.text[: line.start] + mended + source.text[end:]):
            return slip
    return None


def _lines(source: SourceFile) -> list[_Line]:
    lines = []
    for index, text in enumerate(source.text.split("\n")):
        content = text.lstrip(" ")
        if content.strip() and not content.startswith("#"):
            lines.append(_Line(index + 1, source.line_starts[index], len(text) - len(content), content))
    return lines


def _usual_step(lines: list[_Line]) -> int:
    steps = Counter(below.indent - above.indent for above, below in pairwise(lines) if below.indent > above.indent)
    return steps.most_common(1)[0][0] if steps else 2


def _jars(above: _Line, below: _Line, step: int) -> bool:
    """Whether two neighbouring lines break the file's habit of indenting."""
    rise = below.indent - above.indent
    if _OPENS.search(above.content) and not below.content.startswith("- "):
        return rise != step and not (above.content.startswith("- ") and rise == step + 2)
    return rise > step or rise % step != 0


def _mends(source: SourceFile, fault: Diagnostic) -> Iterator[tuple[_Line, str, Diagnostic]]:
    """Each suspect line with a mended form of it, and what to say if that is the cure."""
    lines = _lines(source)
    step = _usual_step(lines)
    margin = _Line(0, 0, 0, "")
    suspects = []
    for above, line, below in zip([margin, *lines], lines, [*lines[1:], margin], strict=False):
        if line.number == fault.line and fault.hint.startswith("did you mean"):
            continue  # a misspelt key might pass as a name at another level, and that would be no cure
        oddness = _jars(above, line, step) + _jars(line, below, step) + (line.indent % step != 0)
        distance = line.number - fault.line
        # YAML stops at or just after a slip; a key that is missing may have slid out of its entry.
        is_near = fault.code == YAML_SYNTAX.name and (line.number == fault.line or below.number == fault.line)
        slid_out = fault.code == MISSING_KEY.name and distance > 0 and line.indent < above.indent
        lost_colon = below.indent > line.indent and ":" not in line.content and fault.code == YAML_SYNTAX.name
        if oddness or is_near or slid_out or (lost_colon and distance <= 0):
            suspects.append(((abs(distance) // 20, -oddness, abs(distance)), above, line, below))
    for _, above, line, below in sorted(suspects, key=lambda suspect: suspect[0]):
        start = line.start + line.indent
        place = Span(source, start, start + len(line.content.partition(": ")[0].rstrip()))
        if below.indent > line.indent and (found := _LOST_COLON.fullmatch(line.content)):
            mended = f"{' ' * line.indent}{line.content[: found.end(1)]}:{line.content[found.end(1) :]}"
            yield line, mended, YAML_SYNTAX.at(place, "this key has no colon after it", f"write `{mended.strip()}`")
        indents = (below.indent - step, below.indent, above.indent + step, above.indent, line.indent + step)
        for indent in dict.fromkeys((*indents, line.indent - step)):
            if indent >= 0 and indent != line.indent and abs(indent - line.indent) <= 2 * step:
                message = f"this line is indented by {line.indent}, which doesn't fit the lines around it"
                hint = f"indent it by {indent} spaces" if indent else "start it at the margin"
                yield line, " " * indent + line.content, INDENT.at(place, message, hint)
