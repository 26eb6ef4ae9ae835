"""All that the page shows at one moment. Outside analysis mode it is made from one seat's view and log alone."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache, partial
from itertools import islice
from typing import Any

from riad.diagnostics import Diagnostic, RulesError
from riad.diagnostics.render import render
from riad.engines.python.events import oldest_first
from riad.explain.log_lines import events_for, log_line
from riad.ir.slots import LOG, TOGETHER
from riad.model import Site, Thing
from riad.rules import Rules
from riad.runtime.game import Game
from riad.web.board import Board
from riad.web.decision import decision_of
from riad.web.faces import Data, Faces
from riad.web.looks import Looks
from riad.web.table import Table

LOG_LINES = 80


@lru_cache(maxsize=1)
def _dressed(rules: Rules) -> tuple[Looks, dict[Thing, Data]]:
    return Looks(rules), {}


def reader_of(table: Table) -> int | None:
    """The seat whose knowledge may be sent; None for everything."""
    return None if table.analysis else table.seating.viewer


def is_curtained(table: Table) -> bool:
    return table.seating.curtain and not table.analysis


def picture(table: Table, at: int | None = None, lines: int = LOG_LINES) -> Data:
    """`at` is a step of the timeline to look back on."""
    rules, seating, last = table.rules, table.seating, len(table.games) - 1
    at = last if at is None else max(0, min(at, last))
    game, reader, curtain = table.games[at], reader_of(table), is_curtained(table)
    looks, made = _dressed(rules)
    faces = Faces(rules.model, looks, made)
    view = _common([game.view(seat) for seat in seating.people]) if curtain else game.view(reader)
    deciding = at == last and not curtain and not game.is_over and reader in (None, game.current_player)
    undo, no_undo = table.undo_point()
    return {
        "version": table.version,
        "edition": f"{hash(rules.bundle):x}",
        "title": rules.title,
        "modules": [module.title for module in rules.composition.modules],
        "analysis": table.analysis,
        "viewer": None if curtain else seating.viewer,
        "current": game.current_player,
        "fitting": seating.progress if seating.fitting else None,
        "over": game.is_over,
        "winners": game.winners,
        "players": [_player(table, game, seat) for seat in range(game.players)],
        "board": Board(rules, looks, faces, view, partial(_note, game), everything=table.analysis).drawn(),
        "decision": decision_of(game, faces) if deciding else None,
        "log": _log(game, reader, 0 if curtain else lines),
        "timeline": {"at": at, "last": last, "obstacle": table.obstacle_to(at), "marks": _marks(table)},
        "undo": {"to": undo, "why_not": no_undo},
        "offer": {"players": list(rules.players), "bots": table.bots},
        "news": {
            "notice": table.notice,
            "cut": table.why_cut(),
            "trouble": table.trouble,
            "faults": rendered(table.faults),
            "warnings": rendered([*rules.warnings, *looks.faults]),
            "other_rules": table.on_disk not in (None, rules.bundle),
        },
        "faces": faces.used,
    }


def rendered(diagnostics: Iterable[Diagnostic]) -> list[str]:
    return [render(diagnostic) for diagnostic in diagnostics]


def _log(game: Game, seat: int | None, count: int) -> Data:
    """Only the last lines are put into words, so a long game costs no more than a short one."""
    reader = 0 if seat is None else seat + 1
    events = events_for(game.position.state, reader) if count else []
    worded = filter(None, (log_line(game.machine.model, event, reader) for event in reversed(events)))
    lines = [{"sort": line.sort, "seat": line.seat, "text": line.text} for line in islice(worded, count)]
    return {"lines": lines[::-1], "more": next(worded, None) is not None}


def _player(table: Table, game: Game, seat: int) -> Data:
    if not table.analysis and (seat != table.seating.viewer or table.seating.curtain):
        game = _before_secrets(game)
    reasons = [{"reason": reason, "module": module, "points": points} for reason, module, points in game.points(seat)]
    bot = None if table.seating.is_person(seat) else table.seating.names[seat]
    return {"bot": bot, "score": game.scores[seat], "reasons": reasons}


def _note(game: Game, value: Site, seat: int | None, thing: Thing) -> str:
    assert value.result is not None
    state, player = _before_secrets(game).position.state, 0 if seat is None else seat + 1
    try:
        result = game.machine.evaluate(value.routine, state, player, thing.id)
    except RulesError:  # it need have no value for every thing at every moment
        return ""
    return f"{value.title} {game.machine.model.describe(result, value.result)}"


def _before_secrets(game: Game) -> Game:
    secrets = game.position.state[TOGETHER]
    return Game(game.machine, game.position._replace(state=secrets.state)) if secrets else game


def _marks(table: Table) -> list[Data]:
    """The timeline's chapters: what the rules `say` for no player, unless it lists something after a colon."""
    marks, stop = [], None
    readers = table.seating.people if is_curtained(table) else [table.seating.viewer]
    for at, game in enumerate(table.games):
        for event in oldest_first(game.position.state[LOG], stop):
            if event.sort == "say" and not event.actor:
                said = {getattr(log_line(table.rules.model, event, seat + 1), "text", "") for seat in readers}
                marks += [{"at": at, "text": text} for text in said if len(said) == 1 and text and ":" not in text]
        stop = game.position.state[LOG]
    return marks


def _common(known: list[Any]) -> Any:
    """What several views agree on. Whatever else they hold is hidden."""
    first = known[0]
    if all(other == first for other in known):
        return first
    if all(isinstance(other, dict) for other in known):
        return {key: _common([other[key] for other in known]) for key in first if all(key in other for other in known)}
    if all(isinstance(other, list) and len(other) == len(first) for other in known):
        return [_common(list(items)) for items in zip(*known, strict=True)]
    return None
