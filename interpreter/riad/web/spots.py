"""Where on the table a move is made. A piece lies in one place, but a colour or an area may be drawn in many."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from riad.compiler.effects import ANYBODY
from riad.engines.moves import Move
from riad.explain.descriptions import Describer
from riad.ir.nodes import Choose
from riad.ir.types import COUNTED, NUMBER, ListOf, Member
from riad.model import Thing
from riad.runtime.accessors import State, answers, content, differences, open_decision
from riad.runtime.game import Game
from riad.web.parts import Sighting

Sightings = Mapping[Thing | int, Sequence[Sighting]]
_MOST_TRIED = 30


class Spot(NamedTuple):
    at: str
    ref: str


def meanings(game: Game) -> dict[Move, Thing | int]:
    """The moves that name a thing or a number."""
    decision, things = open_decision(game).decision, game.machine.model.things
    type_, pairs = decision.variable.type, zip(game.legal_moves(), answers(game), strict=True)
    if not isinstance(decision, Choose) or not (isinstance(type_, Member) or type_ in (COUNTED, NUMBER)):
        return {}
    named = {move: answer for move, answer in pairs if not move.declines}
    return named if type_ == NUMBER else {move: things[answer] for move, answer in named.items() if answer}


def spots_of(game: Game, describer: Describer, sightings: Sightings) -> dict[Move, Spot]:
    """All the moves of a decision are shown in one figure, where they can be."""
    meant, decision, seat = meanings(game), open_decision(game).decision, game.current_player
    if not isinstance(decision, Choose):
        return {}
    reads = game.machine.program.analysis.of_nodes((decision.candidates,), ANYBODY).reads
    is_transfer, is_few = decision.question.name in ("pay", "lose", "gain"), len(meant) <= _MOST_TRIED

    def change(move: Move, seen: Sighting) -> int:
        trial = describer.trial(move) if is_few else None
        return _amount(trial.after, seen, meant[move]) - _amount(trial.before, seen, meant[move]) if trial else 0

    def fit(move: Move, seen: Sighting) -> int:
        is_read, is_own = bool(seen.store and seen.store.bit & reads), seen.seat == seat
        if seen.role == "piece":
            return 100
        if seen.role == "place":
            return (3 + is_own + is_read) * (seen.seat in (None, seat))
        if is_transfer:
            return 20 * (is_own and seen.store is not None and seen.store.sort == "stock")
        moved = change(move, seen)
        return 8 * (moved < 0) + (4 * is_read + 2 * (moved > 0)) * (seen.seat in (None, seat))

    fits = {move: {seen: fit(move, seen) for seen in sightings.get(thing, ())} for move, thing in meant.items()}
    figures = sum((Counter({seen.at: worth for seen, worth in each.items()}) for each in fits.values()), Counter[str]())
    found = {}
    for move, each in fits.items():
        if likely := [seen for seen, worth in each.items() if worth]:
            found[move] = Spot(*max(likely, key=lambda seen: (seen.role == "piece", figures[seen.at]))[:2])
        elif isinstance(meant[move], int) and is_few and (place := _place_changed(game, describer, move, sightings)):
            found[move] = place
    return {
        move: spot
        for move, spot in found.items()
        if Counter(found.values())[spot] == 1 or not isinstance(meant[move], int)
    }


def covers_of(game: Game, sightings: Sightings) -> dict[Move, list[Spot]]:
    """Where each move is a list of places on a board, as when a shape is laid."""
    type_, model = open_decision(game).decision.variable.type, game.machine.model
    if not (isinstance(type_, ListOf) and isinstance(type_.item, Member) and model.kinds[type_.item.kind].board):
        return {}

    def spots(place: int) -> list[Spot]:
        sights = (seen for seen in sightings.get(model.things[place], ()) if seen.role == "place")
        return [Spot(*seen[:2]) for seen in sights if seen.seat in (None, game.current_player)]

    pairs = zip(game.legal_moves(), answers(game), strict=True)
    return {move: [spot for place in answer for spot in spots(place)] for move, answer in pairs if not move.declines}


def _amount(state: State, seen: Sighting, meant: Thing | int) -> int:
    assert seen.store
    held, value = content(state, seen.slot), meant.id if isinstance(meant, Thing) else meant
    return int(held if seen.store.type == NUMBER else held.count(value) if isinstance(held, tuple) else held == value)


def _place_changed(game: Game, describer: Describer, move: Move, sightings: Sightings) -> Spot | None:
    """A number, such as a column's, stands for the one place on a board that it changes."""
    trial = describer.trial(move)
    changed = differences(game.machine.model, trial.before, trial.after) if trial else ()
    places = {key for _, _, keys in changed for key in keys if key.kind.board}
    seen = [it for place in places for it in sightings.get(place, ()) if it.seat in (None, game.current_player)]
    return Spot(*seen[0][:2]) if len(seen) == 1 else None
