"""The part of each opening paragraph that says how sure a result is, and what more would cost."""

from __future__ import annotations

from math import ceil, log10

from riad.documents.figures import figure, plural
from riad.lab.precision import Gauge, Gauges
from riad.lab.summary import Data

_NOUNS = {"win_rate": "win rate", "mean_score": "mean score", "margin": "margin", "price": "price"}


def width_words(width: float, metric: str) -> str:
    if metric == "win_rate":
        return f"±{figure(100 * width)} percentage points"
    return f"±{figure(width)}" + " points" * (metric != "price")


def noun_of(metric: str) -> str:
    return _NOUNS[metric]


def how_sure(data: Data) -> str:
    games, bots, precision = plural(data["games"], "game"), data["fits_played"], data["precision"]
    if bots > 1:
        basis = f"This rests on {games} by {bots} separately trained bots"
    elif bots:
        basis = f"This is one bot's result alone, from {games}. Its habits may be the cause, so it is no verdict"
    elif set(data["bots"]) == {"random"}:
        basis = f"This rests on {games} of random play, which is unlike people's"
    else:
        basis = f"This rests on {games} by these bots"
    if not precision:
        return f"{basis}."
    metric, reached, aim = precision["metric"], precision["reached"], precision["aim"]
    short = f", short of the {width_words(aim, metric)} aimed at" if aim and reached > aim else ""
    return f"{basis}; each {noun_of(metric)} is known to {width_words(reached, metric)} or better{short}."


def what_more_costs(data: Data) -> str:
    precision = data["precision"]
    if data["fits_played"] == 1:
        return "For a verdict, let all 8 bots play: leave out `--fits`, and `--games` if it is small."
    if not precision or not precision["reached"]:
        return ""
    games, floor = precision["games_to_halve"], precision["floor"]
    limit = f"the bots' disagreement sets a floor of about {width_words(floor, precision['metric'])}" if floor else ""
    if games is None:
        return f"More games can't halve that, since {limit}; more `--fits` or `riad train` would lower it."
    step = 10 ** max(0, int(log10(games)) - 1)
    return f"`--games {ceil(games / step) * step}` would halve that" + (f"; {limit}." if limit else ".")


def forecast_words(gauges: Gauges, times: float, aim: float | None, fits: int, *, compares: bool) -> str:
    """The end of a sentence that tells how long the games will take."""
    if not (known := gauges.known):
        return "."
    metric = gauges.metric
    what = f"{'changes in ' * (compares and metric != 'price')}{noun_of(metric)}s"
    likely, most = (max(width(each, times) for each in known) for width in (Gauge.by_luck, Gauge.at_most))
    told = f", and give {what} to about {width_words(likely, metric)}"
    if fits > 1 and min(each.found.groups for each in known) > 1:
        floor = gauges.floor
        told += (
            f" if the bots agree, and at worst {width_words(most, metric)}. Their disagreement sets a floor that no "
            f"number of games can pass: "
            + (f"so far it looks like {width_words(floor, metric)}" if floor else "so far none shows")
        )
    return f"{told}." + (f" The run goes on if it is short of {width_words(aim, metric)}." if aim else "")


def paragraph(data: Data, found: str, next_step: str) -> str:
    """What was found, how sure it is, and what to try next."""
    if not data["games"]:
        return "No game was finished, so nothing was found." + " The faults are at the end." * bool(data["failed"])
    return " ".join(filter(None, (found, how_sure(data), what_more_costs(data), next_step)))
