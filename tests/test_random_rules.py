"""What must hold of any ruleset, tried on random ones. `python tests/support/random_rules.py SEED` prints one."""

import re
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from random_rules import WITH_EXTRAS, load_text, random_ruleset, renamed
from referee import FaultAhead, assert_same_moves
from riad import RulesError

ROOT = Path(__file__).parents[1]
# Among these are hooks that push stocks past their bounds, and `say`s that fault.
SEEDS = (*range(120, 132), *range(WITH_EXTRAS, WITH_EXTRAS + 4))
PRICING_SEEDS = range(8)
MAX_DECISIONS = 300


class Played(NamedTuple):
    """The game at each decision and at its end, and the fault that stopped it, if one did."""

    positions: list
    fault: str | None

    @property
    def story(self):
        return [game.view(None) for game in self.positions], [game.history for game in self.positions[-1:]], self.fault


def play(rules, seed, *, log=False, name=str):
    """The same seed picks the same moves, in whatever order they are offered. `name` translates them for that."""
    random, positions = Random(seed), []
    try:
        game = rules.new_game(random.choice(rules.players), seed, log=log)
        positions.append(game.clone())
        while not game.is_over and len(positions) < MAX_DECISIONS:
            game.apply(random.choice(sorted(game.legal_moves(), key=name)))
            positions.append(game.clone())
    except RulesError as error:
        first = error.diagnostics[0]
        return Played(positions, f"{first.line}:{first.column} [{first.code}] {first.message}")
    return Played(positions, None)


@cache
def loaded(seeds=SEEDS, *, order_matters=True):
    """By seed, the text and rules of those that load, and the first game that they ever played."""
    found = {}
    for seed in seeds:
        with suppress(RulesError):
            rules = load_text(text := random_ruleset(seed, order_matters=order_matters))
            found[seed] = text, rules, play(rules, seed)
    assert len(found) >= 0.9 * len(seeds)
    return found


def test_the_rulesets_use_every_word_of_the_grammar_and_every_function():
    written = " ".join(map(random_ruleset, (*range(150), *range(WITH_EXTRAS, WITH_EXTRAS + 60))))
    grammar = re.sub(r"(?m)^//.*", "", (ROOT / "grammar" / "rules.lark").read_text(encoding="utf-8"))
    functions = re.findall(r"(?m)^\| `(\w+)\(", (ROOT / "docs" / "builtins.md").read_text(encoding="utf-8"))
    assert functions and [name for name in functions if not re.search(rf"\b{name}\(|\.{name}\b", written)] == []
    assert set(re.findall(r'"([a-z]+)"', grammar)) - set(re.findall(r"\w+", written)) == set()


def test_most_games_end_after_dozens_of_decisions_and_some_in_a_fault():
    games = [game for _, _, game in loaded().values()]
    finished = [game for game in games if not game.fault and game.positions[-1].is_over]
    assert sum(len(game.positions) > 24 for game in finished) > len(games) / 2
    assert any(game.fault for game in games)


def test_the_referee_agrees():
    agreed = 0
    for seed, (_, rules, game) in loaded().items():
        with suppress(FaultAhead):
            agreed += bool(game.positions and assert_same_moves(rules, seed, game.positions))
    assert agreed >= 0.8 * len(SEEDS)


def test_no_stock_leaves_its_bounds():
    outside = {}
    for seed, (text, _, game) in loaded().items():
        ore = re.search(r"ore: \{limit: '(.*?)'", text)[1]
        for position in game.positions:
            for number, held in enumerate(position.view(None)["seats"], 1):
                limits = {"wood": "none", "chit": "none", "gem": 3, "ore": 3 + number if "me" in ore else ore}
                for stock, limit in limits.items():
                    if held[stock] < 0 or (limit != "none" and held[stock] > int(limit)):
                        outside.setdefault(seed, f"{held[stock]} {stock}")
    assert outside == {}


def test_renaming_tiles_and_rules_changes_no_price():
    def trade(game, name):
        """What was offered and what everybody then held."""
        stocks = ("wood", "ore", "gem", "chit", "points")
        offers = [sorted(map(name, position.legal_moves())) for position in game.positions]
        seats = [seat for position in game.positions for seat in position.view(None)["seats"]]
        return offers, [[seat[stock] for stock in stocks] for seat in seats]

    changed = [
        seed
        for seed, (text, _, game) in loaded(PRICING_SEEDS, order_matters=False).items()
        if trade(game, str) != trade(play(load_text(renamed(text)), seed, name=renamed), renamed)
    ]
    assert changed == []


def test_a_log_changes_no_game():
    changed = [seed for seed, (_, rules, game) in loaded().items() if play(rules, seed, log=True).story != game.story]
    assert changed == []


def test_earlier_games_change_no_game():
    changed = []
    for seed, (_, rules, first) in loaded().items():
        for other in range(1, 6):
            play(rules, seed + other)
        if play(rules, seed).story != first.story:
            changed.append(seed)
    assert changed == []
