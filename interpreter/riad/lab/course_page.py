"""The course of a game and the part that skill plays in it, for people."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from riad.documents.figures import interval, number, percent
from riad.documents.pages import Chart, Line, Lines, Section, Table, Whisker, Whiskers
from riad.lab.summary import Data

_STOCKS_LISTED, _STOCKS_CHARTED, _STOCKS_COMPARED, _ROWS_SHOWN = 4, 12, 4, 7
_SLIPS = {"medium": "slips 12 times in 100", "easy": "slips 30 times in 100", "random": "moves at random"}


def course(data: Data) -> Iterator[Section]:
    if not (rounds := data["rounds"]):
        return
    steps, stocks = _steps(rounds), rounds["stocks"]
    remarks = [f"Means for one player after each {rounds['round']}, in the games that went so far."]
    if changes := data["lead_changes"]:
        remarks.append(f"The lead changes hands {number(changes['estimate'])} times in a game ({_ends(changes)}).")
    if wins := data["halfway_leader_wins"]:
        remarks.append(
            f"The leader at halfway wins {percent(wins['estimate'], 0)} ({_ends(wins, rate=True)}); "
            f"{percent(1 / data['players'], 0)} would mean that the first half decides nothing."
        )
    points = [Line("The winner", rounds["winner"], 1), Line("A player", rounds["points"], 0)]
    charts: list[Chart] = [Lines("Points", _axis(rounds), steps, points[data["players"] == 1 :])]
    kinds: dict[str, list[Line]] = defaultdict(list)
    for each in stocks:
        kinds[each["kind"]].append(Line(each["title"], each["mean"], len(kinds[each["kind"]])))
    charts += [Lines(f"Stocks: {kind}", _axis(rounds), steps, it[:_STOCKS_CHARTED]) for kind, it in kinds.items()]
    shown = sorted(stocks, key=lambda each: len(kinds[each["kind"]]))[:_STOCKS_LISTED]
    columns = [rounds["points"], rounds["winner"], *(each["mean"] for each in shown)]
    rows = [[step, f"{rounds['games'][at]:,}", *(number(it[at]) for it in columns)] for at, step in enumerate(steps)]
    head = [rounds["round"].capitalize(), "Games", "Points", "The winner's", *(each["title"] for each in shown)]
    brief = sorted({*range(0, len(rows), -(-len(rows) // _ROWS_SHOWN)), len(rows) - 1})
    yield Section("The course of a game", remarks, [Table(head, "l" + "r" * (len(head) - 1), rows, brief)], charts)


def changed_course(variant: Data) -> list[Chart]:
    """The points, and the stocks whose course the variant changes most."""
    if not variant["rounds"]:
        return []
    old, new = variant["rounds"]["base"], variant["rounds"]["variant"]
    before = {each["stock"]: each["mean"] for each in old["stocks"]}
    points = [("A player", old["points"], new["points"]), ("The winner", old["winner"], new["winner"])]
    stocks = [(it["title"], before.get(it["stock"], [0] * len(old["games"])), it["mean"]) for it in new["stocks"]]
    stocks.sort(key=lambda each: -max(abs(now - then) for then, now in zip(*each[1:], strict=False)))
    sides = {"Points": points, "The stocks that move most": stocks[:_STOCKS_COMPARED]}
    steps = max(_steps(old), _steps(new), key=len)
    return [_side_by_side(title, _axis(new), steps, series) for title, series in sides.items() if series]


def _side_by_side(title: str, axis: str, steps: list[str], series: list[tuple[str, Any, Any]]) -> Lines:
    """Two lines that nearly cover each other hide the change, so where the rounds match, that is drawn instead."""
    lines = []
    is_matched = len(series[0][1]) == len(series[0][2])
    for colour, (name, old, new) in enumerate(series):
        if is_matched:
            changes = [None if None in pair else pair[1] - pair[0] for pair in zip(old, new, strict=True)]
            lines.append(Line(name, changes, colour))
        else:
            lines += [Line(name, new, colour), Line("in the base", old, colour, dashed=True)]
    return Lines(title + ": change" * is_matched, axis, steps, lines)


def skill(data: Data) -> Iterator[Section]:
    if not (rungs := data["ladder"]):
        return
    is_compared, alone = any("lead_change" in each for each in rungs), data["players"] == 1
    rows, rates, leads = [], [], []
    for each in sorted(rungs, key=lambda each: list(_SLIPS).index(each["bot"])):
        rate, lead, name = each["win_rate"], each["lead"], f"{each['variant']}: " * is_compared + each["bot"]
        changes = [_change(each.get("win_rate_change"), 100), _change(each.get("lead_change"), 1)] * is_compared
        figures = [
            percent(rate["estimate"]),
            _ends(rate, rate=True),
            number(lead["estimate"], signed=True),
            _ends(lead),
        ]
        rows.append([name, _SLIPS[each["bot"]], *figures, *changes])
        rates.append(Whisker(name, *(100 * value for value in rate.values())))
        leads += [Whisker(name, *lead.values())] if lead["low"] is not None else []
    lead_title = "Score" if alone else "Lead"
    head = ["Bot", "", "Win rate", "95% interval", lead_title, "95% interval"]
    head += ["Change in win rate", "In lead"] * is_compared
    remark = (
        f"One seat, in rotation, plays worse than the others, in {rungs[0]['games']:,} games for each row. A slip is "
        f"passing over the best move. The further it falls below {percent(1 / data['players'], 0)} of the wins, and "
        "the further behind the others' mean score, the more skill decides."
    )
    remarks = [f"The scores of weaker bots, in {rungs[0]['games']:,} games each." if alone else remark]
    remarks += ["* marks a change from the base that was found."] * is_compared
    charts = [Whiskers("The weaker seat's win rate, %", rates, 100 / data["players"])] * (not alone)
    charts.append(Whiskers(f"The weaker seat's {lead_title.lower()}, points", leads, None if alone else 0))
    yield Section("How much skill decides", remarks, [Table(head, "ll" + "r" * (len(head) - 2), rows)], charts)


def has_changed(change: Data | None) -> bool:
    return change is not None and change["low"] is not None and not change["low"] <= 0 <= change["high"]


def _change(change: Data | None, scale: int) -> str:
    return "* " * has_changed(change) + number(scale * change["estimate"], signed=True) if change else ""


def _ends(found: Data, *, rate: bool = False) -> str:
    return interval(found["low"], found["high"], rate=rate)


def _steps(rounds: Data) -> list[str]:
    return ["start", *map(str, range(1, len(rounds["games"]) - 1)), "end"]


def _axis(rounds: Data) -> str:
    return f"after {rounds['round']}"
