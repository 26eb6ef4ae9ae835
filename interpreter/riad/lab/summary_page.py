"""The findings of `simulate`, for people."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from riad.documents.figures import figure, interval, listed, number, percent, plural
from riad.documents.pages import Bars, Counts, Page, Section, Table, Whisker, Whiskers
from riad.lab import course_page, run_notes
from riad.lab.runner import Course
from riad.lab.summary import Data
from riad.lab.sureness import paragraph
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
    sections = []
    if data["games"]:
        sections = [_seats(data), *_bots(data), _spreads(data), *course_page.course(data), *course_page.skill(data)]
        sections += [*_points(data), *_components(data)]
    sections += run_notes.failures(course, variants=False)
    remarks = run_notes.remarks(data, course, plural(data["games"], "game"))
    conclusion = (
        paragraph(data, " ".join(_findings(data)), _next_step(data)) if data["games"] else paragraph(data, "", "")
    )
    return Page(run_notes.rules_words(data), remarks, sections, conclusion)


def _findings(data: Data) -> Iterator[str]:
    fair, rates = sum(data["win_rate"]) / data["players"], data["win_rate"]
    if data["by_bot"]:
        wins = [f"`{each['bot']}` wins {percent(each['win_rate']['estimate'], 0)}" for each in data["by_bot"]]
        yield f"From each of its seats, {listed(wins)}."
    if data["uneven_seats"]:
        wins = [f"Player {seat + 1} wins {percent(rates[seat], 0)}" for seat in data["uneven_seats"]]
        yield f"The seats are uneven: {listed(wins)}, where {percent(fair, 0)} would be fair."
    elif data["uneven_seats"] is not None:
        missed = max(abs(end - fair) for ends in data["win_rate_interval"] for end in ends)
        yield f"No seat advantage was found, and none is likely to pass {number(100 * missed)} percentage points."
    if data["score"]["min"] < data["score"]["max"] or data["players"] == 1:
        by = f", and the winner {figure(data['winning_margin']['mean'])} more than the next" * data["points_decide"]
        yield f"A player scores {figure(data['score']['mean'])} on average{by * (data['players'] > 1)}."
    if wins := data["halfway_leader_wins"]:
        yield f"The leader at halfway wins {percent(wins['estimate'], 0)} of the time."
    if data["ladder"] and data["players"] > 1:
        rate = percent(data["ladder"][0]["win_rate"]["estimate"], 0)
        yield f"A player who misses the best move one time in eight wins about {rate}."


def _next_step(data: Data) -> str:
    if data["by_bot"] and not data["rotated"]:
        return "Next, `--rotate` moves the bots through the seats, which tells a good bot from a good seat."
    if data["uneven_seats"]:
        return "Next, write a module that evens the seats out, and test it with `riad compare --variant`."
    if data["components"]:
        return "Next, `riad compare` with `--give` or `--ban` shows what a component is worth."
    return "Next, `riad compare` shows what a change of the rules does."


def _seats(data: Data) -> Section:
    rows, rates, scores = [], [], []
    fits = data["by_fit"] * (len(data["by_fit"]) > 1)
    for seat, bot in enumerate(
        ["in rotation"] * data["players"] if data["rotated"] and data["by_bot"] else data["bots"]
    ):
        name, rate, score = f"Player {seat + 1}", data["win_rate"][seat], data["mean_score"][seat]
        (low, high), (least, most) = data["win_rate_interval"][seat], data["mean_score_interval"][seat]
        rows.append([name, bot, percent(rate), interval(low, high, rate=True), number(score), interval(least, most)])
        dots = [100 * each["win_rate"][seat] for each in fits]
        rates.append(Whisker(name, 100 * rate, 100 * low, 100 * high, seat in (data["uneven_seats"] or ()), dots))
        scores += [Whisker(name, score, least, most)] if least is not None else []
    head = ["Seat", "Bot", "Win rate", "95% interval", "Mean score", "95% interval"]
    charts = [Whiskers("Win rate, %", rates, 100 / data["players"]), Whiskers("Mean score", scores)]
    shared = f"A shared win is split. There was one in {percent(data['shared_wins'] / data['games'])} of the games."
    return Section("By seat", [shared] * bool(data["shared_wins"]), [Table(head, "llrrrr", rows)], charts)


def _bots(data: Data) -> Iterator[Section]:
    tables, remarks, charts = [], [], []
    if data["by_bot"]:
        rows, rates = [], []
        for each in data["by_bot"]:
            (rate, low, high), (score, least, most) = each["win_rate"].values(), each["mean_score"].values()
            rows.append(
                [each["bot"], percent(rate), interval(low, high, rate=True), number(score), interval(least, most)]
            )
            rates.append(Whisker(each["bot"], 100 * rate, 100 * low, 100 * high))
        tables.append(Table(["Bot", "Win rate", "95% interval", "Mean score", "95% interval"], "lrrrr", rows))
        charts.append(Whiskers("Win rate from one seat, %", rates, 100 / data["players"]))
    if len(data["by_fit"]) > 1:
        rows = [
            [
                str(it["fit"] + 1),
                f"{it['games']:,}",
                *map(percent, it["win_rate"]),
                number(it["score"]),
                number(it["length"]),
            ]
            for it in data["by_fit"]
        ]
        head = ["Fit", "Games", *(f"Player {seat + 1}" for seat in range(data["players"])), "Mean score", "Decisions"]
        tables.append(Table(head, "l" + "r" * (len(head) - 1), rows))
        remarks.append("Each fit is a separately trained bot. The intervals go by how far these rows differ.")
    if tables:
        yield Section("By bot", remarks, tables, charts)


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
    held = [each for each in data["components"] if each["held"] > 1 and data["players"] > 1]
    held.sort(key=lambda each: -_likely(each)["estimate"])
    tables = [_component_table(each, f"Kind: {in_words(kind)}", []) for kind, each in kinds.items()]
    if held:
        caption = "The components most clearly tied to winning, and to losing"
        extremes = _ends(held, _EXTREMES_SHOWN)
    else:
        caption = "The components most often taken"
        extremes = sorted(data["components"], key=lambda each: -each["taken"])[: 2 * _EXTREMES_SHOWN]
    tables.insert(0, _component_table(extremes, caption, None))
    whiskers = [
        Whisker(_name(each), *(100 * rate for rate in _likely(each).values()))
        for each in _ends(held, _EXTREMES_CHARTED)
    ]
    remarks = [
        "This is correlation: a leader can afford more. To measure what one is worth, use `riad price`, or "
        "`riad compare` with `--give`.",
        "Counts are of players, once a game, and held means at the end. Among many components some stand out by "
        "luck, so the likely rate is shrunk toward the mean of all.",
    ]
    yield Section("Components", remarks, tables, [Whiskers("Holder's likely win rate, %", whiskers, 100 * fair)])


def _name(component: Data) -> str:
    """With its kind, unless the title tells that."""
    title, kind = str(component["title"]), in_words(component["kind"])
    return title if kind in title.lower() else f"{kind}: {title}"


def _likely(component: Data) -> Data:
    """The holder's win rate, shrunk where there were enough components for that."""
    low, high = component["holder_win_rate_interval"]
    found: Data = component["holder_win_rate_shrunk"]
    return found or {"estimate": component["holder_win_rate"], "low": low, "high": high}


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
            percent(_likely(each)["estimate"], 0),
            interval(_likely(each)["low"], _likely(each)["high"], rate=True),
        ]
        for each in components
    ]
    head = ["Component", "On offer", "Taken", "Taker won", "Held", "Holder won", "Likely", "95% interval"]
    return Table(head, "lrrrrrrr", rows, brief, caption)
