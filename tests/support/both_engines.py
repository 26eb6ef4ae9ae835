"""Plays one game on both engines, and compares their whole states after every move."""

from dataclasses import fields
from random import Random

from riad import RulesError
from riad.bots.decision import RandomBot
from riad.engines.bans import Ban
from riad.engines.native.bindings import STACK, Status, slots_of
from riad.engines.native.single_game import NativeGame
from riad.engines.outcomes import Outcomes
from riad.engines.python.machine import Position
from riad.engines.python.sampling import sampled
from riad.ir import slots
from riad.lab import python_games
from riad.lab.banned_moves import decision_points
from riad.lab.native_games import whole_games
from riad.lab.rounds import clock_for

MOST_DECISIONS = 3000
ROOM = 1 << 21


def library_of(rules):
    return whole_games(rules).library


def plain(value):
    """As the native engine reads a value back: the empty list is 0."""
    return tuple(map(plain, value)) or 0 if isinstance(value, tuple) else value


def assert_same_position(library, native, position, where):
    """The stack and answers among the slots are the decision and its moves, and the stocks include the scores."""
    expected, found = plain(slots_of(library.model, position)), native.slots()
    if tuple(found) != expected:
        slot = next(at for at, pair in enumerate(zip(found, expected, strict=True)) if pair[0] != pair[1])
        what = "the stack" if slot == STACK else f"slot {slot}"
        raise AssertionError(f"{where}: {what} is {found[slot]} natively and {expected[slot]} in Python")


def _agreed(library, native, status, step, where):
    """The position that Python's step gives, or None if both engines meet a fault."""
    try:
        position = step()
    except RulesError as error:
        assert status in (Status.FAULT, Status.OUT_OF_ROOM), f"{where}: only Python finds {error}"
        return None
    assert status == Status.DONE, f"{where}: only the native engine fails, with {status.name}"
    assert_same_position(library, native, position, where)
    return position


def assert_engines_agree(rules, players, seed, *, library=None, invariants=False, samples=0.0):
    """Gives the number of decisions, and whether the game met a fault. `samples` is the share of them redealt."""
    library, machine, random = library or library_of(rules), rules.machine, Random(seed)
    state, stack = machine.blank(players, seed, log=False, watch=invariants), machine.frames("start", "setup", "play")
    native = NativeGame(library, Position(state, stack, 0, (), ()), ROOM)
    position = _agreed(library, native, native.begin(), lambda: machine.begin(state, stack), f"seed {seed}, set-up")
    made = 0
    while position and position.stack and made < MOST_DECISIONS:
        where = f"seed {seed}, decision {made}"
        spent = position.state[slots.BUDGET].spent
        assert native.steps_spent == spent, f"{where}: {native.steps_spent} steps natively, and {spent} in Python"
        if random.random() < samples:
            _assert_same_sample(library, machine, position, random, where)
        index, made = random.randrange(len(position.moves)), made + 1
        position = _agreed(library, native, native.answer(index), lambda: machine.answer(position, index), where)  # noqa: B023
    return made, position is None


def _assert_same_sample(library, machine, position, random, where):
    """Also tries converting a position, and a move in the sample."""
    native = NativeGame(library, position, ROOM)
    player, seed = random.choice(position.state[slots.PLAYERS]), random.getrandbits(63)
    where = f"{where}, a sample for player {player}"
    status = native.sample(player, seed)
    if sample := _agreed(library, native, status, lambda: sampled(machine, position, player, seed), where):
        _agreed(library, native, native.answer(0), lambda: machine.answer(sample, 0), f"{where}, after a move")


def as_data(outcomes):
    points = {}
    for game, seat, reason, amount in outcomes.points.tolist():
        key = game, seat, outcomes.reasons[reason]
        points[key] = points.get(key, 0) + amount
    names = (each.name for each in fields(Outcomes) if each.name not in ("points", "reasons"))
    return {name: getattr(outcomes, name).tolist() for name in names} | {"points": points}


def assert_same_outcomes(rules, seeds, games=None):
    """All that the lab counts of random games, in which the first player shuns some things and some options."""
    players, model = rules.players[-1], rules.model
    opening, watch = python_games.opening(rules, players, 0, {}), [model.points_slot + 1]
    clock, options = clock_for(rules, players), ((point.number, 1) for point in decision_points(rules))
    rounds, ban = clock and clock.rounds, Ban(frozenset(list(model.things)[::3]), frozenset(options), 1)
    native = (games or whole_games(rules)).play(opening, seeds, watch, rounds=rounds, ban=ban)
    expected = python_games.play_games(rules, players, seeds, [RandomBot()] * players, {}, watch, rounds, ban)
    assert as_data(native) == as_data(expected)
    return native
