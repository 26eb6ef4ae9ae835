"""How precise a run is, how precise it will be, and when one that aims at a precision may stop."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, sqrt
from statistics import fmean
from typing import Any, NamedTuple

from riad.lab.intervals import Pooled, student_quantile

# Stopping as soon as an interval happens to be narrow would make it too narrow. So a run first plays what the games'
# luck calls for, which says nothing of how the bots' means fall, and then looks only a few times.
_LEAST_GAMES, _MARGIN, _LEAP, _GROWTH, _MOST_GROWTH = 256, 1.25, 8, 1.5, 5
_DOUBT = 0.1  # how often each bound in a forecast may fail
_LEAST_PERCENTAGE = 0.2


class Gauge(NamedTuple):
    """One interval that a run is judged by. Widths are half widths."""

    found: Pooled
    alpha: float

    @property
    def width(self) -> float:
        return self.found.half_width(self.alpha)

    @property
    def floor_at_most(self) -> float:
        return self._width_of(self._variance_bound(1 - _DOUBT, inverse=True) * self.found.variance - self.found.by_luck)

    def by_luck(self, times: float = 1) -> float:
        """The width if the bots agree, with so many times the games."""
        return self._width_of(self.found.by_luck / times)

    def at_most(self, times: float) -> float:
        floor = self.floor_at_most if self.found.groups > 1 else 0.0
        return sqrt(floor**2 + self._variance_bound(_DOUBT) * self.by_luck(times) ** 2)

    def _width_of(self, variance: float) -> float:
        return student_quantile(self.found.freedom, self.alpha) * sqrt(max(0.0, variance))

    def _variance_bound(self, above: float, *, inverse: bool = False) -> float:
        from scipy.special import chdtri

        ratio = float(chdtri(self.found.freedom, above)) / self.found.freedom
        return 1 / ratio if inverse else ratio


class Gauges(NamedTuple):
    """The intervals of one metric, such as each seat's win rate. `usual` is the width that a run aims at by default."""

    metric: str
    usual: float
    each: Sequence[Gauge]

    @property
    def are_rates(self) -> bool:
        return self.metric == "win_rate"

    @property
    def known(self) -> list[Gauge]:
        return [gauge for gauge in self.each if gauge.found.games > 1]

    @property
    def floor(self) -> float:
        """What the bots' disagreement would leave after any number of games. Each gauge's own is too noisy."""
        return sqrt(max(0.0, fmean(each.width**2 - each.by_luck() ** 2 for each in self.known)))


class Precision(NamedTuple):
    """As the user wrote it. With a percent sign it is of the win rates, whatever else the run measures."""

    amount: float
    in_percent: bool = False

    def width(self, gauges: Gauges) -> float:
        """Nobody can afford a hundredth of a percentage point, so 0.02 of a win rate is a share."""
        in_percent = self.in_percent or (gauges.are_rates and self.amount >= _LEAST_PERCENTAGE)
        return self.amount / 100 if in_percent else self.amount


@dataclass(frozen=True)
class Aim:
    """Without a `precision`, the usual one is aimed at. `decisions` bounds the run, over all its arms."""

    most_games: int
    precision: Precision | None = None
    decisions: int | None = None

    @property
    def in_percent(self) -> bool:
        return bool(self.precision and self.precision.in_percent)

    def width(self, gauges: Gauges) -> float:
        return self.precision.width(gauges) if self.precision else gauges.usual

    def games_after(self, games: int, decisions: int, cycle: int, gauges: Gauges) -> int:
        """How many to have played before the next look; no more than now, if the run is over.

        In a `cycle` of games each bot and each seat has had its turn.
        """
        most, known, width = self.most_games, gauges.known, self.width(gauges)
        if self.decisions:
            most = min(most, max(1, self.decisions * games // (1 + decisions) // cycle) * cycle)
        needed = max((_MARGIN * games * (each.by_luck() / width) ** 2 for each in known), default=0) if width else 0
        if games < _LEAST_GAMES:
            wanted: float = _LEAST_GAMES if known or decisions else 0
        elif needed > 1.1 * games:
            wanted = min(needed, _LEAP * games)
        elif width and any(each.width > width for each in known):
            wanted = _GROWTH * games if _GROWTH * games <= _MOST_GROWTH * max(needed, _LEAST_GAMES) else 0
        else:
            wanted = 0
        return min(most, ceil(wanted / cycle) * cycle)


def precision_data(gauges: Gauges, aim: Aim | None, games: int, fits: int) -> dict[str, Any] | None:
    """Of the widest interval."""
    if not (known := gauges.known):
        return None
    widest, bots = max(known, key=lambda each: each.width), min(fits, *(each.found.groups for each in known))
    floor = gauges.floor if bots > 1 else 0.0
    room = (widest.width / 2) ** 2 - floor**2
    luck = widest.width**2 - floor**2
    return {
        "metric": gauges.metric,
        "aim": aim.width(gauges) if aim else None,
        "reached": widest.width,
        "floor": floor if bots > 1 else None,
        "floor_at_most": max(floor, *(each.floor_at_most for each in known)) if bots > 1 else None,
        "games_to_halve": ceil(games * luck / room) if room > 0 else None,
    }


def round_figure(width: float) -> float:
    return float(f"{width:.2g}")
