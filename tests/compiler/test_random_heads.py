"""Random actions, each written twice: in the rules language, and as a function from a state to all that can follow.

The ends that play can reach must be just those, with no dead end on the way. The oracle shares nothing with Riad.
"""

from random import Random
from typing import NamedTuple

import pytest

from tiny import rules_of


class State(NamedTuple):
    apples: int
    pears: int
    n: int


def then(first, second):
    return lambda state: {end for middle in first(state) for end in second(middle)}


def leaf(random):
    k = random.randint(1, 2)
    return random.choice(
        [
            (f"pay {k} apples", lambda s: {s._replace(apples=s.apples - k)} if s.apples >= k else set()),
            ("pay n pears", lambda s: {s._replace(pears=s.pears - s.n)} if s.pears >= s.n else set()),
            ("pay any 1 of fruit", lambda s: {end for end in shifted(s, -1) if min(end) >= 0}),
            ("gain any 1 of [apple, pear]", lambda s: shifted(s, 1)),
            ("gain 1 pear", lambda s: {s._replace(pears=s.pears + 1)}),
            ("lose 1 apple", lambda s: {s._replace(apples=max(0, s.apples - 1))}),
            ("add 1 to n", lambda s: {s._replace(n=s.n + 1)}),
            (f"require n is not {k}", lambda s: {s} if s.n != k else set()),
            ("require my pears > n", lambda s: {s} if s.pears > s.n else set()),
            ("choose x from 1..my apples, set n to x", lambda s: {s._replace(n=x + 1) for x in range(s.apples)}),
        ]
    )


def shifted(state, by):
    return {state._replace(apples=state.apples + by), state._replace(pears=state.pears + by)}


def steps(random, depth, actions):
    """Text and meaning. The actions that the text calls are added to `actions`."""
    if depth == 0 or random.random() < 0.15:
        return leaf(random)
    (a, one), (b, other) = (steps(random, depth - 1, actions) for _ in range(2))
    name = f"part{len(actions)}"
    actions[name] = a
    forms = [
        *[(f"({a}), ({b})", then(one, other))] * 3,
        *[(f"{name}, ({b})", then(one, other))] * 2,
        (f'either "a" ({a}) or "b" ({b})', lambda s: one(s) | other(s)),
        (f'(may "a" ({a})), ({b})', then(lambda s: one(s) | {s}, other)),
        (f'may "a" ({a}) else ({b})', lambda s: one(s) | other(s)),
        (f"try ({a}) else ({b})", lambda s: one(s) or other(s)),
        (f"(try {name}), ({b})", then(lambda s: one(s) or {s}, other)),
        (f"if can {name} then ({b})", lambda s: other(s) if one(s) else {s}),
        (f"if n > 0 then ({a}) else ({b})", lambda s: one(s) if s.n else other(s)),
        (f"(repeat 2 times {name}), ({b})", then(then(one, one), other)),
        (f"for each i in [1, 2] do {name}", then(one, one)),
    ]
    return random.choice(forms)


def ends(game):
    found, seen, pending = set(), set(), [game]
    while pending:
        game = pending.pop()
        view = game.view(0)
        state = State(view["seats"][0]["apple"], view["seats"][0]["pear"], view["shared"]["n"])
        if game.is_over:
            found.add(state)
        elif (state, game.position.stack) not in seen:
            seen.add((state, game.position.stack))
            for move in game.legal_moves():
                pending.append(game.clone())
                pending[-1].apply(move)
    return found


@pytest.mark.parametrize("seed", range(40))
def test_play_reaches_just_the_ends_that_the_steps_allow(seed):
    actions = {}
    actions["whole"], meaning = steps(Random(seed), 3, actions)
    sections = "actions:\n" + "".join(f"  {name}: {text}\n" for name, text in actions.items())
    rules = rules_of("gain 3 apples and 1 pear, try whole else set n to -1", sections, players=1)
    expected = meaning(State(3, 1, 0)) or {State(3, 1, -1)}
    for game in (rules.new_game(seed=0), rules.new_game(seed=0, log=True)):
        assert ends(game) == expected
