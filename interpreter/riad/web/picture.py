"""All that the page shows at one moment. Outside analysis mode it is made from one seat's view and log alone."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from riad.diagnostics import Diagnostic
from riad.diagnostics.render import render
from riad.explain.log_actions import actions_in
from riad.explain.log_lines import announcements, events_for, last_lines
from riad.rules import Rules
from riad.runtime.game import Game, points_of
from riad.runtime.knowledge import Knowledge, Told
from riad.runtime.views import holdings
from riad.web.board import Board
from riad.web.decision import decision_of
from riad.web.faces import Data, Faces
from riad.web.looks import Looks
from riad.web.parts import Parts
from riad.web.public import Public
from riad.web.table import Table

LOG_LINES = 80


@lru_cache(maxsize=1)
def _dressed(rules: Rules) -> tuple[Looks, dict[str, Data], Told]:
    """What one picture leaves for the next."""
    return Looks(rules), {}, {}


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
    looks, made, told = _dressed(rules)
    faces = Faces(rules.model, made)
    known = game.known_to(*seating.people) if curtain else game.known_to(reader)
    deciding = at == last and not curtain and not game.is_over and reader in (None, game.current_player)
    undo, no_undo = table.undo_point()
    parts = Parts(rules.model, looks, faces, holdings(known), everything=table.analysis)
    own = game.current_player if deciding else seating.viewer
    board = Board(rules, looks, parts, Public(known), own).drawn()
    decision = decision_of(game, faces, parts.sightings, reader) if deciding else None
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
        "board": board,
        "decision": decision and decision | {"automatic": len(decision["moves"]) == 1 and table.may_answer_unasked},
        "log": _log(known, told, faces, seating.viewer, 0 if curtain else lines),
        "timeline": {"at": at, "last": last, "obstacle": table.obstacle_to(at), "marks": _marks(table)},
        "undo": {"to": undo, "why_not": no_undo},
        "offer": {
            "players": list(rules.players),
            "bots": table.bots,
            "automata": {p - 1: rules.model.things[p].title for p in rules.model.automata},
        },
        "news": {
            "notice": table.notice,
            "cut": table.why_cut(),
            "gone": table.gone,
            "trouble": table.trouble,
            "faults": rendered(table.faults),
            "warnings": rendered([*rules.warnings, *looks.faults]),
            "other_rules": table.on_disk not in (None, rules.bundle),
        },
        "faces": faces.used,
    }


def rendered(diagnostics: Iterable[Diagnostic]) -> list[str]:
    return [render(diagnostic) for diagnostic in diagnostics]


def _log(known: Knowledge, memory: Told, faces: Faces, viewer: int, count: int) -> Data:
    """The same log twice: as lines, and as sentences that open into lines."""
    events = events_for(known, memory=memory) if count else []
    last = last_lines(known.model, events, count + 1)
    lines = [{"sort": line.sort, "seat": line.seat, "text": line.text} for line in last[-count:]]
    every = actions_in(known.model, events)
    own = max((at for at, action in enumerate(every) if action.seat == viewer and action.is_chosen), default=None)
    first = max(0, min(len(every) - count // 2, len(every) if own is None else max(own, len(every) - 4 * count)))
    told = []
    for at, action in enumerate(every[first:], first):
        details = [{"sort": line.sort, "text": line.text} for _, line in action.lines]
        words = [
            {"text": text, "ref": thing and faces.any_copy(thing), "amount": n} for text, thing, n in action.tokens()
        ]
        head = {"id": at, "seat": action.seat, "chapter": action.is_chapter, "last_own": at == own}
        told.append(head | {"words": words, "details": details})
    return {"lines": lines, "more": len(last) > count, "actions": told, "earlier": first > 0}


def _player(table: Table, known: Knowledge, seat: int) -> Data:
    is_automaton = seat + 1 in known.model.automata
    return {
        "name": known.model.things[seat + 1].title,
        "bot": None if table.seating.is_person(seat) else table.seating.names[seat],
        "automaton": is_automaton,
        "score": known.score(seat),
        "reasons": [each._asdict() for each in points_of(known, seat)],
    }


def _marks(table: Table) -> list[Data]:
    """The timeline's chapters: what the rules `say` for no player, unless it lists something after a colon."""
    readers = tuple(table.seating.people) if is_curtained(table) else (table.seating.viewer,)
    steps = enumerate(zip(table.games, [None, *table.games], strict=False))
    return [{"at": at, "text": text} for at, (game, before) in steps for text in _chapters(game, before, readers)]


@lru_cache(maxsize=4096)
def _chapters(game: Game, before: Game | None, readers: tuple[int, ...]) -> list[str]:
    said = announcements(game.known_to(*readers), before.position if before else None)
    return [text for text in said if text and ":" not in text]
