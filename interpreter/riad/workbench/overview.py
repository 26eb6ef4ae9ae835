"""A ruleset at a glance: what there is, and how to see more."""

from __future__ import annotations

from collections.abc import Iterator
from textwrap import wrap

from riad.composition.shapes import SECTIONS
from riad.rules import Rules

_WIDTH = 110


def overview(rules: Rules, command: str) -> Iterator[str]:
    tree, players = rules.composition.tree, rules.players
    count = (
        f"{players[0]} to {players[-1]} players" if len(players) > 1 else f"{players[0]} player{'s' * (players[0] > 1)}"
    )
    yield f"{rules.title}, for {count}"
    yield from wrap(tree.text("about"), _WIDTH)
    yield from wrap(
        f"Modules: {', '.join(it.edition for it in rules.composition.modules)}" * bool(rules.modules), _WIDTH
    )
    yield ""
    kinds = [kind for kind in rules.model.kinds.values() if kind.name not in ("player", "score")]
    for section in (each for each in SECTIONS if each != "kinds"):
        names = [*tree.mapping(section).entries]
        if section == "components":
            names = [f"{kind.name} ({len(kind.members)})" for kind in kinds]
        yield from wrap(
            ", ".join(names),
            _WIDTH,
            initial_indent=f"{section:<12}",
            subsequent_indent=" " * 12,
            break_on_hyphens=False,
        )
    example = f"components.{max(kinds, key=lambda kind: len(kind.members)).name}" if kinds else "phases"
    more = {
        "play": "one entry, and how to hook it",
        example: "all that is under a path",
        "--hooks": "all that can be hooked",
        "--all": "everything",
    }
    width = max(map(len, more))
    yield from ("", *(f"{command} {words:<{width}}   {meaning}" for words, meaning in more.items()))
