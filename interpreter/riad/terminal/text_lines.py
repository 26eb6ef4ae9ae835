"""The log, the moves and the result, as lines for a screen."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import PurePath

from riad.engines.moves import Move
from riad.explain.descriptions import Describer
from riad.explain.log_actions import Action
from riad.explain.log_lines import LogLine
from riad.explain.remarks import Remark
from riad.model.things import in_words
from riad.runtime.game import Game, points_of
from riad.terminal.board import points
from riad.terminal.screen import Line

_MOST_DETAILED = 120  # with more moves than this, trying each would keep the player waiting


def news(log: list[LogLine], told: list[LogLine]) -> list[LogLine]:
    """The lines not yet told. Secret choices come to light in the midst of the log, so these needn't be its last."""
    same = next((at for at, (new, old) in enumerate(zip(log, told, strict=False)) if new != old), len(told))
    known, fresh = Counter(told[same:]), []
    for line in log[same:]:
        known[line] -= 1
        if known[line] < 0:
            fresh.append(line)
    return fresh


def in_sentences(actions: list[Action], lines: list[LogLine]) -> list[Line]:
    """The last actions that tell of these lines."""
    waiting, told = Counter(lines), []
    for action in reversed(actions[-len(lines) :]):
        own = Counter(line for event, line in action.lines if event.sort != "forced")
        if own and not own & waiting:
            break
        told.append(Line(str(action), 1))
        waiting -= own
    return told[::-1]


def log_text(log: Iterable[LogLine], depth: int = 1) -> list[Line]:
    """What a player does in one go shares a line."""
    lines: list[Line] = []
    last: LogLine | None = None
    for line, alike in groupby(log):
        if (times := len(list(alike))) > 1:
            line = line._replace(text=f"{line.text} ({'twice' if times == 2 else f'{times} times'})")
        start = f"Player {line.seat + 1} " if line.seat is not None else None
        if start and last and last.text.startswith(start) and line.text.startswith(start) and last.sort != "say":
            verb, _, rest = line.text.removeprefix(start).partition(" ")
            subject, colon, chosen = rest.partition(": ")
            if line.sort == last.sort == "decision" and colon and last.text.startswith(f"{start}{verb} {subject}: "):
                joined = f", {chosen}"
            else:
                joined = f", {rest}" if line.sort == last.sort != "decision" else f"; {verb} {rest}"
            lines[-1] = Line(lines[-1].text + joined, depth)
        else:
            lines.append(Line(line.text, depth))
        last = line if line.sort != "say" else None
    return lines


def remark_lines(remarks: Iterable[Remark], depth: int = 0) -> list[Line]:
    return [
        Line(text + (f"  ({PurePath(span.file).name}:{span.line})" if span else ""), depth + own)
        for text, span, own in remarks
    ]


def numbered(game: Game) -> dict[int, Move]:
    """The moves by what a player types. Where the answers are numbers, typing 3 must mean 3, not the third of them."""
    moves = game.legal_moves()
    values = [int(move.words) for move in moves if move.words.isdecimal()]
    if values and len(set(values)) == len(moves) - moves[-1].declines:
        return dict(zip([*values, max(values) + 1 if 0 in values else 0], moves, strict=False))
    return dict(enumerate(moves, 1))


def question(game: Game, seat: int, width: int = 0, most_rows: int = 0) -> Iterator[Line]:
    """More moves than fit in so many rows are listed side by side, without their details."""
    moves, describer = numbered(game), Describer(game, seat)
    yield Line(game.prompt, style="heading")
    names = {number: in_words(move) if move.words.isdecimal() else move.words for number, move in moves.items()}
    if most_rows and len(moves) > most_rows:
        cells = [f"{number:>3}  {words.partition(' (')[0]}" for number, words in names.items()]
        across = max(1, width // (size := max(map(len, cells)) + 1))
        yield from (
            Line("".join(it.ljust(size) for it in cells[at : at + across]), 0, "fixed")
            for at in range(0, len(cells), across)
        )
        return
    for number, move in moves.items():
        details = describer.details(move) if len(moves) <= _MOST_DETAILED and not move.declines else ""
        yield Line(f"{number:>3}  {names[number]}" + (f"  — {details}" if details else ""))


def scores(game: Game, names: list[str], reader: int | None = None) -> Iterator[Line]:
    known = game.known_to(reader)
    for seat in sorted(range(game.players), key=lambda seat: -known.score(seat)):
        yield Line(f"{names[seat]}: {points(known.score(seat))}", style="heading")
        reasons = sorted((each for each in points_of(known, seat) if each.points), key=lambda each: -each.points)
        if reasons:
            yield Line(", ".join(f"{each.reason} {each.points}" for each in reasons), 1)


def result(game: Game, names: list[str]) -> list[Line]:
    winners = [names[seat] for seat in game.winners]
    if len(winners) == 1:
        verdict = f"{winners[0]} wins."
    else:
        verdict = "It is a draw." if len(winners) == game.players else f"{' and '.join(winners) or 'Nobody'} won."
    return [Line(""), *scores(game, names), Line(f"The game is over. {verdict}", style="heading")]
