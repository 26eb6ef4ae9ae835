"""Puts components to work outside the rules, so that self-play sees rare ones too."""

from __future__ import annotations

from riad.diagnostics import IllegalMove
from riad.model import Model, Store, Thing
from riad.runtime.game import Game
from riad.runtime.handouts import given


def rule_carriers(model: Model) -> list[Thing]:
    """The components that carry rules, and have one plain place in which a player holds them."""
    return [thing for thing in model.pieces if thing.live_bit and home_of(thing)]


def with_piece(game: Game, seat: int, thing: Thing) -> Game | None:
    """The game with the seat holding one of the `rule_carriers`. None if a player has it, or may be about to."""
    pieces, state = game.machine.pieces, game.position.state
    place, home = pieces.place(state, thing.id), home_of(thing)
    if not home or pieces.holder(state, thing.id) or (place and pieces.zones[place].active):
        return None
    in_use = (value for frame in game.position.stack for value in frame[1:])
    if any(thing.id in value if isinstance(value, tuple) else value == thing.id for value in in_use):
        return None
    try:
        return given(game, seat, f"{thing.kind.name}.{thing.name} to {home.name}")
    except IllegalMove:
        return None


def home_of(thing: Thing) -> Store | None:
    homes = [zone for zone in thing.kind.zones if zone.per_player and zone.node.flag("active")]
    return homes[0] if len(homes) == 1 and len(homes[0].per) == 1 else None
