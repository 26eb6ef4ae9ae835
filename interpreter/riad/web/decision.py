"""The open decision: its moves, the things on the table that stand for them, and the moves that are barred."""

from __future__ import annotations

from riad.diagnostics import RulesError
from riad.engines.moves import Move
from riad.explain.descriptions import Describer
from riad.explain.why_not import Remark, blocked_moves
from riad.ir.nodes import Choose
from riad.ir.types import COUNTED, Member
from riad.runtime.accessors import alike, answers, open_decision
from riad.runtime.game import Game
from riad.web.faces import Data, Faces, place_of, ref_of

_MOST_TRIED = 60


def decision_of(game: Game, faces: Faces, reader: int | None) -> Data:
    point, mover = open_decision(game), game.known_to(game.current_player)
    type_ = point.decision.variable.type
    of_things = isinstance(point.decision, Choose) and (isinstance(type_, Member) or type_ == COUNTED)
    moves, describer = [], Describer(game, game.position.player - 1)
    for move, answer in zip(game.legal_moves(), answers(game), strict=True):
        thing = game.machine.model.things[answer] if of_things and answer else None
        targets = alike(game, thing) if thing else []  # they are one move, so a click on any of them makes it
        moves.append(
            {
                "name": str(move),
                "words": move.words,
                "declines": move.declines,
                "outcome": _outcome(describer, move) if len(game.position.moves) <= _MOST_TRIED else "",
                "ref": thing and faces.ref(thing),
                "targets": [ref_of(each) for each in targets if mover.knows(each.id, game.position.player)],
            }
        )
    return {
        "prompt": game.prompt,
        "place": place_of(game.known_to(reader).place(point.span)),
        "kind": type_.kind if of_things and isinstance(type_, Member) else None,
        "moves": moves,
        "barred": _barred(game, reader),
    }


def remarks_data(remarks: list[Remark]) -> list[Data]:
    return [{"text": text, "place": place_of(span), "depth": depth} for text, span, depth in remarks]


def _outcome(describer: Describer, move: Move) -> str:
    outcome = describer.outcome(move)
    return "" if outcome.lower() in (f"gain 1 {move.words}".lower(), f"pay 1 {move.words}".lower()) else outcome


def _barred(game: Game, reader: int | None) -> list[Data]:
    try:
        blocked = blocked_moves(game, reader)
    except RulesError:  # a fault behind a move that isn't offered must not stop the game
        return []
    return [{"words": move.words, "remarks": remarks_data(remarks)} for move, remarks in blocked.items()]
