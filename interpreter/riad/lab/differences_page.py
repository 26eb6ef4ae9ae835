"""What variants of the rules do, for people."""

from __future__ import annotations

from collections.abc import Iterator

from riad.documents.figures import listed, number, percent, plural
from riad.documents.pages import Chart, Page, Section, Table
from riad.lab import course_page, run_notes
from riad.lab import difference_words as words
from riad.lab.runner import Course
from riad.lab.summary import Data
from riad.lab.sureness import paragraph

_REASONS_SHOWN, _VARIANTS_TOLD = 5, 3
_EFFECTS = {
    "mean_score": ("raises the mean score by", "lowers the mean score by"),
    "length": ("lengthens the game by", "shortens the game by"),
    "winning_margin": ("widens the winning margin by", "narrows the winning margin by"),
    "win_rate": ("raises Player {}'s win rate by", "lowers Player {}'s win rate by"),
    "lead": ("raises Player {}'s lead by", "lowers Player {}'s lead by"),
    "lead_changes": ("raises the changes of the lead by", "lowers the changes of the lead by"),
    "halfway_leader_wins": ("raises the halfway leader's wins by", "lowers the halfway leader's wins by"),
    "score_spread": ("widens the gap from first to last by", "narrows the gap from first to last by"),
}


def differences_page(data: Data, course: Course) -> Page:
    variants = data["variants"]
    subject = variants[0]["variant"] if len(variants) == 1 else plural(len(variants), "variant")
    played = f"{plural(data['games'], 'game')} each way on the same seeds"
    remarks = [*run_notes.remarks(data, course, played), *words.method(data)]
    sections = [*_overview(data), *(_variant(data, each) for each in variants), *course_page.skill(data)]
    sections = sections * bool(data["games"]) + run_notes.failures(course, variants=True)
    title = f"{run_notes.rules_words(data)}: the effect of {subject}"
    return Page(title, remarks, sections, paragraph(data, _findings(data), _next_step(data)))


def _findings(data: Data) -> str:
    variants = data["variants"]
    if len(variants) == 1:
        return _finding(data, variants[0], 4)
    changing = [each for each in variants if _found(data, each)]
    changing.sort(key=lambda each: -max(map(_strength, _found(data, each))))
    told = [_finding(data, each, 1, brief=True) for each in changing[:_VARIANTS_TOLD]]
    if rest := [f"`{each['variant']}`" for each in changing[_VARIANTS_TOLD:]]:
        told.append(f"Differences were also found for {listed(rest)}.")
    if quiet := [f"`{each['variant']}`" for each in variants if each not in changing]:
        told.append(f"No difference was found for {listed(quiet)}.")
    return " ".join(told)


def _strength(row: Data) -> float:
    return float(abs(row["estimate"]) / (row["high"] - row["low"]))


def _found(data: Data, variant: Data) -> list[Data]:
    """The differences, less those that repeat another."""
    rows = [row for row in words.rows_of(data, variant) if row["significant"]]
    winning = {row["seat"] for row in rows if words.measure(row) == "win_rate"}
    kept = [
        row
        for row in rows
        if not (words.measure(row) == "mean_score" and row["seat"] is not None)
        and not (words.measure(row) == "lead" and row["seat"] in winning)
        and not (data["players"] == 2 and (row["seat"] == 1 or row["metric"] == "score_spread"))
    ]
    return sorted(kept, key=lambda row: list(_EFFECTS).index(words.measure(row))) or rows[:1]


def _finding(data: Data, variant: Data, most: int, *, brief: bool = False) -> str:
    name, rows = f"`{variant['variant']}`", words.rows_of(data, variant)
    if variant["pairs"] < 2:
        return f"Too few games of {name} were finished to tell."
    if variant["identical"] == variant["pairs"]:
        return f"With {name}, every game ended as it did in the base. Does the variant ever take effect?"
    found = _found(data, variant)
    effects = [_effect(row) for row in found[:most]]
    more = f", among {len(found)} differences" * (len(found) > most)
    told = [f"{name} {listed(effects)}{more}." if effects else f"No difference was found for {name}."]
    bounds = []
    for measure, noun in {
        "mean_score": "the mean score",
        "length": "the length",
        "win_rate": "a seat's win rate",
    }.items():
        own = [row for row in rows if row["primary"] and words.measure(row) == measure]
        if own and not brief and all(row["could_have_missed"] is not None for row in own):
            bounds.append(f"{noun} by more than {words.size_words(own[0], max(it['could_have_missed'] for it in own))}")
    told += [f"It doesn't move {', nor '.join(bounds)}."] if bounds else []
    rungs = [each for each in data["ladder"] if each["variant"] == variant["variant"] and not brief]
    changes = [each["lead_change"] for each in rungs if "lead_change" in each]
    if any(map(course_page.has_changed, changes)) and len({each["estimate"] < 0 for each in changes}) == 1:
        told.append(f"Mistakes cost {'more' if changes[0]['estimate'] < 0 else 'fewer'} points under it.")
    return " ".join(told)


def _effect(row: Data) -> str:
    if words.measure(row) == "mean_score" and row["seat"] is not None:
        verb = f"{'lowers' if row['estimate'] < 0 else 'raises'} Player {{}}'s score by"
    else:
        verb = _EFFECTS[words.measure(row)][row["estimate"] < 0]
    return f"{verb.format((row['seat'] or 0) + 1)} {words.range_words(row)}"


def _next_step(data: Data) -> str:
    if any(row["significant"] for row in data["differences"]):
        return "Next, see below where the points moved, and tune a number with `--sweep`."
    return "Next, `--give` or `riad price` measures a single tile, which shows more than the whole table's scores do."


def _overview(data: Data) -> Iterator[Section]:
    if len(data["variants"]) < 2:
        return
    names, by_variant = (
        [each["variant"] for each in data["variants"]],
        [words.rows_of(data, it) for it in data["variants"]],
    )
    whole = [[row for row in each if row["seat"] is None and row["metric"] != "score_spread"] for each in by_variant]
    rows = [
        [
            name,
            *("* " * row["significant"] + words.change(row)[0] for row in own),
            str(sum(it["significant"] for it in every)),
        ]
        for name, own, every in zip(names, whole, by_variant, strict=True)
    ]
    head = ["Variant", *map(words.title, whole[0]), "Found"]
    charts = [words.whiskers(f"{words.title(each[0])}: change", list(each), names) for each in zip(*whole, strict=True)]
    table = Table(head, "l" + "r" * (len(head) - 1), rows)
    yield Section("Side by side", ["Changes from the base; * marks a difference found."], [table], charts)


def _variant(data: Data, variant: Data) -> Section:
    found, rows = words.rows_of(data, variant), []
    for row in found:
        show = percent if words.is_rate(row) else number
        after = None if row["base"] is None else row["base"] + row["estimate"]
        rows.append([words.title(row), show(row["base"]), show(after), *words.change(row), words.verdict(row)])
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
    primary = [row for row in found if row["primary"]]
    tables += words.by_fit(data, primary, list(map(words.title, primary)))
    in_points = [row for row in found if row["metric"] in ("mean_score", "winning_margin", "score_spread")]
    charts: list[Chart] = [words.whiskers("Change in points", in_points, list(map(words.title, in_points)))]
    for measure in ("win_rate", "lead"):
        own = [row for row in found if words.measure(row) == measure]
        charts.append(
            words.whiskers(f"{words.TITLES[measure]}: change", own, [f"Player {it['seat'] + 1}" for it in own])
        )
    remarks = [_finding(data, variant, 4)] * (len(data["variants"]) > 1)
    return Section(f"Variant: {variant['variant']}", remarks, tables, charts + course_page.changed_course(variant))
