"""Searches a player's run of decisions for moves that can be repeated without end."""

from __future__ import annotations

from heapq import heappop, heappush
from random import Random
from typing import NamedTuple

from riad.compiler.points import Frames
from riad.diagnostics import RulesError
from riad.engines.python.events import oldest_first
from riad.engines.python.machine import Machine, Position
from riad.ir.slots import HEAD, LOG, PLAYERS, STREAM_USES, WATCH

LAPS = 1_000  # a cycle that can be gone round so often counts as endless
_TRIES = 160  # moves, in one search


class Cycle(NamedTuple):
    lead_in: tuple[str, ...]
    moves: tuple[str, ...]


class _Visit(NamedTuple):
    """`laps` are the positions on the way here that stood at the loop, each with the number of moves before it."""

    position: Position
    moves: tuple[str, ...]
    laps: tuple[tuple[int, Position], ...]


def shape(stack: Frames) -> tuple[int, ...]:
    """Where in the rules a game stands, whatever the values of its names."""
    return tuple([frame[0] for frame in stack])


def endless_cycle(machine: Machine, loop: Position, random: Random) -> Cycle | None:
    """Looks for ways back to this decision that use no stock up, the thriftiest first, and tries each out."""
    state = loop.state.copy()
    state[LOG] = state[WATCH] = None
    start = loop._replace(state=state)
    home, stocks = shape(start.stack), _stock_slots(machine, start.player)
    queue = [(0.0, _Visit(start, (), ((0, start),)))]
    seen = set()
    tries = _TRIES
    while queue and tries > 0:
        position, moves, laps = heappop(queue)[1]
        for index, move in enumerate(position.moves):
            tries -= 1
            after = _after(machine, position, index)
            if not after or not _inside(shape(after.stack), home):
                continue
            path, returns = (*moves, str(move)), shape(after.stack) == home
            for made, earlier in reversed(laps) if returns else ():
                if all(after.state[slot] >= earlier.state[slot] for slot in stocks[1:]):
                    if (lasted := _laps_lasted(machine, after, path[made:])) == LAPS:
                        return Cycle(path[:made], path[made:])
                    tries -= lasted // 4
            key = (after.stack, *after.state[HEAD:])
            if key not in seen:
                seen.add(key)
                spent = sum(max(0, state[slot] - after.state[slot]) for slot in stocks)
                visit = _Visit(after, path, (*laps, (len(path), after)) if returns else laps)
                heappush(queue, (len(visit.laps) + spent / 2 + len(path) / 8 + random.random(), visit))
    return None


def _inside(here: tuple[int, ...], loop: tuple[int, ...]) -> bool:
    """Whether the loop's outer callers are still waiting. The nearest one may be the loop itself."""
    callers = loop[2:]
    return len(here) > len(callers) and here[len(here) - len(callers) :] == callers


def _stock_slots(machine: Machine, player: int) -> list[int]:
    """Points come first: they alone can fall for ever."""
    points = machine.model.points_slot + player
    slots = (store.first_slot + player - 1 for store in machine.model.stores if store.sort == "stock")
    return [points, *(slot for slot in slots if slot != points)]


def _after(machine: Machine, position: Position, index: int) -> Position | None:
    """None unless the same player decides again. Faults are left for the game itself to meet."""
    try:
        after = machine.answer(position, index)
    except RulesError:
        return None
    return after if after.player == position.player else None


def _laps_lasted(machine: Machine, start: Position, moves: tuple[str, ...]) -> int:
    position = start
    for lap in range(LAPS):
        before = position
        for move in moves:
            after = _after(machine, position, position.moves.index(move)) if move in position.moves else None
            if not after:
                return lap
            position = after
        same_luck = position.state[STREAM_USES] == before.state[STREAM_USES]
        if same_luck and position.stack == before.stack and position.state[HEAD:] == before.state[HEAD:]:
            break
    return 0 if _solitary_turns(machine, start, moves) else LAPS


def _solitary_turns(machine: Machine, position: Position, moves: tuple[str, ...]) -> bool:
    """Whoever plays alone may take as many turns as they like."""
    if len(position.state[PLAYERS]) > 1:
        return False
    state = position.state.copy()
    state[LOG] = ()
    position = position._replace(state=state)
    for move in moves:
        position = machine.answer(position, position.moves.index(move))
    return any(event.sort == "end" for event in oldest_first(position.state[LOG]))
