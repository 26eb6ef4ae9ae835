"""All that the page shows at one moment. Outside analysis mode it is made from one seat's view and log alone."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache, partial

from riad.diagnostics import Diagnostic, RulesError
from riad.diagnostics.render import render
from riad.explain.log_lines import announcements, last_lines
from riad.model import Site, Thing
from riad.rules import Rules
from riad.runtime.game import points_of
from riad.runtime.knowledge import Knowledge
from riad.runtime.views import holdings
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
    faces = Faces(rules.model, made)
    known = game.known_to(*seating.people) if curtain else game.known_to(reader)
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
        "players": [_player(table, known, seat) for seat in range(game.players)],
        "board": Board(rules, looks, faces, holdings(known), partial(_note, known), everything=table.analysis).drawn(),
        "decision": decision_of(game, faces, reader) if deciding else None,
        "log": _log(known, 0 if curtain else lines),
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


def _log(known: Knowledge, count: int) -> Data:
    last = last_lines(known, count + 1) if count else []
    lines = [{"sort": line.sort, "seat": line.seat, "text": line.text} for line in last[-count:]]
    return {"lines": lines, "more": len(last) > count}


def _player(table: Table, known: Knowledge, seat: int) -> Data:
    bot = None if table.seating.is_person(seat) else table.seating.names[seat]
    return {"bot": bot, "score": known.score(seat), "reasons": [each._asdict() for each in points_of(known, seat)]}


def _note(known: Knowledge, value: Site, seat: int | None, thing: Thing) -> str:
    assert value.result is not None
    player = 0 if seat is None else seat + 1
    if not known.may_work_out(value.routine, player):
        return ""
    try:
        result = known.machine.evaluate(value.routine, known.state_of(0), player, thing.id)
    except RulesError:  # it need have no value for every thing at every moment
        return ""
    return f"{value.title} {known.model.describe(result, value.result)}"


def _marks(table: Table) -> list[Data]:
    """The timeline's chapters: what the rules `say` for no player, unless it lists something after a colon."""
    marks, before = [], None
    readers = table.seating.people if is_curtained(table) else [table.seating.viewer]
    for at, game in enumerate(table.games):
        said = announcements(game.known_to(*readers), before)
        marks += [{"at": at, "text": text} for text in said if text and ":" not in text]
        before = game.position
    return marks
