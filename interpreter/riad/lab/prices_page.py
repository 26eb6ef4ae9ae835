"""The findings of `price`, for people."""

from __future__ import annotations

from collections.abc import Iterator

from riad.documents.figures import figure, interval, listed, number, plural
from riad.documents.pages import Page, Section, Table, Whisker, Whiskers
from riad.lab import run_notes
from riad.lab.one_seat_page import SHRUNK, left_out
from riad.lab.runner import Course
from riad.lab.summary import Data
from riad.lab.sureness import paragraph


def prices_page(data: Data, course: Course) -> Page:
    prices = data["prices"]
    subject = prices[0]["title"] if len(prices) == 1 else plural(len(prices), "component")
    remarks = run_notes.remarks(data, course, f"{plural(data['games'], 'game')} each way on the same seeds")
    sections = [_prices(data), _amounts(data)] if data["games"] else []
    next_step = (
        "Next, set the price in a module and test it with `riad compare --variant`. `--at` prices it at another moment."
    )
    title = f"{run_notes.rules_words(data)}: the price of {subject} in {data['in']}"
    conclusion = paragraph(data, " ".join(_findings(data)), next_step)
    return Page(title, remarks, sections + run_notes.failures(course, variants=True), conclusion)


def _findings(data: Data) -> Iterator[str]:
    prices, unit = [each for each in data["prices"] if each["pairs"] > 1], data["in"]
    if not prices:
        yield "It could be given in too few games to tell."
    elif (top := data["amounts"][-1])["worth"]["low"] is None or top["worth"]["low"] <= 0:
        yield f"No price in {unit} can be named, since even {top['amount']:,} weren't found to help a player."
    elif len(prices) <= 2:
        yield from (_finding(data, each) for each in prices)
    else:
        ends = [f"{_price(data, each, likely=True)} for {each['title']}" for each in (prices[0], prices[-1])]
        yield f"At {data['moment']}, the fair prices in {unit} run from {ends[0]} to {ends[1]}."
        for verdict, words in {"bargain": "The greatest bargains are", "too dear": "Too dear are"}.items():
            found = sorted((each for each in prices if each["verdict"] == verdict), key=_distance, reverse=True)
            yield from [f"{words} {listed([each['title'] for each in found], 3)}."] * bool(found)


def _distance(row: Data) -> float:
    """Of the listed price from the nearer end of the interval."""
    return float(abs(row["now_amount"] - row["low" if row["verdict"] == "bargain" else "high"]))


def _finding(data: Data, row: Data) -> str:
    measure = "points of margin" if data["measure"] == "margin" else "percentage points of win rate"
    worth, ends = _worth(data, row["worth"])
    told = f"At {data['moment']}, {row['title']} is worth {worth} {measure} ({ends}). "
    told += f"Its taker breaks even at {_price(data, row)} {data['in']} ({_range(row)})."
    if row["now"]:
        told += f" It costs {row['now']} now" + {
            "bargain": ": a bargain, unless buying it also takes an action or more.",
            "too dear": ", which is too dear.",
            "fair": ", which is within that range.",
        }.get(row["verdict"], ".")
    return told


def _scale(data: Data) -> int:
    return 100 if data["measure"] == "win_rate" else 1


def _worth(data: Data, worth: Data) -> list[str]:
    estimate, low, high = (None if each is None else _scale(data) * each for each in worth.values())
    return [number(estimate, signed=True), interval(low, high, signed=True)]


def _price(data: Data, row: Data, *, likely: bool = False) -> str:
    price = row["shrunk"]["price"] if likely and "shrunk" in row else row["estimate"]
    return figure(price) if price is not None else f"over {data['amounts'][-1]['amount']:,}" if row["pairs"] else "-"


def _range(row: Data) -> str:
    match row["low"], row["high"]:
        case None, None:
            return "no bounds"
        case low, None:
            return f"{figure(low)} or more"
        case None, high:
            return f"{figure(high)} or less"
    return f"{figure(row['low'])} to {figure(row['high'])}"


def _prices(data: Data) -> Section:
    prices, rows = data["prices"], []
    is_shrunk, measure = "shrunk" in prices[0], data["measure"].replace("_", " ")
    for each in prices:
        cells = [*_worth(data, each["worth"]), _price(data, each), _range(each)]
        cells += [_price(data, each, likely=True)] * is_shrunk
        verdict = each["verdict"] or ""
        rows.append([each["title"], *cells, each["now"] or "-", verdict if verdict == "fair" else verdict.upper()])
    head = ["Component", f"Worth in {measure}", "95% interval", "Fair price", "95% interval"]
    head += ["Likely price"] * is_shrunk + ["Listed price", ""]
    ways = " or ".join(dict.fromkeys(each["given"] for each in prices))
    remarks = [
        f"One seat, in rotation, is given it at {data['moment']}, {ways}. The fair price is the amount of {data['in']} "
        f"that does as much for that seat's {measure}. It stands for all that a taker gives up, so where buying also "
        "takes an action or meets a condition, the listed price should be lower.",
        *left_out(prices),
        *[SHRUNK.partition(";")[0] + "."] * is_shrunk,
    ]
    top = data["amounts"][-1]["amount"]
    bounded = [each for each in prices if each["estimate"] is not None and each["low"] is not None]
    whiskers = [
        Whisker(
            it["title"],
            it["estimate"],
            it["low"],
            top if it["high"] is None else it["high"],
            it["verdict"] not in (None, "fair"),
            listed=it["now_amount"],
        )
        for it in bounded
    ]
    tables = [Table(head, "l" + "r" * (len(head) - 2) + "l", rows)]
    if data["fits"] > 1:
        cells_by_fit = [
            [each["title"], *(number(it and _scale(data) * it, signed=True) for it in each["by_fit"])]
            for each in prices
        ]
        fits = ["", *(f"Fit {fit + 1}" for fit in range(data["fits"]))]
        tables.append(
            Table(fits, "l" + "r" * data["fits"], cells_by_fit, [], "The worth by each separately trained bot")
        )
    title = f"Fair price in {data['in']}" + "; a ring is the listed price" * any(
        it.listed is not None for it in whiskers
    )
    return Section("Prices", remarks, tables, [Whiskers(title, whiskers, 0)])


def _amounts(data: Data) -> Section:
    amounts, measure = data["amounts"], data["measure"].replace("_", " ")
    rows = [[f"{each['amount']:,}", *_worth(data, each["worth"])] for each in amounts]
    whiskers = [
        Whisker(f"{each['amount']:,}", *(_scale(data) * value for value in each["worth"].values()))
        for each in amounts
        if each["worth"]["low"] is not None
    ]
    remark = "The same seat is given these amounts instead. Prices are read off straight lines between them."
    table = Table(["Amount", f"Worth in {measure}", "95% interval"], "lrr", rows)
    return Section(f"The worth of {data['in']}", [remark], [table], [Whiskers(f"Gain in {measure}", whiskers, 0)])
