"""The findings of `simulate`, for people."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from riad.lab import run_notes
from riad.lab.pages import Bars, Counts, Page, Section, Table, Whisker, Whiskers, interval, number, percent, plural
from riad.lab.runner import Course
from riad.lab.summary import Data
from riad.model.things import in_words

_REASONS_SHOWN = 10
_EXTREMES_SHOWN, _EXTREMES_CHARTED = 4, 10
_SPREADS = {
    "score": "Score",
    "winning_margin": "Winning margin",
    "score_spread": "First to last",
    "length": "Length in decisions",
}


def summary_page(data: Data, course: Course) -> Page:
    sections = [_seats(data), _spreads(data), *_points(data), *_components(data)] if data["games"] else []
    remarks = run_notes.remarks(data, course, plural(data["games"], "game"))
    return Page(run_notes.rules_words(data), remarks, [*sections, *run_notes.failures(course, variants=False)])


def _seats(data: Data) -> Section:
    rows, rates, scores = [], [], []
    for seat, bot in enumerate(data["bots"]):
        name, rate, score = f"Player {seat + 1}", data["win_rate"][seat], data["mean_score"][seat]
        (low, high), (least, most) = data["win_rate_interval"][seat], data["mean_score_interval"][seat]
        rows.append([name, bot, percent(rate), interval(low, high, rate=True), number(score), interval(least, most)])
        rates.append(Whisker(name, 100 * rate, 100 * low, 100 * high, seat in (data["uneven_seats"] or ())))
        scores += [Whisker(name, score, least, most)] if least is not None else []
    head = ["Seat", "Bot", "Win rate", "95% interval", "Mean score", "95% interval"]
    charts = [Whiskers("Win rate, %", rates, 100 / data["players"]), Whiskers("Mean score", scores)]
    return Section("By seat", list(_seat_remarks(data)), [Table(head, "llrrrr", rows)], charts)


def _seat_remarks(data: Data) -> Iterator[str]:
    fair = sum(data["win_rate"]) / data["players"]
    if data["uneven_seats"]:
        sides = {seat: "more" if data["win_rate"][seat] > fair else "less" for seat in data["uneven_seats"]}
        found = " and ".join(f"Player {seat + 1} wins {side}" for seat, side in sides.items())
        yield f"The seats are uneven: {found} than a fair {percent(fair)}."
        if data["fits"] == 1:
            yield "The habits of one fit of the bots can favour a seat. `--fits 3` shares the games among three."
    elif data["uneven_seats"] is not None:
        missed = max(abs(end - fair) for ends in data["win_rate_interval"] for end in ends)
        yield f"No seat advantage found; one of up to {number(100 * missed)} percentage points could have been missed."
    if data["shared_wins"]:
        yield f"A shared win is split. There was one in {percent(data['shared_wins'] / data['games'])} of the games."


def _spreads(data: Data) -> Section:
    rows = [
        [
            title,
            number(each["mean"]),
            interval(each["low"], each["high"]),
            number(each["deviation"]),
            f"{each['quartiles'][0]:,} to {each['quartiles'][2]:,}",
            f"{each['min']:,} (game {each['min_game']})",
            f"{each['max']:,} (game {each['max_game']})",
        ]
        for name, title in _SPREADS.items()
        for each in [data[name]]
    ]
    head = ["", "Mean", "95% interval", "Deviation", "Middle half", "Least", "Most"]
    charts = [Counts(title, data[name]["histogram"]) for name, title in _SPREADS.items()]
    remark = "The same command with `--replay N` shows game N."
    return Section("Scores and length", [remark], [Table(head, "lrrrrrr", rows)], charts)


def _points(data: Data) -> Iterator[Section]:
    reasons, modules = data["points_by_reason"], data["points_by_module"]
    if not reasons:
        return
    rows = [[each["reason"], each["module"], number(each["mean"]), number(each["winner"])] for each in reasons]
    head = ["Reason", "Module" * any(each["module"] for each in reasons), "A player", "The winner"]
    tables = [Table(head, "llrr", rows, range(min(len(rows), _REASONS_SHOWN)))]
    if data["modules"]:
        rows = [[each["module"] or "base game", number(each["mean"]), number(each["winner"])] for each in modules]
        tables.insert(0, Table(["Module", "A player", "The winner"], "lrr", rows))
    top = reasons[:15]
    series = {"A player": [each["mean"] for each in top], "The winner": [each["winner"] for each in top]}
    chart = Bars("Points in a game", [each["reason"] for each in top], dict(series))
    yield Section("Where the points come from", ["Means for one game."], tables, [chart])


def _components(data: Data) -> Iterator[Section]:
    if not data["components"]:
        return
    kinds = defaultdict(list)
    for each in data["components"]:
        kinds[each["kind"]].append(each)
    fair = 1 / data["players"]
    held = [each for each in data["components"] if each["held"] and data["players"] > 1]
    held.sort(key=lambda each: -_standing(each, fair))
    tables = [_component_table(each, f"Kind: {in_words(kind)}", []) for kind, each in kinds.items()]
    if held:
        caption = "The components most clearly tied to winning, and to losing"
        extremes = _ends(held, _EXTREMES_SHOWN)
    else:
        caption = "The components most often taken"
        extremes = sorted(data["components"], key=lambda each: -each["taken"])[: 2 * _EXTREMES_SHOWN]
    tables.insert(0, _component_table(extremes, caption, None))
    whiskers = [
        Whisker(_name(each), *(100 * rate for rate in (each["holder_win_rate"], *each["holder_win_rate_interval"])))
        for each in _ends(held, _EXTREMES_CHARTED)
    ]
    remarks = [
        "This is correlation: a leader can afford more, and among many components some stand out by luck. "
        "To measure what one is worth, use `riad compare` with `--give`.",
        "Counts are of players, once a game, and held means at the end.",
    ]
    yield Section("Components", remarks, tables, [Whiskers("Holder's win rate, %", whiskers, 100 * fair)])


def _name(component: Data) -> str:
    """With its kind, unless the title tells that."""
    title, kind = str(component["title"]), in_words(component["kind"])
    return title if kind in title.lower() else f"{kind}: {title}"


def _standing(component: Data, fair: float) -> float:
    return float((component["holder_win_rate"] - fair) * component["held"] ** 0.5)


def _ends(ranked: list[Data], count: int) -> list[Data]:
    return ranked if len(ranked) <= 2 * count else ranked[:count] + ranked[-count:]


def _component_table(components: list[Data], caption: str, brief: list[int] | None) -> Table:
    rows = [
        [
            _name(each),
            f"{each['offered']:,}",
            f"{each['taken']:,}",
            percent(each["taken_by_winner"] / each["taken"] if each["taken"] else None, 0),
            f"{each['held']:,}",
            percent(each["holder_win_rate"], 0),
            interval(*each["holder_win_rate_interval"], rate=True),
        ]
        for each in components
    ]
    head = ["Component", "On offer", "Taken", "Taker won", "Held", "Holder won", "95% interval"]
    return Table(head, "lrrrrrr", rows, brief, caption)
