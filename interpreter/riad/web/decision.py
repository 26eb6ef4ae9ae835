"""The open decision: its moves, where on the table they are made, and the moves that are barred."""

from __future__ import annotations

from collections import Counter, defaultdict

from riad.diagnostics import RulesError
from riad.engines.moves import Move
from riad.explain.descriptions import Describer
from riad.explain.why_not import Remark, blocked_moves
from riad.ir.nodes import Choose, Menu
from riad.ir.types import Member
from riad.model import Thing
from riad.model.things import in_words
from riad.runtime.accessors import alike, content, in_secret_round, open_decision, state_of
from riad.runtime.game import Game
from riad.web.faces import Data, Faces, place_of, ref_of
from riad.web.spots import Sightings, Spot, covers_of, meanings, spots_of

_MOST_TRIED = 60
_MOST_OPTIONS = 12


def decision_of(game: Game, faces: Faces, sightings: Sightings, reader: int | None) -> Data:
    point, mover = open_decision(game), game.known_to(game.current_player)
    describer, meant = Describer(game, game.position.player - 1), meanings(game)
    spots, is_few = spots_of(game, describer, sightings), len(game.position.moves) <= _MOST_TRIED
    moves, covers = [], covers_of(game, sightings)
    for move, (twins, remark) in _told_apart(game, meant).items():
        thing = each if isinstance(each := meant.get(move), Thing) else None
        targets = alike(game, thing) if thing else []  # they are one move, so a click on any of them makes it
        moves.append(
            {
                "name": str(move),
                "words": move.words,
                "remark": remark,
                "twins": [*map(str, twins)],
                "declines": move.declines,
                "outcome": _outcome(describer, move) if is_few else "",
                "idle": is_few and isinstance(point.decision, Menu) and describer.is_idle(move),
                "ref": thing and faces.ref(thing),
                "targets": [ref_of(each) for each in targets if mover.knows(each.id, game.position.player)],
                "spots": [*dict.fromkeys(_with_copies(game, spots, meant, (move, *twins), sightings))],
                "covers": covers.get(move, []),
            }
        )
    type_ = point.decision.variable.type
    return {
        "prompt": game.prompt,
        "place": place_of(game.known_to(reader).place(point.span)),
        "kind": type_.kind if isinstance(point.decision, Choose) and isinstance(type_, Member) else None,
        "moves": moves,
        "shortcuts": _shortcuts(game, describer, sightings) if isinstance(point.decision, Menu) else [],
        "barred": _barred(game, reader),
    }


def is_one_choice(game: Game) -> bool:
    return len(_told_apart(game, meanings(game))) == 1


def remarks_data(remarks: list[Remark]) -> list[Data]:
    return [{"text": text, "place": place_of(span), "depth": depth} for text, span, depth in remarks]


def _told_apart(game: Game, meant: dict[Move, Thing | int]) -> dict[Move, tuple[list[Move], str]]:
    """Merges the moves that name like copies in one zone. Copies that differ get words that say how."""
    model, state, pieces = game.machine.model, state_of(game), game.machine.pieces
    groups: dict[object, list[Move]] = defaultdict(list)
    for move in game.legal_moves():
        thing = meant.get(move)
        groups[
            (thing.label, _situation(game, thing)) if isinstance(thing, Thing) and thing.kind.zones else move
        ].append(move)
    labels = Counter(key[0] for key in groups if isinstance(key, tuple))
    found = {}
    for key, (first, *twins) in groups.items():
        remark, thing = "", meant.get(first)
        if isinstance(key, tuple) and labels[key[0]] > 1 and isinstance(thing, Thing):
            zone = model.zones.get(pieces.place(state, thing.id))
            on = [slot for slot in pieces.own_slots.get(thing.id, ()) if slot in model.zones]
            seen = [it for slot in on for it in content(state, slot) if game.known_to(game.current_player).knows(it)]
            carried = f"with {', '.join(model.things[it].short_title for it in seen)}" if seen else ""
            remark = carried or (zone.title if zone else "")
        found[first] = twins, remark
    alike_words = Counter((move.words, remark) for move, (_, remark) in found.items())
    return {
        move: (twins, f"{in_words(move.option)} {remark}".strip() if alike_words[move.words, remark] > 1 else remark)
        for move, (twins, remark) in found.items()
    }


def _situation(game: Game, thing: Thing) -> object:
    """Where a piece lies, and what is on it."""
    pieces, state, things = game.machine.pieces, state_of(game), game.machine.model.things
    held = {slot: content(state, slot) for slot in pieces.own_slots.get(thing.id, ())}
    on = (
        tuple(sorted(things[it].label for it in each)) if slot in pieces.zones else each for slot, each in held.items()
    )
    return pieces.place(state, thing.id), *on


def _with_copies(
    game: Game, spots: dict[Move, Spot], meant: dict[Move, Thing | int], moves: tuple[Move, ...], sightings: Sightings
) -> list[Spot]:
    found = [spots[move] for move in moves if move in spots]
    for thing in (meant.get(move) for move in moves if move in spots):
        copies = alike(game, thing) if isinstance(thing, Thing) else []
        sights = (seen for copy in copies if copy is not thing for seen in sightings.get(copy, ()))
        found += [Spot(seen.at, seen.ref) for seen in sights if seen.role == "piece" or seen.at == found[0].at]
    return found


def _shortcuts(game: Game, describer: Describer, sightings: Sightings) -> list[Data]:
    """Where an option only leads to the choice of a thing, a click on that thing does both."""
    found: dict[Spot, list[Data]] = defaultdict(list)
    few = len(game.position.moves) <= _MOST_OPTIONS and not in_secret_round(game)
    for option in (move for move in game.legal_moves() if few and not move.declines):
        if ahead := describer.next_choice(option):
            meant = meanings(ahead)
            spots = spots_of(ahead, Describer(ahead, game.position.player - 1), sightings)
            for move in spots:
                for spot in set(_with_copies(ahead, spots, meant, (move,), sightings)):
                    found[spot].append({"name": str(option), "then": str(move), "words": option.words, "spot": spot})
    return [ways[0] for ways in found.values() if len(ways) == 1]


def _outcome(describer: Describer, move: Move) -> str:
    outcome = describer.outcome(move)
    return "" if outcome.lower() in (f"gain 1 {move.words}".lower(), f"pay 1 {move.words}".lower()) else outcome


def _barred(game: Game, reader: int | None) -> list[Data]:
    try:
        blocked = blocked_moves(game, reader)
    except RulesError:  # a fault behind a move that isn't offered must not stop the game
        return []
    return [{"words": move.words, "remarks": remarks_data(remarks)} for move, remarks in blocked.items()]
