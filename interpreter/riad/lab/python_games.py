"""Plays a run of games on the Python engine. No other file of `simulate` or `compare` looks inside a state."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from threading import RLock
from typing import NamedTuple

import numpy as np

from riad.bots import Bot, moves_by
from riad.bots.searching import under_ban
from riad.diagnostics import RiadError, RulesError
from riad.diagnostics.render import render
from riad.engines.bans import Ban
from riad.engines.outcomes import Outcomes, Rounds, chooses_thing, no_outcomes
from riad.engines.python.events import oldest_first
from riad.engines.python.history import decisions_in
from riad.engines.python.machine import Position
from riad.ir.slots import DECLINED, LEDGER, ROUNDS
from riad.ir.values import Value
from riad.rules import Rules
from riad.runtime.game import Game

ONE_AT_A_TIME = RLock()  # the Python engine compiles as it goes, and a bot follows one game, so threads take turns

Writes = Mapping[int, Value]  # by slot


class Failed(NamedTuple):
    """Why a game couldn't be finished. `details` has the lines of the rules too."""

    message: str
    details: str


@dataclass(frozen=True)
class Diagnosed(Outcomes):
    """Outcomes with the fault of each game that wasn't finished, by its row."""

    faults: dict[int, Failed]


def play_games(
    rules: Rules,
    players: int,
    seeds: Sequence[int],
    bots: Sequence[Bot],
    writes: Writes,
    watch: Sequence[int],
    rounds: Rounds | None = None,
    ban: Ban | None = None,
) -> Diagnosed:
    """Plays a game for each seed. `writes` are made in each, between the roots `start` and `setup`."""
    model, found = rules.model, no_outcomes(rules.model, players, len(seeds), len(watch), rounds)
    pieces, place = [piece.id for piece in model.pieces], rules.machine.pieces.place
    points: list[tuple[int, int, int, int]] = []
    reasons: dict[tuple[Value, ...], int] = {}
    standings: list[tuple[int, ...]] = []
    faults, bots = {}, under_ban(bots, ban)
    for row, seed in enumerate(seeds):
        try:
            with ONE_AT_A_TIME:
                game = new_game(rules, players, seed, writes, rounds)
                decisions, offered, taken = _play(game, bots, found.offered.shape[1])
                winners, scores = sum(1 << seat for seat in game.winners), game.scores
        except Exception as error:
            faults[row] = failure(error)
            continue
        state = game.position.state
        found.finished[row], found.decisions[row], found.winners[row] = True, decisions, winners
        found.scores[row], found.offered[row], found.taken[row] = scores, offered, taken
        if pieces:
            found.places[row, pieces] = [place(state, piece) for piece in pieces]
        if watch:
            found.watched[row] = [state[slot] for slot in watch]
        if rounds:
            standings += [(row, *each) for each in (*oldest_first(state[ROUNDS][2]), rounds.standing(state))]
        if ban:
            found.breaches[row] = sum(ban.forbids(it.point, it.player, it.answer) for it in decisions_in(state))
        for player, amount, reason in oldest_first(state[LEDGER]):
            if 0 < player <= players:
                points.append((row, player - 1, reasons.setdefault(reason, len(reasons)), amount))
    found = replace(found, points=np.array(points, np.int64).reshape(-1, 4), reasons=list(reasons))
    found = replace(found, standings=np.array(standings, np.int64).reshape(-1, found.standings.shape[1]))
    return Diagnosed(**vars(found), faults=faults)


def new_game(
    rules: Rules, players: int, seed: int, writes: Writes, rounds: Rounds | None = None, *, log: bool = False
) -> Game:
    state, stack, *_ = opening(rules, players, seed, writes, log=log)
    state[ROUNDS] = rounds and (rounds, 0, None)
    return Game(rules.machine, rules.machine.begin(state, stack))


def opening(rules: Rules, players: int, seed: int, writes: Writes, *, log: bool = False) -> Position:
    """A game that has yet to be run to its first decision."""
    machine = rules.machine
    plain = machine.opening(players, seed, log=log)
    if not writes:
        return plain
    state = machine.begin(plain.state, machine.frames("start")).state
    for slot, value in writes.items():
        state[slot] = value
    return Position(state, machine.frames("setup", "play"), 0, (), ())


def failure(error: Exception) -> Failed:
    if isinstance(error, RulesError):
        return Failed(str(error), "\n".join(map(render, error.diagnostics)))
    message = str(error) if isinstance(error, RiadError) else f"a fault in Riad: {type(error).__name__}: {error}"
    return Failed(message, message)


def pieces_in(game: Game, zone: int) -> Sequence[int]:
    """The zone is given by its slot."""
    pieces: Sequence[int] = game.position.state[zone]
    return pieces


def _play(game: Game, bots: Sequence[Bot], things: int) -> tuple[int, list[int], list[int]]:
    """Gives the number of decisions; and for each thing, the seats that could choose it and those that did."""
    decisions, offered, taken = 0, [0] * things, [0] * things
    for seat, move in moves_by(game, bots):
        decisions += 1
        position, bit = game.position, 1 << seat
        if chooses_thing(game.machine.points[position.stack[0][0]].decision):
            for thing in position.answers:
                if thing != DECLINED:
                    offered[thing] |= bit
            if (thing := position.answers[position.moves.index(move)]) != DECLINED:
                taken[thing] |= bit
    for each in decisions_in(game.position.state):
        if each.forced and each.answer != DECLINED and chooses_thing(each.point.decision):
            offered[each.answer] |= 1 << each.player - 1
            taken[each.answer] |= 1 << each.player - 1
    return decisions, offered, taken
