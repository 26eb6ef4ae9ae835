"""Hands components and stocks to the players of a game, as far as its invariants allow."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from riad.bots.gifts import with_piece
from riad.diagnostics import IllegalMove, RulesError
from riad.engines.python.faults import IN_PLAY
from riad.ir.slots import TOGETHER
from riad.model import Model, Thing
from riad.runtime.game import Game
from riad.runtime.handouts import giveable, given


class Gifts(NamedTuple):
    """Each seat gets its bundle of components, and `windfall` of each of the `stocks`. The numbers are things' ids."""

    bundles: tuple[tuple[int, ...], ...] = ()
    stocks: tuple[int, ...] = ()
    windfall: int = 0


def plain_stocks(model: Model) -> list[Thing]:
    """A stock with steps or formulas of its own has consequences, which a gift would bypass."""
    with_rules = {rule.thing for rule in model.traced}
    return [thing for thing in giveable(model) if thing.stock and not (thing.kind.fields and thing in with_rules)]


def is_open_to_gifts(game: Game) -> bool:
    return not game.position.state[TOGETHER] and _is_sound(game)


def with_gifts(game: Game, gifts: Gifts, refused: set[int]) -> Game:
    """A gift that breaks an invariant is one that play couldn't bring about, so it is taken back and `refused`."""
    things = game.machine.model.things
    each: list[tuple[int, Callable[[Game], Game | None]]] = [
        (piece, partial(with_piece, seat=seat, thing=things[piece]))
        for seat, bundle in enumerate(gifts.bundles)
        for piece in bundle
    ]
    each += [
        (stock, partial(_with_stock, seat=seat, thing=things[stock], amount=gifts.windfall))
        for seat in range(game.players)
        for stock in gifts.stocks
    ]
    # The invariants cost far more than a gift, so they are first asked about all at once.
    richest = game
    for _, give in each:
        with suppress(IllegalMove, RulesError):
            richest = give(richest) or richest
    if richest is game or _is_sound(richest):
        return richest
    for thing, give in each:
        with suppress(IllegalMove, RulesError):
            if (richer := give(game)) and _is_sound(richer):
                game = richer
            elif richer:
                refused.add(thing)
    return game


def _with_stock(game: Game, seat: int, thing: Thing, amount: int) -> Game | None:
    """No more than its limit allows."""
    if limit := thing.kind.fields.get("limit"):
        state, player = game.position.state, seat + 1
        most = game.machine.evaluate(limit.routine, state, player, thing.id)
        amount = min(amount, most - state[thing.stock_slot + player])
    return given(game, seat, f"{amount} {thing.label}") if amount > 0 else None


def _is_sound(game: Game) -> bool:
    try:
        return not any(game.machine.tracer.broken_invariants(game.position.state))
    except IN_PLAY:  # in mid-turn an invariant need not even make sense
        return False
