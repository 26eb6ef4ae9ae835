"""Words, cells and charts for rows of differences."""

from __future__ import annotations

from collections.abc import Iterator

from riad.documents.figures import figure, interval, number, plural
from riad.documents.pages import Table, Whisker, Whiskers
from riad.lab.summary import Data

TITLES = {
    "mean_score": "Mean score",
    "winning_margin": "Winning margin",
    "score_spread": "First to last",
    "length": "Length in decisions",
    "win_rate": "Win rate",
    "lead": "Lead over the others",
    "margin": "Margin",
    "lead_changes": "Changes of the lead",
    "halfway_leader_wins": "Halfway leader wins",
}


def rows_of(data: Data, variant: Data) -> list[Data]:
    """Who leads in points is of no interest where points don't decide."""
    rows = (row for row in data["differences"] if row["variant"] == variant["variant"])
    return [
        row for row in rows if data["points_decide"] or row["metric"] not in ("lead_changes", "halfway_leader_wins")
    ]


def method(data: Data) -> Iterator[str]:
    yield (
        f"Intervals are corrected for {plural(data['comparisons'], 'comparison')}: all hold together 95 times in 100. "
        "Changes in win rate are in percentage points."
    )


def measure(row: Data) -> str:
    return str(row["metric"].partition(".")[0])


def is_rate(row: Data) -> bool:
    return measure(row) in ("win_rate", "halfway_leader_wins")


def title(row: Data) -> str:
    return TITLES[measure(row)] + ("" if row["seat"] is None else f", player {row['seat'] + 1}")


def scaled(row: Data, value: float | None) -> float | None:
    return None if value is None else value * (100 if is_rate(row) else 1)


def change(row: Data) -> list[str]:
    estimate, low, high = (scaled(row, row[key]) for key in ("estimate", "low", "high"))
    return [number(estimate, signed=True), interval(low, high, signed=True)]


def size_words(row: Data, value: float) -> str:
    unit = {"length": " decisions", "lead_changes": ""}.get(measure(row), " points")
    return f"{figure(100 * abs(value))} percentage points" if is_rate(row) else f"{figure(abs(value))}{unit}"


def range_words(row: Data) -> str:
    """Of a difference that was found, so both ends have its sign."""
    ends = sorted(abs(scaled(row, row[key]) or 0) for key in ("low", "high"))
    return f"{size_words(row, row['estimate'])} ({figure(ends[0])} to {figure(ends[1])})"


def verdict(row: Data, nothing: str = "no difference found") -> str:
    missed = scaled(row, row["could_have_missed"])
    if missed is None:
        return str(row["verdict"].upper() if row["significant"] else row["verdict"])
    return f"{nothing}; could miss {figure(missed)}"


def whiskers(heading: str, rows: list[Data], labels: list[str]) -> Whiskers:
    found = []
    for row, label in zip(rows, labels, strict=True):
        scale, fits = 100 if is_rate(row) else 1, [each for each in row["by_fit"] if each is not None]
        if row["low"] is not None:
            estimate, low, high = (scale * row[key] for key in ("estimate", "low", "high"))
            dots = [scale * each for each in fits if len(fits) > 1]
            found.append(Whisker(label, estimate, low, high, row["significant"], dots))
    return Whiskers(heading, found, 0)


def by_fit(data: Data, rows: list[Data], labels: list[str]) -> list[Table]:
    """It is folded away."""
    if data["fits"] < 2:
        return []
    cells = [
        [name, *(number(scaled(row, it), signed=True) for it in row["by_fit"])]
        for row, name in zip(rows, labels, strict=True)
    ]
    head = ["", *(f"Fit {fit + 1}" for fit in range(data["fits"]))]
    return [Table(head, "l" + "r" * data["fits"], cells, [], "The change by each separately trained bot")]
