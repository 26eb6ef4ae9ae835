"""The first files of a new module or game."""

from __future__ import annotations

import re
from collections.abc import Iterator
from importlib.resources import files
from string import Template

from riad.diagnostics import UsageError
from riad.reading import Scalar
from riad.rules import Rules
from riad.runtime.accessors import at_rest
from riad.runtime.staging import Stage

_NAME = re.compile(r"[A-Za-z\u00C0-\uD7FF][0-9A-Za-z_\u00C0-\uD7FF-]*")
_TAKEN = ("all", "null", "game", "riad")


def checked_name(name: str) -> str:
    if not _NAME.fullmatch(name):
        raise UsageError(f"`{name}` can't be a name: use letters, digits, `_` and `-`, and start with a letter")
    if name.lower() in _TAKEN:
        raise UsageError(f"`{name}` has a meaning of its own; choose another name")
    return name.lower()


def game_texts(name: str) -> tuple[str, str]:
    """A small complete game, and its scenarios."""
    return _filled("game", name), _filled("game-scenarios", name)


def module_texts(name: str, rules: Rules) -> tuple[str, str]:
    """A module for these rules, and its scenarios."""
    points = at_rest(rules.machine, Stage(rules.phrases, rules.players[-1], 0).state).scores[0]
    ideas = "".join(f"\n#{line}" if line[:1] == "#" else f"\n# {line}".rstrip("# ") for line in _ideas(rules))
    module = _filled("module", name, game=rules.name, ideas=ideas).rstrip("\n") + "\n"
    return module, _filled("module-scenarios", name, game=rules.name, points=points)


def _ideas(rules: Rules) -> Iterator[str]:
    """A patch and a component made from the game's own, to be commented in."""
    tree = rules.composition.tree
    numbers = [(name, value.text("is")) for name, _, value in tree.mapping("values").mappings()]
    for name, number in [pair for pair in numbers if pair[1].isdecimal()][:1]:
        yield from (f"# Change the game's values. To see them: riad show {rules.name} values", "patch:")
        yield from (f"  values.{name}: {int(number) + 1}", "")
    kinds = [kind for kind in rules.model.kinds.values() if kind.zones and kind.fields]
    things = [thing for kind in kinds for thing in kind.members if not thing.filled]
    if things:
        thing = max(things, key=lambda thing: len({each.entry for each in thing.kind.members}))
        yield f"# Add components. To see the game's: riad show {rules.name} components.{thing.kind.name}"
        yield from ("components:", f"  {thing.kind.name}:", "    mine:")
        for key, node in thing.node.entries.items():
            if key in thing.kind.fields:
                text = node.text if isinstance(node, Scalar) else node.span.text
                lines = text.strip().splitlines()
                yield f"      {key}: {lines[0] if len(lines) == 1 else '|'}"
                yield from (f"        {line}" for line in lines if len(lines) > 1)


def _filled(template: str, name: str, **values: object) -> str:
    text = (files(__package__) / "templates" / f"{template}.txt").read_text(encoding="utf-8")
    return Template(text).substitute(values, name=name, title=re.sub("[-_]", " ", name).capitalize())
