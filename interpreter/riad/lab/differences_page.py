"""The findings of `compare`, for people."""

from __future__ import annotations

from collections.abc import Iterator

from riad.lab import run_notes
from riad.lab.pages import Page, Section, Table, Whisker, Whiskers, interval, number, percent, plural
from riad.lab.runner import Course
from riad.lab.summary import Data

_REASONS_SHOWN = 5
_WORTH = {"higher": "HELPS", "lower": "HURTS"}
_TITLES = {
    "mean_score": "Mean score",
    "winning_margin": "Winning margin",
    "score_spread": "First to last",
    "length": "Length in decisions",
    "win_rate": "Win rate",
    "lead": "Lead over the others",
    "margin": "Margin",
}


def differences_page(data: Data, course: Course) -> Page:
    gifts = "moment" in data
    names = [each["variant"] for each in data["variants"]]
    subject = names[0] if len(names) == 1 else plural(len(names), "component" if gifts else "variant")
    played = f"{plural(data['games'], 'game')} each way on the same seeds"
    remarks = [*run_notes.remarks(data, course, played), *_method(data)]
    sections = [_gifts(data)] if gifts else [*_overview(data), *(_variant(data, each) for each in data["variants"])]
    title = f"{run_notes.rules_words(data)}: {'the worth of' if gifts else 'the effect of'} {subject}"
    return Page(title, remarks, [*(sections if data["games"] else []), *run_notes.failures(course, variants=True)])


def _method(data: Data) -> Iterator[str]:
    yield (
        f"Intervals are corrected for {plural(data['comparisons'], 'comparison')}: all hold together 95 times in 100. "
        "Changes in win rate are in percentage points."
    )
    if data["fits"] > 1:
        yield (
            f"Both sides use the same bots, in {data['fits']} separate fits. Where those disagree an interval is "
            "much wider, and more --fits narrow it."
        )


def _measure(row: Data) -> str:
    return str(row["metric"].partition(".")[0])


def _title(row: Data) -> str:
    return _TITLES[_measure(row)] + ("" if row["seat"] is None else f", player {row['seat'] + 1}")


def _short_title(row: Data) -> str:
    return _title(row) if row["seat"] is None else f"Player {row['seat'] + 1}"


def _scaled(row: Data, key: str) -> float | None:
    return None if row[key] is None else float(row[key] * (100 if _measure(row) == "win_rate" else 1))


def _change(row: Data) -> list[str]:
    low, high = _scaled(row, "low"), _scaled(row, "high")
    return [number(_scaled(row, "estimate"), signed=True), interval(low, high, signed=True)]


def _verdict(row: Data, nothing: str = "no difference found") -> str:
    missed = _scaled(row, "could_have_missed")
    if missed is None:
        return str(row["verdict"].upper() if row["significant"] else row["verdict"])
    return f"{nothing}; could miss {number(missed, 2 if missed < 1 else 1)}"


def _whiskers(title: str, rows: list[Data], labels: list[str]) -> Whiskers:
    found = [
        Whisker(label, estimate, low, high, row["significant"])
        for row, label in zip(rows, labels, strict=True)
        for estimate, low, high in [(_scaled(row, "estimate"), _scaled(row, "low"), _scaled(row, "high"))]
        if estimate is not None and low is not None and high is not None
    ]
    return Whiskers(title, found, 0)


def _overview(data: Data) -> Iterator[Section]:
    if len(data["variants"]) < 2:
        return
    names = [each["variant"] for each in data["variants"]]
    whole = [row for row in data["differences"] if row["seat"] is None]
    metrics = {row["metric"]: [each for each in whole if each["metric"] == row["metric"]] for row in whole}
    rows = []
    for at, name in enumerate(names):
        found = sum(row["significant"] for row in data["differences"] if row["variant"] == name)
        changes = ["* " * each[at]["significant"] + _change(each[at])[0] for each in metrics.values()]
        rows.append([name, *changes, str(found)])
    head = ["Variant", *(_TITLES[metric] for metric in metrics), "Differences found"]
    charts = [_whiskers(f"{_TITLES[metric]}: change", each, names) for metric, each in metrics.items()]
    table = Table(head, "l" + "r" * (len(head) - 1), rows)
    yield Section("Side by side", ["Changes from the base; * marks a difference found."], [table], charts)


def _variant(data: Data, variant: Data) -> Section:
    found = [row for row in data["differences"] if row["variant"] == variant["variant"]]
    rows = []
    for row in found:
        show = percent if _measure(row) == "win_rate" else number
        after = None if row["base"] is None else row["base"] + row["estimate"]
        rows.append([_title(row), show(row["base"]), show(after), *_change(row), _verdict(row)])
    marked = [at for at, row in enumerate(found) if row["significant"]]
    tables = [Table(["", "Base", "Variant", "Change", "Interval", "Verdict"], "lrrrrl", rows, marked=marked)]
    moved = [
        [
            each["reason"] + f" ({each['module']})" * bool(each["module"]),
            number(each["base"]),
            number(each["variant"]),
            number(each["variant"] - each["base"], signed=True),
        ]
        for each in variant["points_by_reason"]
        if abs(each["variant"] - each["base"]) >= 0.05
    ]
    if moved:
        caption = "Where a player's points moved (means only, with no test)"
        brief = range(min(len(moved), _REASONS_SHOWN))
        tables.append(Table(["Reason", "Base", "Variant", "Change"], "lrrr", moved, brief, caption))
    groups = {"Change in points": [row for row in found if row["seat"] is None and row["metric"] != "length"]}
    for row in (row for row in found if row["seat"] is not None):
        groups.setdefault(f"{_TITLES[_measure(row)]}: change", []).append(row)
    charts = [_whiskers(title, each, list(map(_short_title, each))) for title, each in groups.items()]
    return Section(f"Variant: {variant['variant']}", [_conclusion(variant, found)], tables, charts)


def _conclusion(variant: Data, rows: list[Data]) -> str:
    changed = [f"{_title(row).lower()} {_change(row)[0]}" for row in rows if row["significant"]]
    if changed:
        return f"Differences found: {'; '.join(changed)}."
    if variant["pairs"] < 2:
        return "Too few games were finished to tell."
    if variant["identical"] == variant["pairs"]:
        return "No difference found: every game ended as it did in the base. Does the variant ever take effect?"
    return "No difference found. The table says how large a one could have been missed; more games narrow that."


def _gifts(data: Data) -> Section:
    gifts = data["variants"]
    margins, rates = ([row for row in data["differences"] if row["metric"] == name] for name in ("margin", "win_rate"))
    rows = []
    for at, gift in enumerate(gifts):
        both = [margins[at], *rates[at : at + 1]]
        found = {row["verdict"] for row in both if row["significant"]}
        verdict = " and ".join(_WORTH[each] for each in sorted(found)) or _verdict(margins[at], "none found")
        changes = [cell for row in both for cell in _change(row)]
        rows.append([str(at + 1), gift["title"], f"{gift['pairs']:,}", *changes, verdict])
    head = ["", "Component", "Games", "Margin", "Interval", *["Win rate", "Interval"] * bool(rates), "Difference"]
    ways = " or ".join(dict.fromkeys(gift["given"] for gift in gifts))
    remarks = [
        f"One seat, in rotation, is given it at {data['moment']}, {ways}. The figures are what that seat gains over "
        "the same game without it. The margin is its score less that of the best other player."
    ]
    if missed := sum(gift["not_given"] for gift in gifts):
        remarks.append(
            f"Left out: {plural(missed, 'game')} in which somebody held it already, it couldn't be taken, or that "
            "moment never came."
        )
    if len(gifts) > 1:
        remarks.append("The order is by margin, and is uncertain where intervals overlap.")
    titles = [gift["title"] for gift in gifts]
    charts = [_whiskers("Gain in margin, points", margins, titles)]
    charts += [_whiskers("Gain in win rate, percentage points", rates, titles)] if rates else []
    return Section("What it is worth", remarks, [Table(head, "rl" + "r" * (len(head) - 3) + "l", rows)], charts)
