"""What a gift brings one player, or a ban costs them, for people."""

from __future__ import annotations

from collections.abc import Iterator

from riad.documents.figures import figure, interval, listed, number, percent, plural
from riad.documents.pages import Page, Section, Table, Whisker, Whiskers
from riad.lab import difference_words as words
from riad.lab import run_notes
from riad.lab.runner import Course
from riad.lab.summary import Data
from riad.lab.sureness import paragraph

_WORTH = {"higher": "HELPS", "lower": "HURTS"}
_MARGIN = "The margin is its score less that of the best other player."
_ALONE = "The margin is its score."
SHRUNK = (
    "Among many, some stand out by luck. So the likely figure is shrunk toward the mean of all, and gives the order; "
    "its interval is a single 95% one."
)
_BAN_SENTENCES = {
    "compulsory": "Compulsory, since going without costs over half of one's wins",
    "useful": "Useful",
    "a trap": "A trap, since the bots do better without",
    "no loss found": "Taken at times, but not found to matter",
    "never taken": "Never taken, and so of no use to these bots",
    "unavoidable": "Taken only when there was no choice",
    "too few games": "Too few games to tell",
}


def gifts_page(data: Data, course: Course) -> Page:
    gifts = data["variants"]
    ways = " or ".join(dict.fromkeys(gift["given"] for gift in gifts))
    remarks = [
        f"One seat, in rotation, is given it at {data['moment']}, {ways}. The figures are what that seat gains over "
        f"the same game without it. {_MARGIN if data['players'] > 1 else _ALONE}",
        *left_out(gifts),
    ]
    verdicts = []
    for gift in gifts:
        rows = words.rows_of(data, gift)
        found = sorted({row["verdict"] for row in rows if row["significant"]})
        verdicts.append(" and ".join(_WORTH[each] for each in found) or words.verdict(rows[0], "none found"))
    section = _section(data, "What it is worth", "Component", remarks, verdicts)
    next_step = "Next, `riad price` says what it should cost, and `--at` tries another moment of the game."
    return _page(data, course, "the worth of", section, paragraph(data, " ".join(_worths(data)), next_step))


def bans_page(data: Data, course: Course) -> Page:
    bans = data["variants"]
    remarks = [
        "One seat, in rotation, never takes it unless it must. The figures are the change for that seat from the same "
        f"game without the ban. {_MARGIN if data['players'] > 1 else _ALONE} The bots haven't practised doing "
        "without, so a player who plans for that may lose less."
    ]
    verdicts = []
    for ban in bans:
        forced = f"; forced in {percent(ban['forced'] / ban['pairs'], 0)} of games" if ban["forced"] else ""
        row, finding = _deciding(data, ban), ban["finding"]
        plain = words.verdict(row, finding) if finding == "no loss found" else finding
        verdicts.append((finding.upper() if finding in ("compulsory", "useful", "a trap") else plain) + forced)
    section = _section(data, "What doing without costs", "Banned", remarks, verdicts)
    next_step = "Next, make what is compulsory dearer, or what is useless cheaper, and try that with `--variant`."
    return _page(data, course, "doing without", section, paragraph(data, " ".join(_losses(data)), next_step))


def left_out(gifts: list[Data]) -> Iterator[str]:
    if missed := sum(gift["not_given"] for gift in gifts):
        yield (
            f"Left out: {plural(missed, 'game')} in which somebody held it already, it couldn't be taken, or that "
            "moment never came."
        )


def _page(data: Data, course: Course, verb: str, section: Section, conclusion: str) -> Page:
    names = [each["variant"] for each in data["variants"]]
    played = f"{plural(data['games'], 'game')} each way on the same seeds"
    remarks = [*run_notes.remarks(data, course, played), *words.method(data)]
    sections = [section] * bool(data["games"]) + run_notes.failures(course, variants=True)
    return Page(f"{run_notes.rules_words(data)}: {verb} {listed(names, 2)}", remarks, sections, conclusion)


def _deciding(data: Data, variant: Data) -> Data:
    return words.rows_of(data, variant)[0 if data["points_decide"] else -1]


def _effect(data: Data, variant: Data) -> str:
    """Both metrics, in a clause."""
    told, deciding = [], _deciding(data, variant)
    for row in (row for row in words.rows_of(data, variant) if row["significant"]):
        verb = "raises" if row["estimate"] > 0 else "lowers"
        told.append(f"{verb} the player's {words.title(row).lower()} by {words.range_words(row)}")
    if told or deciding["could_have_missed"] is None:
        return " and ".join(told) or "was in too few games to tell"
    bound = words.size_words(deciding, deciding["could_have_missed"])
    return f"moves the player's {words.title(deciding).lower()} by no more than {bound}"


def _worths(data: Data) -> Iterator[str]:
    gifts = [each for each in data["variants"] if each["pairs"] > 1]
    if not gifts:
        yield "It could be given in too few games to tell."
    elif "shrunk" not in gifts[0]:
        yield from (f"A gift of {each['title']} {_effect(data, each)}." for each in gifts[:4])
        yield from ["The table has the others."] * (len(gifts) > 4)
    else:
        row, count = _deciding(data, gifts[0]), min(3, len(gifts) // 2)
        best, worst = (
            listed(
                [
                    f"{it['title']} at {figure(words.scaled(row, it['shrunk']['estimate']) or 0, signed=True)}"
                    for it in part
                ]
            )
            for part in (gifts[:count], gifts[: -count - 1 : -1])
        )
        yield f"By their likely gain in {words.title(row).lower()}, the strongest are {best}; the weakest, {worst}."


def _losses(data: Data) -> Iterator[str]:
    bans = data["variants"]
    for finding, sentence in _BAN_SENTENCES.items():
        own = [each for each in bans if each["finding"] == finding]
        if own:
            yield f"{sentence}: {listed([each['title'] for each in own], 3)}."
        if len(bans) <= 2 and finding not in ("never taken", "unavoidable", "too few games"):
            yield from (f"Never taking {each['title']} {_effect(data, each)}." for each in own)


def _section(data: Data, title: str, noun: str, remarks: list[str], verdicts: list[str]) -> Section:
    variants = data["variants"]
    titles, by_variant = [each["title"] for each in variants], [words.rows_of(data, each) for each in variants]
    deciding, is_shrunk = [_deciding(data, each) for each in variants], "shrunk" in variants[0]
    rows, likely = [], []
    for at, (variant, own) in enumerate(zip(variants, by_variant, strict=True)):
        cells = [cell for row in own for cell in words.change(row)]
        if is_shrunk:
            estimate, low, high = (words.scaled(deciding[at], each) for each in variant["shrunk"].values())
            cells += [number(estimate, signed=True), interval(low, high, signed=True)]
            if estimate is not None and low is not None and high is not None:
                likely.append(Whisker(titles[at], estimate, low, high, deciding[at]["significant"]))
        rows.append([str(at + 1), titles[at], f"{variant['pairs']:,}", *cells, verdicts[at]])
    head = ["", noun, "Games", *(cell for row in by_variant[0] for cell in (words.title(row), "Interval"))]
    head += [f"Likely {words.title(deciding[0]).lower()}", "Interval"] * is_shrunk + ["Verdict"]
    charts = [Whiskers(f"Likely change in {words.title(deciding[0]).lower()}", likely, 0)]
    for each in () if is_shrunk else zip(*by_variant, strict=True):
        unit = "percentage points" if words.is_rate(each[0]) else "points"
        charts.append(words.whiskers(f"Change in {words.title(each[0]).lower()}, {unit}", list(each), titles))
    tables = [Table(head, "rl" + "r" * (len(head) - 3) + "l", rows), *words.by_fit(data, deciding, titles)]
    return Section(title, remarks + [SHRUNK] * is_shrunk, tables, charts)
