"""Who plays which seat: from names to bots."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import dataclass, replace

from riad.bots.decision import Bot, RandomBot
from riad.bots.hasty import HastyBot
from riad.bots.levels import BUILT_IN, is_built_in, searches, style_of
from riad.bots.plugins import UsersBot, load_bot
from riad.bots.population import File, Progress, nearest_weights, population
from riad.bots.searching import Brain, SearchingBot
from riad.bots.weights import Weights
from riad.diagnostics import UsageError, did_you_mean
from riad.engines.native.build import BuildError
from riad.engines.native.libraries import Compiling, library_of
from riad.rules import Rules

DEFAULT_BOT = "greedy"

Seats = str | Bot | Iterable[str | Bot]


@dataclass(frozen=True)
class Lineup:
    """A bot for each seat, and the weights that the built-in ones judge by. It can be pickled.

    The weights go by names, so one lineup serves a game and its variants alike. `remark` says why `hasty` stands in
    for the bots that were asked for, if it does.
    """

    seats: tuple[str | Bot, ...]
    weights: Weights | None = None
    remark: str = ""

    @property
    def names(self) -> list[str]:
        return [each if isinstance(each, str) else getattr(each, "name", type(each).__name__) for each in self.seats]

    @property
    def searches(self) -> bool:
        return any(map(_searches, self.seats))

    @property
    def needs_weights(self) -> bool:
        return self.searches or "hasty" in self.seats

    @property
    def is_native(self) -> bool:
        """Whether the native engine can play all the seats."""
        return all(seat == "random" or _searches(seat) for seat in self.seats)

    def bots(self, rules: Rules) -> list[Bot]:
        """The bots, by seat, for games of these rules. Make them once, and play many games."""
        brain = Brain(rules, self.weights or Weights())
        return [_bot(seat, name, brain) for seat, name in zip(self.seats, self.names, strict=True)]

    def in_python(self, why: object) -> Lineup:
        seats = tuple("hasty" if _searches(seat) else seat for seat in self.seats)
        return replace(self, seats=seats, remark=f"The weak and slow bot `hasty` stands in, since {why}")


def lineup(
    rules: Rules,
    bots: Seats = DEFAULT_BOT,
    players: int | None = None,
    *,
    fit: int = 0,
    variants: Iterable[Rules] = (),
    jobs: int | None = 1,
    progress: Progress | None = None,
    weights: File | None = None,
) -> Lineup:
    """Checks the bots, one for all seats or one for each, and trains their weights if need be.

    `fit` picks a member of the population: that in the file `weights`, or the shipped game's, or a new one. It
    practises `variants` too. `progress` is told how much of how much training is done. Raises UsageError for a wrong
    name, number or file.
    """
    return lineups(rules, bots, players, [fit], list(variants), jobs, progress, weights)[0]


def lineups(
    rules: Rules,
    bots: Seats,
    players: int | None,
    members: Iterable[int],
    variants: list[Rules],
    jobs: int | None,
    progress: Progress | None,
    file: File | None,
    compiling: Compiling = nullcontext,
) -> list[Lineup]:
    """One for each member; just one, if these bots need no weights or can't have them trained."""
    plain = seated(rules, bots, players)
    if not plain.needs_weights:
        return [plain]
    rulesets = {each.bundle: each for each in (rules, *variants) if len(plain.seats) in each.players}
    try:
        for each in rulesets.values() if plain.searches else ():
            library_of(each.machine, each.key, compiling)
        found = population(list(rulesets.values()), list(members), file, jobs, progress)
    except BuildError as error:
        return [replace(plain, weights=nearest_weights(rules, file) or Weights()).in_python(error)]
    return [replace(plain, weights=each) for each in found]


def seated(rules: Rules, bots: Seats, players: int | None) -> Lineup:
    """With no weights yet."""
    count = rules.player_count(players)
    seats = (bots,) if isinstance(bots, str | Bot) or not isinstance(bots, Iterable) else tuple(bots) or (DEFAULT_BOT,)
    if len(seats) == len(free := rules.model.free_seats(count)) > 1:  # an automaton's bot is never asked
        seats = tuple(seats[free.index(seat) if seat in free else 0] for seat in range(count))
    if len(seats) not in (1, count):
        raise UsageError(f"name one bot for all seats, or one for each of the {count}, not {len(seats)}")
    for seat in seats:
        check_bot(seat)
    return Lineup(seats * (count // len(seats)))


def _searches(seat: str | Bot) -> bool:
    return isinstance(seat, str) and searches(seat)


def _bot(seat: str | Bot, name: str, brain: Brain) -> Bot:
    if not isinstance(seat, str):
        return UsersBot(name, seat)
    if _searches(seat):
        return SearchingBot(seat, style_of(seat, brain.rules), brain)
    if seat == "hasty":
        return HastyBot(brain.rules, brain.weights)
    return RandomBot() if seat == "random" else UsersBot(name, load_bot(seat))


def check_bot(seat: object) -> None:
    if not isinstance(seat, str):
        if isinstance(seat, type) or not isinstance(seat, Bot):
            raise UsageError(f"{seat!r} is no bot: give a name, or an object with a method `choose(self, decision)`")
        return
    sort, colon, _ = seat.partition(":")
    if is_built_in(seat):
        return
    if sort == "mcts":
        raise UsageError(f"`{seat}`: after `mcts:` comes a number of simulations, as in mcts:500")
    if sort in ("random", "greedy"):
        raise UsageError(f"`{seat}`: the bot `{sort}` takes no setting")
    if not colon:
        hint = (
            did_you_mean(seat, BUILT_IN) or f"the bots are {', '.join(BUILT_IN)}, mcts:N, FILE.py:Class, MODULE:Class"
        )
        raise UsageError(f"there is no bot `{seat}`; {hint}")
    load_bot(seat)
