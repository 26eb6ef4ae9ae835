"""Who plays which seat: from names to bots."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from riad.bots.decision import Bot, RandomBot
from riad.bots.fitting import weights_for
from riad.bots.greedy import GreedyBot
from riad.bots.judge import Judge
from riad.bots.mcts import DEFAULT_SIMULATIONS, MctsBot
from riad.bots.plugins import UsersBot, load_bot
from riad.diagnostics import UsageError, did_you_mean
from riad.rules import Rules

DEFAULT_BOT = "greedy"
_BUILT_IN = ("random", "greedy", "mcts")


@dataclass(frozen=True)
class Lineup:
    """A bot for each seat, and the fitted weights that `greedy` and `mcts` judge by. It can be pickled.

    The weights go by the names of features, so one lineup serves a game and its variants alike.
    """

    seats: tuple[str | Bot, ...]
    weights: Mapping[str, tuple[float, ...]] | None = None

    @property
    def names(self) -> list[str]:
        return [each if isinstance(each, str) else getattr(each, "name", type(each).__name__) for each in self.seats]

    def bots(self, rules: Rules) -> list[Bot]:
        """The bots, by seat, for games of these rules. Make them once, and play many games."""
        judge = cache(lambda: Judge(rules.machine, self.weights or {}))
        return [_bot(seat, name, judge) for seat, name in zip(self.seats, self.names, strict=True)]


def lineup(
    rules: Rules,
    bots: str | Bot | Iterable[str | Bot] = DEFAULT_BOT,
    players: int | None = None,
    *,
    fit: int = 0,
    variants: Iterable[Rules] = (),
    jobs: int | None = 1,
    progress: Callable[[int, int], None] | None = None,
) -> Lineup:
    """Checks the bots, one for all seats or one for each, and fits the weights if any of them needs that.

    `fit` is the fit's seed. It plays `variants` too, so as to know their components. `progress` is told how many
    of how many games are played; a fit from the cache plays none. `jobs=None` uses all cores.
    Raises UsageError for a wrong name or number.
    """
    count = rules.player_count(players)
    seats = (bots,) if isinstance(bots, str | Bot) or not isinstance(bots, Iterable) else tuple(bots) or (DEFAULT_BOT,)
    if len(seats) not in (1, count):
        raise UsageError(f"name one bot for all seats, or one for each of the {count}, not {len(seats)}")
    for seat in seats:
        check_bot(seat)
    judging = any(isinstance(seat, str) and seat.partition(":")[0] in ("greedy", "mcts") for seat in seats)
    weights = weights_for([rules, *variants], count, fit, jobs, progress) if judging else None
    return Lineup(seats * (count // len(seats)), weights)


def _bot(seat: str | Bot, name: str, judge: Callable[[], Judge]) -> Bot:
    if not isinstance(seat, str):
        return UsersBot(name, seat)
    match seat.partition(":"):
        case "random", _, _:
            return RandomBot()
        case "greedy", _, _:
            return GreedyBot(judge())
        case "mcts", _, simulations:
            return MctsBot(judge(), int(simulations or DEFAULT_SIMULATIONS))
    return UsersBot(name, load_bot(seat))


def check_bot(seat: object) -> None:
    if not isinstance(seat, str):
        if isinstance(seat, type) or not isinstance(seat, Bot):
            raise UsageError(f"{seat!r} is no bot: give a name, or an object with a method `choose(self, decision)`")
        return
    sort, colon, budget = seat.partition(":")
    if sort == "mcts" and colon and not (budget.isdecimal() and 0 < len(budget) < 10 and int(budget)):
        raise UsageError(f"`{seat}`: after `mcts:` comes a number of simulations, as in mcts:500")
    if sort in _BUILT_IN and sort != "mcts" and colon:
        raise UsageError(f"`{seat}`: the bot `{sort}` takes no setting")
    if sort not in _BUILT_IN and not colon:
        hint = did_you_mean(seat, _BUILT_IN) or "the bots are random, greedy, mcts, mcts:N, FILE.py:Class, MODULE:Class"
        raise UsageError(f"there is no bot `{seat}`; {hint}")
    if sort not in _BUILT_IN:
        load_bot(seat)
