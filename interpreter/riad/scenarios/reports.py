"""A scenario's result, as text and as data."""

from __future__ import annotations

from collections.abc import Iterable

from riad.diagnostics import Diagnostic
from riad.diagnostics.render import as_json, plain, render
from riad.scenarios.running import Result

LOG_LINES = 40


def failure_text(result: Result, failures: Iterable[Diagnostic] | None = None, *, whole_log: bool = False) -> str:
    """What failed, with its lines, and the end of the log."""
    name = result.scenario.name
    heading = f"{'PASSED' if result.passed else 'FAILED'} {name.text} ({name.span.file}:{name.span.line})"
    lines = [plain(heading).replace("\n", " ")]
    lines += map(render, result.failures if failures is None else failures)
    shown = result.log if whole_log else result.log[-LOG_LINES:]
    if shown:
        cut = f", after {len(result.log) - len(shown)} lines that --log shows" if len(shown) < len(result.log) else ""
        lines.append(f"  The log{cut}:")
        for at, line in enumerate(shown, len(result.log) - len(shown)):
            causes = result.causes.get(at, []) if result.causes.get(at) != result.causes.get(at - 1) else []
            lines += [plain(f"    {line}"), *(f"        {cause}" for cause in causes)]
    return "\n".join(lines)


def result_data(result: Result, *, with_log: bool = False) -> dict[str, object]:
    name = result.scenario.name
    return {
        "name": name.text,
        "file": name.span.file,
        "line": name.span.line,
        "passed": result.passed,
        "diagnostics": [as_json(failure) for failure in result.failures],
        "log": result.log if with_log or not result.passed else [],
    }
