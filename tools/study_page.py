"""Writes docs/study.md from the results of its commands."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from statistics import fmean
from textwrap import fill
from typing import Any

import riad
from riad.documents.figures import listed

Data = dict[str, Any]
_METRICS = {
    "mean_score": "Mean score",
    "length": "Decisions",
    "winning_margin": "Winning margin",
    "lead_changes": "Changes of the lead",
    "halfway_leader_wins": "Halfway leader wins",
}


def page(results: dict[str, Data]) -> str:
    scrolls, modules = results["scrolls"], results["modules"]
    seats = [data for name, data in results.items() if name not in ("scrolls", "modules")]
    hours = sum(data["seconds"] for data in results.values()) / 3600
    parts = [
        "# A study of Marrakesh and Asara",
        _text(
            "What does each module of Gems & Experts do, which seat is best in each game, and what is each scroll "
            "worth? This page asks [the lab](lab.md), with the 8 shipped `greedy` bots "
            f"(for Marrakesh, the weights `{seats[0]['weights']}`)."
        ),
        "\n".join(
            _text(f"- {line}", "  ") for line in (*_module_news(modules), *_seat_news(seats), *_scroll_news(scrolls))
        ),
        _text(
            f"All of it holds for these bots, and for rules with {seats[0]['assumed']} stand-in values in Marrakesh "
            f"({modules['assumed']} with the modules) and {seats[-1]['assumed']} in Asara. "
            "`tools/run python tools/study.py FOLDER` runs the commands below, leaves an HTML report of each in the "
            f"folder, and writes this page. That took {hours:.1f} hours of processor time on "
            "[this machine](performance.md#method)."
        ),
        *_modules(modules),
        *_seats(seats),
        *_scrolls(scrolls),
    ]
    return "\n\n".join(parts) + "\n"


def _text(paragraph: str, indent: str = "") -> str:
    return fill(paragraph, 120, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False)


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))


def _commands(*results: Data) -> str:
    return "\n".join(["```", *(data["command"] for data in results), "```"])


def _within(found: Data, scale: int = 1, sign: str = "") -> str:
    half = scale * (found["high"] - found["low"]) / 2
    digits = 2 if half < 0.5 else 1
    return f"{scale * found['estimate']:{sign}z.{digits}f} ± {half:.{digits}f}"


def _rows(data: Data, metric: str) -> list[Data]:
    return [row for row in data["differences"] if row["metric"].partition(".")[0] == metric]


def _change(row: Data) -> str:
    text = _within(row, 100 if "win" in row["metric"] and "margin" not in row["metric"] else 1, "+")
    return f"**{text}**" if row["significant"] else text


def _module_news(data: Data) -> Iterable[str]:
    scores = sorted((row for row in _rows(data, "mean_score") if row["seat"] is None), key=lambda row: -row["estimate"])
    found = [f"`{row['variant']}` {row['estimate']:+.1f}" for row in scores if row["significant"]]
    yield f"A player scores {scores[0]['base']:.0f} in base Marrakesh. The modules change that by: {listed(found, 9)}."
    rates = _rows(data, "win_rate")
    if shifted := [f"`{row['variant']}` for seat {row['seat'] + 1}" for row in rates if row["significant"]]:
        yield f"A change in a seat's win rate was found with {listed(shifted, 9)}."
    else:
        missed = 100 * fmean(row["could_have_missed"] for row in rates)
        yield f"No module was found to change a seat's win rate; about {missed:.0f} percentage points could be missed."


def _seat_news(results: list[Data]) -> Iterable[str]:
    for data in (each for each in results if each["players"] == 4):
        rates = listed([f"{rate:.0%}" for rate in data["win_rate"]])
        verdict = "are uneven" if data["uneven_seats"] else "weren't found to differ"
        yield f"The four seats of {data['title']} win {rates} of the games, and {verdict}."


def _scroll_news(data: Data) -> Iterable[str]:
    best, worst = (
        listed([f"{each['title']} at {each['shrunk']['worth']['estimate']:+.0f}" for each in part])
        for part in (data["prices"][:3], data["prices"][:-4:-1])
    )
    yield f"In points of margin, the strongest scrolls are {best}. The weakest are {worst}."


def _modules(data: Data) -> list[str]:
    names, by_name = [each["variant"] for each in data["variants"]], {}
    for row in data["differences"]:
        by_name[row["variant"], row["metric"]] = row
    base = [by_name[names[0], metric]["base"] for metric in _METRICS]
    rows = [["The base game", *(f"{value:.1f}" for value in base[:-1]), f"{base[-1]:.1%}"]]
    rows += [[f"`{name}`", *(_change(by_name[name, metric]) for metric in _METRICS)] for name in names]
    slips = {each["variant"]: each for each in data["ladder"] if each["bot"] == "medium"}
    seats = [f"win_rate.player{seat + 1}" for seat in range(data["players"])]
    more = [
        [f"`{name}`", *(_change(by_name[name, seat]) for seat in seats), _within(slips[name]["lead"]), _moved(variant)]
        for name, variant in zip(names, data["variants"], strict=True)
    ]
    return [
        "## The modules",
        _commands(data),
        _text(
            f"Each figure is the change from the base game, for four players. The intervals are corrected for "
            f"{data['comparisons']} comparisons, and bold marks a difference found. `all` is every module but "
            "`closed-madrasa`. Rates change in percentage points."
        ),
        _table(["Module", *_METRICS.values()], rows),
        _text(
            "Next are the changes in each seat's win rate; the lead over the others of a player who passes over the "
            f"best move 12 times in 100, which is {_within(slips['base']['lead'])} in the base game; and the two "
            "sources of points that move most."
        ),
        _table(["Module", *(f"Seat {at + 1}" for at in range(len(seats))), "Lead with slips", "Points"], more),
    ]


def _moved(variant: Data) -> str:
    return ", ".join(f"{it['reason']} {it['variant'] - it['base']:+.1f}" for it in variant["points_by_reason"][:2])


def _seats(results: list[Data]) -> list[str]:
    rows = []
    for data in results:
        cells = []
        for seat, (rate, (low, high)) in enumerate(zip(data["win_rate"], data["win_rate_interval"], strict=True)):
            text = _within({"estimate": rate, "low": low, "high": high}, 100)
            cells.append(f"**{text}**" if seat in data["uneven_seats"] else text)
        course = [_within(data["halfway_leader_wins"], 100), _within(data["ladder"][0]["win_rate"], 100)]
        rows.append([data["title"], str(data["players"]), *cells, *[""] * (4 - len(cells)), *course])
    head = ["Game", "Players", *(f"Seat {seat}" for seat in range(1, 5)), "Halfway leader", "Player who slips"]
    return [
        "## The seats",
        _commands(*results),
        _text(
            "These are win rates in percent, with single 95% intervals; bold marks a seat that is off its fair share, "
            "corrected for the seats of its row. The last columns are of the leader at halfway, and of a player who "
            "passes over the best move 12 times in 100."
        ),
        _table(head, rows),
    ]


def _scrolls(data: Data) -> list[str]:
    scrolls = riad.load(data["game"], data["modules"]).model.kinds["scroll"].members
    tiers = {scroll.label: scroll.node.text("tier") for scroll in scrolls}
    top, rows = data["amounts"][-1]["amount"], []
    for rank, each in enumerate(data["prices"], 1):
        likely, low, high = each["shrunk"]["price"], each["low"], each["high"]
        ends = f"{'?' if low is None else f'{low:z.1f}'} to {f'over {top}' if high is None else f'{high:z.1f}'}"
        price = f"over {top}" if likely is None else f"{likely:z.1f}"
        rows.append([str(rank), each["title"], tiers[each["component"]], _within(each["shrunk"]["worth"]), price, ends])
    by_tier = []
    for tier in dict.fromkeys(tiers.values()):
        own = [each for each in data["prices"] if tiers[each["component"]] == tier]
        worths = [each["shrunk"]["worth"]["estimate"] for each in own]
        by_tier.append(
            [tier, str(len(own)), own[0]["now"], f"{fmean(worths):.1f}", f"{worths[-1]:.1f} to {worths[0]:.1f}"]
        )
    amounts = listed([f"{each['amount']} for {each['worth']['estimate']:.1f}" for each in data["amounts"]], 9)
    return [
        "## The scrolls",
        _commands(data),
        _text(
            "One seat is given each scroll, free, as the second season begins. Its worth is what that seat gains in "
            "margin, which is its score less the best other's. The worths are shrunk toward their mean, and have "
            "single 95% intervals. A lasting effect is worth less when it comes later, as most orange ones do in play, "
            "and an instant one may be worth more. A scroll that only adds an option can't truly be worth less than 0: "
            "where it seems to be, the bots use the option badly."
        ),
        _table(["Tier", "Scrolls", "Listed price", "Mean worth", "From weakest to strongest"], by_tier),
        _text(
            f"The fair price is the number of dates that brings as much. Gifts of dates brought this much margin: "
            f"{amounts}. A scroll also takes scholars and a madrasa action, so the fair price should lie above the "
            "listed one, and what counts is how a scroll compares with its tier. The interval is that of the unshrunk "
            "price."
        ),
        _table(["", "Scroll", "Tier", "Worth", "Fair price in dates", "95% interval"], rows),
    ]
