"""Progress on standard error: a bar in a terminal, and now and then a line anywhere else."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import TYPE_CHECKING, Self

from riad.cli.output import note
from riad.diagnostics.render import plain
from riad.diagnostics.streams import inert

if TYPE_CHECKING:
    from rich.progress import Progress

_REDRAW_SECONDS, _LINE_SECONDS = 0.1, 15.0


class ProgressBar:
    """It appears with the first update, and is gone after the `with` block."""

    def __init__(self, activity: str, *, counts_games: bool = True) -> None:
        self._activity, self._counts_games = activity, counts_games
        self._live = sys.stderr.isatty()
        self._bar: Progress | None = None
        self._due = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar:
            self._bar.stop()

    def update(self, done: int, total: int) -> None:
        if (now := monotonic()) < self._due:
            return
        self._due = now + (_REDRAW_SECONDS if self._live else _LINE_SECONDS)
        if self._live:
            self._bar = self._bar or self._start(total)
            self._bar.update(self._bar.task_ids[0], completed=done, total=total, refresh=True)
        else:
            amount = f"{done:,} of {total:,} games" if self._counts_games else f"{100 * done // max(total, 1)}%"
            note(f"{self._activity}: {amount}")

    @contextmanager
    def status(self, text: str) -> Iterator[None]:
        """For work that comes before the first update, and can't be counted. In a terminal the line goes after it."""
        if not self._live:
            note(text)
            yield
            return
        from rich.console import Console
        from rich.live import Live
        from rich.text import Text

        with Live(Text(text), console=Console(stderr=True), transient=True, auto_refresh=False) as line:
            line.refresh()
            yield

    def remark(self, text: str) -> None:
        if self._bar:
            self._bar.console.out(inert(plain(text), sys.stderr), highlight=False)
        else:
            note(text)

    def _start(self, total: int) -> Progress:
        from rich.console import Console
        from rich.progress import (
            BarColumn,
            MofNCompleteColumn,
            Progress,
            TaskProgressColumn,
            TextColumn,
            TimeRemainingColumn,
        )

        amount = [MofNCompleteColumn(), TextColumn("games")] if self._counts_games else [TaskProgressColumn()]
        columns = [BarColumn(), *amount, TimeRemainingColumn(compact=True)]
        bar = Progress(self._activity, *columns, console=Console(stderr=True), transient=True, auto_refresh=False)
        bar.add_task(self._activity, total=total)
        bar.start()
        return bar


def duration(seconds: float) -> str:
    for unit, length in (("days", 86_400), ("hours", 3_600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:,.0f} {unit}"
    return f"{5 * max(1, round(seconds / 5))} seconds"
