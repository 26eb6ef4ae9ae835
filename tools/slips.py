"""Makes one slip at a time in the shipped games and modules, and measures how well Riad points it out.

    python tools/slips.py [--count 600] [--seed 1] [--game NAME] [--jobs 1] [--misses]

docs/slips.md has the method and the figures. No file is changed. It exits with 1 if a goal is missed.
"""

from __future__ import annotations

import argparse
import os
import random
import re
import string
import tempfile
import traceback
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import yaml

from riad.composition import gather
from riad.composition.finding import module_files, real_path, shipped_games
from riad.diagnostics import Diagnostic, Report, RulesError
from riad.diagnostics.render import render
from riad.rules import Rules

MISSPELLINGS = ("misspelt name", "misspelt key")
SORTS = (*MISSPELLINGS, "dropped word", "dropped bracket", "wrong type", "wrong indent")
LINE_GOAL, SUGGESTION_GOAL = 0.95, 0.90
_PROSE = {"title", "about", "caption", "ask", "look", "assumed", "reading", "source", "version", "conflicts"}
_PROSE |= {"phrase", "text", "errata"}
_LONG_WORD = re.compile(r"\b[A-Za-z]\w{2,}")
_IN_VALUES = {
    "misspelt name": _LONG_WORD,
    "dropped word": re.compile(r"\w+"),
    "dropped bracket": re.compile(r"[][(){}]"),
    "wrong type": re.compile(r"\b(?:[0-9]+|true|false)\b|\A\w+\Z"),
}


@dataclass(frozen=True)
class Spot:
    """A stretch of a file where a slip can be made."""

    file: Path
    text: str
    start: int
    end: int

    @property
    def word(self) -> str:
        return self.text[self.start : self.end]

    @property
    def line(self) -> int:
        return self.text.count("\n", 0, self.start) + 1


@dataclass(frozen=True)
class Slip:
    sort: str
    spot: Spot
    written: str

    @property
    def text(self) -> str:
        return self.spot.text[: self.spot.start] + self.written + self.spot.text[self.spot.end :]


@dataclass(frozen=True)
class Outcome:
    slip: Slip
    first: Diagnostic | None = None
    crash: str = ""

    @property
    def on_its_line(self) -> bool:
        spot, first = self.slip.spot, self.first
        return first is not None and (real_path(first.file), first.line) == (real_path(spot.file), spot.line)

    @property
    def suggested(self) -> bool:
        """The word as it was; a final `s` aside, since counted things go by both."""
        offered = re.search(r"did you mean `([^`]*)`", self.first.hint) if self.first else None
        return offered is not None and offered[1].removesuffix("s") == self.slip.spot.word.lower().removesuffix("s")

    @property
    def is_miss(self) -> bool:
        unsuggested = self.slip.sort in MISSPELLINGS and not self.suggested
        return bool(self.crash) or (self.first is not None and (unsuggested or not self.on_its_line))


def rules_files(games: list[str]) -> dict[Path, str]:
    folders = [folder for name, folder in shipped_games().items() if name in games or not games]
    paths = [path for folder in folders for sub in (folder, folder / "modules") for path in module_files(sub).values()]
    return {path: path.read_text(encoding="utf-8") for path in paths}


def draw(files: dict[Path, str], count: int, seed: int) -> list[Slip]:
    """The sorts take turns. Within a sort every spot of every file is as likely, so large games get more."""
    chance = random.Random(seed)
    spots: dict[str, list[Spot]] = {sort: [] for sort in SORTS}
    for file, text in files.items():
        indents = (("wrong indent", *found.span()) for found in re.finditer(r"^ *(?=[^\s#])", text, re.MULTILINE))
        for sort, start, end in (*_spots(yaml.compose(text, yaml.BaseLoader), text), *indents):
            spots[sort].append(Spot(file, text, start, end))
    for each in spots.values():
        chance.shuffle(each)
    turns = [SORTS[number % len(SORTS)] for number in range(count)]
    return [_slip(sort, spots[sort].pop(), chance) for sort in turns if spots[sort]]


def _spots(node: yaml.Node, text: str) -> Iterator[tuple[str, int, int]]:
    """Found with PyYAML alone, so that Riad's own idea of places has no part in it."""
    start, end = node.start_mark.index, node.end_mark.index
    if isinstance(node, yaml.ScalarNode):
        start += node.style in ("'", '"')
        end -= node.style in ("'", '"')
        code = re.sub(r'"[^"\n]*"|(?<=\s)#.*', lambda prose: " " * len(prose[0]), text[start:end])
        for sort, pattern in _IN_VALUES.items():
            yield from ((sort, start + found.start(), start + found.end()) for found in pattern.finditer(code))
        return
    if node.flow_style:
        yield from (("dropped bracket", at, at + 1) for at in (start, end - 1) if text[at] in "[]{}")
    for item in node.value:
        key, value = item if isinstance(node, yaml.MappingNode) else (None, item)
        if key:
            words = _LONG_WORD.finditer(text, key.start_mark.index, key.end_mark.index)
            yield from (("misspelt key", *found.span()) for found in words)
        if not (key and key.value.rpartition(".")[2] in _PROSE):
            yield from _spots(value, text)


def _slip(sort: str, spot: Spot, chance: random.Random) -> Slip:
    word = spot.word
    if sort in MISSPELLINGS:
        return Slip(sort, spot, _misspelt(word, chance))
    if sort == "wrong type":
        return Slip(sort, spot, "true" if word.isdigit() else "7")
    if sort == "wrong indent":
        return Slip(sort, spot, " " * (len(word) + chance.choice([by for by in (-2, -1, 1, 2) if by >= -len(word)])))
    return Slip(sort, spot, "")


def _misspelt(word: str, chance: random.Random) -> str:
    """One letter dropped, doubled or replaced, or two swapped."""
    at = chance.randrange(len(word))
    before, letter, after = word[:at], word[at], word[at + 1 :]
    middle = chance.choice(("", letter * 2, chance.choice(string.ascii_lowercase), None))
    written = before + after[:1] + letter + after[1:] if middle is None else before + middle + after
    return written if written.lower() != word.lower() else _misspelt(word, chance)


def judge(slip: Slip, files: dict[Path, str]) -> Outcome:
    """Loads the game, with the module if the slip is in one, and tries its set-ups, as `riad validate` does."""
    file, report = slip.spot.file, Report()
    game, modules = (file.parent.parent, [file]) if file.parent.name == "modules" else (file.parent, [])
    try:
        try:
            report.add(*Rules(gather(game, modules, overlay={**files, file: slip.text})).try_setups())
        except RulesError as error:
            report.add(*error.diagnostics)
        for each in report.diagnostics:
            render(each)
    except Exception:
        return Outcome(slip, crash=traceback.format_exc(-3, chain=False))
    return Outcome(slip, report.diagnostics[0] if report.has_errors else None)


def tally(outcomes: list[Outcome]) -> tuple[list[bool], list[bool]]:
    """For each slip that was refused, whether on its line; for each such misspelling, whether with the right word."""
    refused = [each for each in outcomes if each.first]
    return [each.on_its_line for each in refused], [e.suggested for e in refused if e.slip.sort in MISSPELLINGS]


def _row(name: str, outcomes: list[Outcome]) -> str:
    lines, words = tally(outcomes)
    shares = (f"{sum(hits)} ({sum(hits) / len(hits):.1%})" if hits else "" for hits in (lines, words))
    crashes = sum(bool(each.crash) for each in outcomes)
    return f"| {name} | {len(outcomes)} | {crashes} | {len(lines)} | {' | '.join(shares)} |"


def _described(outcome: Outcome) -> str:
    slip, spot = outcome.slip, outcome.slip.spot
    head = f"{slip.sort} at {spot.file.name}:{spot.line}, {spot.word!r} became {slip.written!r}"
    return f"{head}\n  |{slip.text.splitlines()[spot.line - 1]}\n  {outcome.crash or outcome.first}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--count", type=int, default=600)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--game", action="append", default=[], choices=list(shipped_games()), help="by default, all")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--misses", action="store_true", help="print each slip that wasn't pointed out well")
    arguments = parser.parse_args()
    files, outcomes = rules_files(arguments.game), []
    with tempfile.TemporaryDirectory() as cache, ProcessPoolExecutor(arguments.jobs) as pool:
        os.environ["RIAD_CACHE_DIR"] = cache  # hundreds of broken files are no use in the user's
        for outcome in pool.map(partial(judge, files=files), draw(files, arguments.count, arguments.seed), chunksize=6):
            outcomes.append(outcome)
            if outcome.crash or (arguments.misses and outcome.is_miss):
                print(_described(outcome), flush=True)
    print("| Slip | Made | Tracebacks | Refused | First error on its line | Right suggestion |\n" + "|---" * 6 + "|")
    for sort in SORTS:
        print(_row(sort, [each for each in outcomes if each.slip.sort == sort]))
    print(_row("all", outcomes))
    lines, words = tally(outcomes)
    met = sum(lines) >= LINE_GOAL * len(lines) and sum(words) >= SUGGESTION_GOAL * len(words)
    return int(not met or any(each.crash for each in outcomes))


if __name__ == "__main__":
    raise SystemExit(main())
