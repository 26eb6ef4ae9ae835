"""The language's own words, each with its form and a line about it."""

from __future__ import annotations

from riad.checking.builtins import BUILTINS
from riad.lsp.terms import Term

_FORMS = {
    'gain COST [for "reason"]': "Adds to the acting player's stocks, up to any limit.",
    "lose COST": "Takes away as much as there is.",
    "pay COST [to PLAYER [for COST]] [without substitutes] | pay N NAME from LIST to ZONE": (
        "Can't be done without the means."
    ),
    'require CONDITION [because "text"]': "Can't be done unless the condition holds.",
    "once per PERIOD | once revealed do STEPS": "A limit for each player; or steps that wait for secret choices.",
    "limit N per PERIOD": "Can't be done more often by one player between two starts of that period.",
    "let NAME = VALUE": "Names a value for the rest of the block.",
    "set VARIABLE to VALUE": "Changes a variable.",
    "add VALUE to VARIABLE": "Changes a variable. In `modify`, it needs no `to`.",
    "subtract VALUE from VARIABLE": "Changes a variable. In `modify`, it needs no `from`.",
    "move COMPONENTS to [top of] ZONE": "Plain `to` puts them last.",
    "remove COMPONENTS": "Returns them to the box.",
    "draw N from ZONE to ZONE": "Moves the top N, or as many as there are.",
    "deal N from ZONE to ZONE": "Moves the top N. Running short is a fault.",
    "shuffle ZONE": "Players lose track of what lies there.",
    "look at COMPONENTS": "Shows them to the acting player.",
    "reveal COMPONENTS": "Shows them to everybody.",
    "roll NAME from LIST": "Names an item taken at random, in public.",
    'choose [[up to] N [different]] NAME from LIST [asking "text"]': (
        "The acting player names an item, or a list of N."
    ),
    "either STEPS or STEPS": "The acting player picks a branch.",
    "may [repeat] STEPS [else STEPS]": "Offers the steps, if they can be done.",
    "try STEPS [else STEPS]": "Does the steps, if they can be done.",
    "if CONDITION then … [else …]": "Picks between steps, or between two values.",
    "repeat N times STEPS": "A loop.",
    "while CONDITION do STEPS": "A loop.",
    "each NAME in LIST do STEPS": "A loop, after `for`. In `for each player`, each acts in turn.",
    "end game | end NAME | end loop | end with VALUE": "Skips what is left of it. `end with` gives a result.",
    "as PLAYER do STEPS": "Changes the acting player.",
    'say "text with {expressions}"': "Writes in the log.",
    "before [anyone] TARGET [when CONDITION] do STEPS": "Runs once, before the target and all its `instead`s.",
    "after [anyone] TARGET [when CONDITION] do STEPS": "Runs once, after the target and all its `instead`s.",
    "instead of TARGET [when CONDITION] do STEPS": "Runs in its place. `original` runs what was replaced.",
    "modify TARGET CHANGE…": "In stages: `to`; `add`, `subtract`; `multiply by`; `at least`, `at most`, `keep`.",
    'offer NAME ["Title"] in CHOICE do STEPS': "Adds an option.",
    "allow paying COST for TARGET [do STEPS]": "Gives the payer another cost to choose; `nothing` is a waiver.",
    "substitute A for B [in TARGET]": "Each unit of B may be paid with an A.",
    "every KIND": "All its members, in the order written.",
    "any N of KIND": "A cost that the player makes up. `any(LIST)` asks whether an item is true.",
    "can STEP": "Whether the acting player could do it now.",
    "where CONDITION": "The items that pass. `it` is the item.",
    "sorted by KEY [descending]": "`it` is the item. Equal items keep their order.",
    "my NAME": "The acting player's zone, variable, value or stock.",
}
_KEYWORDS = {form.split()[0]: Term(form.split()[0], "keyword", form, about) for form, about in _FORMS.items()}
FIXED_NAMES = [
    Term("me", "value", "player", "The acting player."),
    Term("player_count", "value", "number", "How many are playing."),
    Term("true", "keyword", "flag"),
    Term("false", "keyword", "flag"),
    Term("none", "keyword", "no player or member"),
    Term("empty", "keyword", "list with no items"),
    Term("nothing", "keyword", "cost of nothing, or step that does nothing"),
]
TYPES = [Term(name, "keyword", "type") for name in ("number", "flag", "cost", "effect", "action")] + [
    Term("list", "keyword", "list of TYPE", insert="list of "),
    Term("zone", "keyword", "zone of KIND", insert="zone of "),
]


def keyword(word: str) -> Term:
    return _KEYWORDS.get(word) or Term(word, "keyword")


def all_keywords() -> list[Term]:
    return list(_KEYWORDS.values())


def builtins() -> list[Term]:
    return [
        Term(
            name,
            "function",
            " | ".join(f"{name}({', '.join(form.parameters)}) -> {form.result}" for form in forms),
            " ".join(dict.fromkeys(" ".join(form.about.split()) for form in forms)),
        )
        for name, forms in BUILTINS.items()
    ]
