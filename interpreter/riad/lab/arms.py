"""The sides of each sort of comparison."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from riad.lab.banned_moves import bans_for
from riad.lab.experiment import Arm
from riad.lab.give_module import giving
from riad.lab.rounds import clock_for
from riad.rules import Rules

Sides = Mapping[str, Rules]  # the rules under which to measure, by name; the base's is empty


def variant_arms(base: Rules, variants: Sides, players: int, phase: str | None) -> tuple[Arm, ...]:
    sides = [("base", base), *variants.items()]
    return tuple(Arm(name, rules, clock=clock_for(rules, players, phase)) for name, rules in sides)


def gift_arms(
    sides: Sides, players: int, wanted: Sequence[str], via: str | None, at: str | None
) -> tuple[tuple[Arm, ...], str]:
    """With the moment of giving, in words."""
    arms: list[Arm] = []
    for side, rules in sides.items():
        (plan, gifts), base = giving(rules, players, wanted, via, at), len(arms)
        arms.append(Arm(side or "base", plan.rules, plan.nothing, base=base))
        arms += [
            Arm(_under(name, side), plan.rules, gift, base=base, title=_under(gift.title, side))
            for name, gift in gifts.items()
        ]
    return tuple(arms), plan.moment


def ban_arms(sides: Sides, players: int, wanted: Sequence[str]) -> tuple[Arm, ...]:
    arms: list[Arm] = []
    for side, rules in sides.items():
        arms.append(Arm(side or "base", rules, base=(base := len(arms))))
        arms += [
            Arm(_under(name, side), rules, ban=ban, base=base, title=_under(title, side))
            for name, (title, ban) in bans_for(rules, players, wanted).items()
        ]
    return tuple(arms)


def _under(name: str, side: str) -> str:
    return f"{name} with {side}" if side else name
