"""A turn on one screen: the question, the player's own things, the news, and as much of the table as fits."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from riad.terminal.board import Board
from riad.terminal.screen import Line

_MOST_NEWS = 8


def turn_screen(
    head: Line, board: Board, news: Sequence[Line], question: Sequence[Line], rows_of: Callable[[Line], int], room: int
) -> list[Line]:
    """What is left out is named, and `board` or `log` shows it."""

    def size(lines: Sequence[Line]) -> int:
        return sum(map(rows_of, lines))

    whole = [head, *board.lines(), *news, *question]
    if size(whole) <= room:
        return whole
    rest = Line("`board` shows the whole position, `look NAME` one part of it, and `log` all that has happened.", 1)
    rivals, own, shared = board.rivals_in_brief(), board.own_lines(), board.shared_lines()
    room -= size([head, rest, *question, *rivals])

    def fitting(lines: Sequence[Line], most: int) -> list[Line]:
        nonlocal room
        kept: list[Line] = []
        for line in lines:
            kept += [line] * (size([*kept, line]) <= min(most, room))
        room -= size(kept)
        return kept

    own = fitting(own, max(3, room // 2))
    latest = fitting(news[:0:-1], _MOST_NEWS)[::-1]
    news = [*fitting(news[:1], 1), *latest]
    shared = [line for part in sorted(_parts(shared), key=size) if size(part) <= room for line in fitting(part, room)]
    return [head, *shared, rest, *rivals, *own, *news, *question]


def _parts(lines: Sequence[Line]) -> list[list[Line]]:
    """A line stays with those that it heads."""
    parts: list[list[Line]] = []
    for line in lines:
        if parts and (line.depth > 1 or line.style == "fixed"):
            parts[-1].append(line)
        else:
            parts.append([line])
    return parts
