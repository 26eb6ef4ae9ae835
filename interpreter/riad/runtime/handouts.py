"""Hands a player something outside the rules, for analysis. It goes in the history, so a save holds it like a move.

A gift is called `3 KIND.ID` for a stock, where less than 0 takes away, or `KIND.ID to ZONE` for a component;
with `into`, the zone is a shared one. No hook, limit or effect notices those, but a component's rules are live once it
lies in an active zone. `KIND.ID by STEP: MOVE; MOVE` runs a step that takes the component, with these answers.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache

from riad.diagnostics import IllegalMove
from riad.engines.python.budget import Budget
from riad.engines.python.events import Event, Sight, record
from riad.engines.python.history import Gift, remember
from riad.engines.python.machine import Machine
from riad.engines.python.pieces import Pieces
from riad.ir.slots import ASKS_ALL, BUDGET, HEAD, HISTORY, LEARNED, LOG, QUEUE, TOGETHER, State
from riad.ir.types import NUMBER, PLAYER, Member
from riad.model import Kind, Model, Thing
from riad.model.game import ZonePlace
from riad.runtime.game import Game, Record


class Unanswered(IllegalMove):
    """A gift's step has come to a decision that the gift doesn't answer."""

    def __init__(self, game: Game) -> None:
        super().__init__(f"the gift needs an answer to: {game.prompt}")
        self.game = game


def replayed(game: Game, made: Iterable[Record]) -> Game:
    """The game after these moves and gifts. The one passed in is used up."""
    for each in made:
        if each.sort == "move":
            game.apply(each.name)
        else:
            game = given(game, each.seat or 0, each.name)
    return game


def given(game: Game, seat: int, gift: str) -> Game:
    """The game after the gift, at the same decision. Raises IllegalMove if it can't be made."""
    machine, (before, stack, *_) = game.machine, game.position
    if not stack or before[TOGETHER]:
        raise IllegalMove(f"nothing can be handed out {'during secret choices' if stack else 'once the game is over'}")
    if not 0 <= seat < game.players:
        raise IllegalMove(f"there is no Player {seat + 1}")
    state, player = before.copy(), seat + 1
    state[BUDGET] = Budget()
    event: Event | None
    if counted := re.fullmatch(r"(-?[0-9]{1,6}) (\S+)", gift):
        event = _add(machine.pieces, state, player, int(counted[1]), counted[2])
    elif placed := re.fullmatch(r"(\S+) (to|into|by) (.+)", gift):
        piece, way = _free_copy(machine.pieces, state, placed[1]), placed[2]
        if way == "by":
            state, event = _taken(machine, state, player, piece, placed[3]), None
        else:
            event = _place(machine.pieces, state, player if way == "to" else 0, piece, placed[3])
        gift = f"{piece.kind.name}.{piece.name} {way} {placed[3]}"
    else:
        raise IllegalMove(f"`{gift}` is no gift; one is `3 KIND.ID` or `KIND.ID to ZONE`")
    remember(state, Gift(gift, player))
    state[LEARNED] = 0
    if event and state[LOG] is not None:
        record(state, event)
    position = machine.reopened(state, stack)
    if not position.moves:
        raise IllegalMove(f"that would leave {machine.model.things[position.player].title} with no move")
    return Game(machine, position)


def giveable(model: Model) -> list[Thing]:
    """One of each thing that a player can hold. Points aren't among them, since every point has a reason."""
    stocks = (thing for thing in model.things.values() if thing.stock and not model.is_score(thing))
    pieces = (
        thing for thing in model.pieces if any(zone.per_player for zone in {*thing.kind.zones} - model.token_zones)
    )
    return [*stocks, *(piece for piece in pieces if piece is piece.copies[0])]


def zones_for(model: Model, thing: Thing, player: int) -> dict[str, int]:
    """The slots of a player's zones, or for 0 the shared ones, that can hold the thing, by the names that gifts use."""
    return dict(_zones(model, thing.kind, player))


# `riad check` makes tens of thousands of gifts, so their names are looked up in tables.
@lru_cache(maxsize=64)
def _zones(model: Model, kind: Kind, player: int) -> dict[str, int]:
    own = ((slot, zone) for slot, zone in model.zones.items() if zone.owner == player)
    return {_zone_name(zone): slot for slot, zone in own if zone.store in kind.zones}


@lru_cache(maxsize=4)
def _stocks(model: Model) -> dict[str, Thing]:
    return {thing.label: thing for thing in giveable(model) if thing.stock}


@lru_cache(maxsize=4)
def _copies(model: Model) -> dict[str, list[Thing]]:
    """By the name of an entry, or of one copy."""
    found: dict[str, list[Thing]] = {}
    for piece in model.pieces:
        for label in {piece.label, f"{piece.kind.name}.{piece.name}"}:
            found.setdefault(label, []).append(piece)
    return found


def _zone_name(zone: ZonePlace) -> str:
    keys = ", ".join(key.name for key in zone.index[: -1 if zone.owner else None])
    return f"{zone.store.name}[{keys}]" if keys else zone.store.name


def _add(pieces: Pieces, state: State, player: int, amount: int, label: str) -> Event:
    model = pieces.model
    thing = _stocks(model).get(label)
    if thing is None or thing.stock is None:
        raise IllegalMove(f"players have no stock of `{label}`")
    slot = thing.stock.first_slot + player - 1
    if not amount:
        raise IllegalMove("0 is nothing to hand over")
    if state[slot] + amount < 0:
        raise IllegalMove(f"{model.things[player].title} has only {state[slot]} {thing.title}")
    if not pieces.set_stock(state, thing.stock, player, state[slot] + amount):
        raise IllegalMove(f"the supply hasn't {amount} {thing.title}")
    verb = " is handed " if amount > 0 else " gives up "
    parts = ("Analysis: ", PLAYER, verb, NUMBER, " ", Member(thing.kind.name))
    return Event("say", 0, parts, (player, abs(amount), thing.id), subject=Gift)


def _free_copy(pieces: Pieces, state: State, label: str) -> Thing:
    """Of copies, one that no player holds, and one from out of sight if it can."""
    copies = _copies(pieces.model).get(label)
    if not copies:
        raise IllegalMove(f"there is no component `{label}`")

    def reluctance(copy: Thing) -> tuple[bool, int]:
        place = pieces.place(state, copy.id)
        return (bool(pieces.zones[place].owner), pieces.zones[place].viewers.bit_count()) if place else (False, -1)

    return min(copies, key=reluctance)


def _place(pieces: Pieces, state: State, player: int, piece: Thing, zone: str) -> Event:
    slot = _zones(pieces.model, piece.kind, player).get(zone)
    if slot is None:
        raise IllegalMove(f"{'players have' if player else 'the table has'} no zone `{zone}` for {piece.title}")
    if pieces.place(state, piece.id) == slot:
        raise IllegalMove(f"{piece.title} lies there already")
    pieces.move(state, 0, (piece.id,), slot, False)
    return _handed(pieces, state, player, piece)


def _handed(pieces: Pieces, state: State, player: int, piece: Thing) -> Event:
    kind, sight = Member(piece.kind.name), Sight({piece.id: pieces.known_to(state, piece.id)})
    if not player:
        return Event("say", 0, ("Analysis: ", kind, " is put on the table"), (piece.id,), sight, subject=Gift)
    return Event("say", 0, ("Analysis: ", PLAYER, " is handed ", kind), (player, piece.id), sight, subject=Gift)


def _taken(machine: Machine, state: State, player: int, piece: Thing, way: str) -> State:
    """Runs the step in the midst of the open decision. Its moves are in the gift's name, and not in the history."""
    name, _, moves = way.partition(":")
    site = machine.model.sites.get(name)
    if not site or site.sort != "procedure" or [it.type for it in site.parameters] != [Member(piece.kind.name)]:
        raise IllegalMove(f"`{name}` is no procedure that takes a {piece.kind.title}")
    kept = {slot: state[slot] for slot in (HEAD, QUEUE, HISTORY, ASKS_ALL)}
    state[HEAD], state[QUEUE], state[ASKS_ALL] = 0, (), False
    machine.pieces.show(state, player, (piece.id,), True)
    if state[LOG] is not None:
        record(state, _handed(machine.pieces, state, player, piece))
    game = Game(machine, machine.begin(state, ((machine.program.entry(site.routine).number, player, piece.id),)))
    for move in filter(None, map(str.strip, moves.split(";"))):
        game.apply(move)
    if not game.is_over:
        raise Unanswered(game)
    for slot, value in kept.items():
        game.position.state[slot] = value
    return game.position.state
