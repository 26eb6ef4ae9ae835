"""What `price` finds: the amount of a stock that does as much for a player as a component does.

A player who has that much more, and pays it for the component, breaks even. So some arms give the components, and
others give amounts of the stock, whose worths are joined into a curve.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from math import ceil, sqrt

import numpy as np
from numpy.typing import NDArray

from riad.lab.differences import Differences, Pairs
from riad.lab.experiment import Arm, Experiment
from riad.lab.give_module import Giving
from riad.lab.intervals import ALPHA, Estimate, Pooled, difference, pooled, student_quantile
from riad.lab.listed_prices import Listed
from riad.lab.precision import Gauge, Gauges
from riad.lab.ranking import MANY
from riad.lab.summary import Data
from riad.model import Thing

_BATCHES = 32  # stand in for the fits, where there is only one
_TRIAL_AMOUNTS = (2, 8), (32, 128), (1000, 30_000)
_LIGHT_GAME = 150  # decisions
_STEPS = 2000  # in the search for a price

Floats = NDArray[np.float64]


def price_arms(plan: Giving, things: Sequence[Thing], stock: Thing, amounts: Sequence[int]) -> tuple[Arm, ...]:
    """The base, the amounts in rising order, and the components."""
    gifts = [(f"{amount} {stock.entry}", plan.gift(stock, amount)) for amount in amounts]
    gifts += [(thing.label, plan.gift(thing)) for thing in things]
    return Arm("base", plan.rules, plan.nothing), *(Arm(name, plan.rules, it, title=it.title) for name, it in gifts)


class Prices(Differences):
    """If it aims `in_stock`, a run's precision is that of the prices, and else that of the worths."""

    def __init__(
        self, experiment: Experiment, amounts: Sequence[int], listed: Mapping[str, Listed], *, in_stock: bool = False
    ) -> None:
        super().__init__(experiment, None if len(experiment.lineups) > 1 else _BATCHES)
        self._amounts, self._listed, self._in_stock = list(amounts), listed, in_stock

    def worths(self) -> list[Pooled]:
        """Of the amounts, and then of the components."""
        return [pooled(pairs.groups, self._at) for pairs in self.pairs]

    def gauges(self, *, of_rates: bool = False) -> Gauges:
        usual, count = super().gauges(), len(self._amounts)
        worths = self.worths()[count:]
        if not self._in_stock:
            return usual._replace(each=[Gauge(each, ALPHA) for each in worths])
        curve, scaled = self._curve(), []
        for pairs, worth in zip(self.pairs[count:], worths, strict=True):
            price, slope = self._price(pairs), max(curve[-1], 1e-9) / self._amounts[-1]
            if price.low is not None and price.high is not None and worth.variance:
                slope = worth.half_width() / max(1e-9, (price.high - price.low) / 2)
            scaled.append(worth._replace(variance=worth.variance / slope**2, by_luck=worth.by_luck / slope**2))
        return Gauges("price", 0, [Gauge(each, ALPHA) for each in scaled])

    def data(self) -> Data:
        """The dearest come first. Intervals are single 95% ones."""
        count, found, of_rates = len(self._amounts), super().data(), self.measure() == "win_rate"
        worths = [difference(each, of_rates=of_rates)._asdict() for each in self.worths()]
        likely = self.ranked(self.pairs[count:])
        is_shrunk = sum(pairs.count > 1 for pairs in self.pairs[count:]) >= MANY
        rows: list[tuple[bool, float, int, Data]] = []
        for arm, pairs, worth, rank in zip(self.arms[count:], self.pairs[count:], worths[count:], likely, strict=True):
            assert arm.gift
            price, now = self._price(pairs), self._listed.get(arm.name)
            row = {"component": arm.name, "title": arm.title, **price._asdict(), "worth": worth}
            row |= {"now": now and now.words, "now_amount": now and now.amount, "verdict": _verdict(price, now)}
            row |= {"pairs": pairs.count, "not_given": pairs.counts["not_given"], "given": arm.gift.way}
            by_fit = [group.mean(self._at) if group.count else None for group in pairs.groups]
            row["by_fit"] = by_fit if found["fits"] > 1 else [worth["estimate"]]
            if is_shrunk:
                row["shrunk"] = {"worth": rank._asdict(), "price": self._amount_worth(rank.estimate)}
            rows.append((not pairs.count, -(rank.estimate or 0), len(rows), row))
        return {key: found[key] for key in ("games", "fits", "points_decide")} | {
            "measure": self.measure(),
            "amounts": [{"amount": amount, "worth": it} for amount, it in zip(self._amounts, worths, strict=False)],
            "prices": [row for *_, row in sorted(rows)],
        }

    @property
    def _at(self) -> int:
        return [metric.measure for metric in self.metrics].index(self.measure())

    def _curve(self) -> Floats:
        """The worths of nothing and of the amounts. More is never worth less, so dips are levelled."""
        from scipy.optimize import isotonic_regression

        means = [each.mean for each in self.worths()[: len(self._amounts)]]
        return np.concatenate([[0], isotonic_regression(means).x.clip(0)])

    def _amount_worth(self, worth: float | None) -> float | None:
        """The least that is worth so much. Below 0, the curve goes on as it begins."""
        curve, amounts = self._curve(), [0, *self._amounts]
        if worth is None or worth > curve[-1] or curve[-1] <= 0:
            return None
        above = max(int(np.searchsorted(curve, worth)), int(np.argmax(curve > 0)))
        below = above - 1 if worth > 0 else 0
        slope = (curve[above] - curve[below]) / (amounts[above] - amounts[below])
        return float(amounts[below] + (worth - curve[below]) / slope)

    def _price(self, component: Pairs) -> Estimate:
        """Fieller's interval: all the amounts whose worth these games can't tell from the component's.

        An end is None if it lies beyond the largest amount that was tried.
        """
        rows = [*self.pairs[: len(self._amounts)], component]
        counts = np.array([[group.count for group in pairs.groups] for pairs in rows])
        means = np.array([[group.mean(self._at) for group in pairs.groups] for pairs in rows])
        played = counts.any(axis=0)
        if not counts.any(axis=1).all():
            return Estimate()
        weights = counts[:, played] / counts.sum(axis=1, keepdims=True)
        totals = (weights * means[:, played]).sum(axis=1)
        estimate, groups = self._amount_worth(float(totals[-1])), int(played.sum())
        if groups < 2:
            return Estimate(estimate)
        top = max(self._amounts[-1], 2 * abs(estimate or 0))
        tried = np.union1d(np.linspace(-top, self._amounts[-1], 2 * _STEPS + 1), [estimate or 0])
        contrasts = np.column_stack([-_shares(tried, self._amounts), np.ones(len(tried))])
        errors = contrasts @ (weights * (means[:, played] - totals[:, None]))
        halves = student_quantile(groups - 1, ALPHA) * np.sqrt((errors**2).sum(axis=1) * groups / (groups - 1))
        gaps = contrasts @ totals
        possible = tried[(abs(gaps) <= halves) | (tried == estimate)]
        if not len(possible):
            return Estimate(None, float(tried[-1]) if gaps[-1] > 0 else None, None)
        low, high = (
            None if end in (tried[0], tried[-1]) and end != estimate else float(end) for end in possible[[0, -1]]
        )
        return Estimate(estimate, low, high)


def _verdict(price: Estimate, now: Listed | None) -> str | None:
    if now is None or now.amount is None or (price.low is None and price.high is None):
        return None
    if price.low is not None and now.amount < price.low:
        return "bargain"
    return "too dear" if price.high is not None and now.amount > price.high else "fair"


def _shares(tried: Floats, amounts: Sequence[int]) -> Floats:
    """For each amount that is tried, the weights that join the measured amounts' worths into its own."""
    knots = [0, *amounts]
    shares = np.column_stack([np.interp(tried, knots, unit) for unit in np.eye(len(knots))[1:]])
    shares[:, 0] += tried.clip(max=0) / amounts[0]
    return shares


def amounts_to_try(set_up: Callable[..., Experiment], play: Callable[[Experiment, Prices], int]) -> list[int]:
    """Finds amounts that span the prices, in trial games on other seeds.

    `set_up` takes amounts, and `with_components`. `play` plays some games into the tally, and gives their length.
    """
    known: dict[int, float] = {0: 0.0}
    likely, needed, components, length = 0.0, 0.0, 0, 0
    for amounts in _TRIAL_AMOUNTS:
        trial = set_up(amounts, with_components=not components)
        trial = replace(trial, seed=trial.seed + 1)
        length = max(length, play(trial, tally := Prices(trial, amounts, {})))
        worths = tally.worths()
        if not components:
            components, best = len(worths) - len(amounts), tally.ranked(tally.pairs[len(amounts) :])
            likely, needed = (max(each[end] or 0 for each in best) for end in (0, 2))
        known |= {amount: it.mean - sqrt(it.variance) for amount, it in zip(amounts, worths, strict=False) if it.games}
        if max(known.values()) > max(1.2 * needed, 0):
            break
    curve = np.maximum.accumulate(list(known.values())) + 1e-9 * np.arange(len(known))
    # A stock with a limit, or of no use, never gets there: then go as far as it brings anything.
    middle, top = np.interp(np.minimum([likely, 1.2 * needed], 0.95 * curve[-1]), curve, list(known))
    top = max(2, ceil(top))
    if length >= _LIGHT_GAME and components < MANY:  # each amount would cost as much as a component
        return [ceil(np.clip(0.8 * middle, top / 8, top / 2)), top]
    count = 12 if length < _LIGHT_GAME else 6
    return sorted({ceil(top * (step / count) ** 2) for step in range(1, count + 1)})
