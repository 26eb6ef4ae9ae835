"""Writes random whole rulesets from the forms in random_forms.py. `python random_rules.py SEED` prints one."""

import re
import sys
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

import random_extras
import riad
from random_forms import ANY_ITEM, ANY_LIST, DECLARATIONS, EXPRESSIONS, GAME, HOOKS, ITEMS, STEPS, USUAL

RISKY = 0.25  # the share of rulesets that may fault in play
SECRETIVE = 0.4  # and of those in which hidden things steer the game
WITH_EXTRAS = 10_000  # from this seed on, rulesets have the forms of random_extras.py too
NAMES = ["ash", "birch", "cedar", "elm", "fir", "hazel", "larch", "oak"]  # of all that carries a hook, in order

_HOLE = re.compile(r"<([a-z_]+)((?: [^<>]+)?)>")


class Form(NamedTuple):
    needs: frozenset
    text: str


def _forms(table):
    found = [re.fullmatch(r"(?:([a-z ]+)\? )?(.*)", each.strip()) for each in re.split(r" \| |\n", table)]
    return [Form(frozenset((each[1] or "").split()), each[2].strip("~")) for each in found if each[2]]


def _with_item(text, letter, item):
    return re.sub(rf"(?<=[<:]){letter}(?=s?\b)", item, text)


def _grammar(extras):
    """Each sort's simple forms, and those that nest."""
    tables = EXPRESSIONS | STEPS | HOOKS | DECLARATIONS
    for sort, table in extras.items():
        parts = (each.partition("--")[::2] for each in (tables.get(sort, ""), table))
        tables[sort] = "\n--\n".join(map("\n".join, zip(*parts, strict=True)))
    for item in ITEMS:
        tables[item] += "\n" + _with_item(ANY_ITEM, "T", item)
        tables[f"{item}s"] += "\n" + _with_item(ANY_LIST, "T", item)
    return {sort: [_forms(part) for part in table.partition("--")[::2]] for sort, table in tables.items()}


PLAIN, EXTENDED = _grammar({}), _grammar(random_extras.FORMS)
_STEP_SORTS = {*STEPS, "extra_step"}
_NESTING = {*EXPRESSIONS, *_STEP_SORTS, "spot", "spots", "sides"}


class Writer:
    def __init__(self, random, grammar=PLAIN):
        self.random, self.grammar = random, grammar
        self._names = 0

    def filled(self, text, depths, permissions, scope):
        """The text with its holes filled. `depths` says how much deeper steps and expressions may nest."""
        self._names += 1
        text = _with_item(text, "U", self.random.choice(ITEMS)).replace("@", f"v{self._names}").replace("USUAL", USUAL)
        return _HOLE.sub(lambda hole: self._hole(hole[1], hole[2].split(), depths, permissions, scope), text)

    def _hole(self, sort, words, depths, permissions, scope):
        family = "step" if sort in _STEP_SORTS else "expression"
        depth = depths.get(family, 0 if sort in _STEP_SORTS else self.random.choice([0, 1, 1, 2]))
        for word in words:
            if word.isdigit():
                depth = int(word)
            elif ":" in word:
                scope = scope | dict([word.split(":")])
            else:
                permissions = permissions | {word[1:]} if word[0] == "+" else permissions - {word[1:]}
        named = [name for name, its_sort in scope.items() if its_sort == sort]
        if named and self.random.random() < (0.4 if depth > 0 else 0.8):
            return self.random.choice(named)
        simple, nesting = ([form for form in forms if form.needs <= permissions] for forms in self.grammar[sort])
        nests = nesting and depth > 0 and self.random.random() < 0.8
        if sort in _NESTING:
            depths = depths | {family: depth - 1}
        return self.filled(self.random.choice(nesting if nests else simple).text, depths, permissions, scope)


def random_ruleset(seed, *, order_matters=True):
    """The text of a game.yaml.

    Unless `order_matters`, it has only hooks whose order should change nothing, mostly on prices, and no chance that
    is named after a tile or rule.
    """
    random = Random(seed)
    permissions = {"risky" if random.random() < RISKY else "safe", "ordered" if order_matters else "pricing"}
    permissions |= {"secretive"} if random.random() < SECRETIVE else set()
    if seed < WITH_EXTRAS:
        return Writer(random).filled(GAME, {}, permissions, {})
    game = GAME
    for place, declared in random_extras.DECLARED.items():
        game = game.replace(place, declared + place, 1)
    return Writer(random, EXTENDED).filled(game, {}, permissions, {})


def renamed(text):
    """Turns round the order by name of tiles and rules, in a ruleset or a move. Doing it twice gives the text back."""
    return re.sub(rf"\b({'|'.join(NAMES)})\b", lambda name: NAMES[-1 - NAMES.index(name[0])], text)


def load_text(text):
    with TemporaryDirectory() as folder:
        Path(folder, "game.yaml").write_text(text, encoding="utf-8")
        return riad.load(Path(folder))


if __name__ == "__main__":
    print(random_ruleset(int(sys.argv[1])), end="")


def loadable(seeds):
    """The rules of those seeds whose rulesets load."""
    found = {}
    for seed in seeds:
        with suppress(riad.RulesError):
            found[seed] = load_text(random_ruleset(seed))
    return found
