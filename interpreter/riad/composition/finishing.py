"""The checks that only the composed tree can answer."""

from __future__ import annotations

from collections.abc import Iterator

from riad.composition.codes import SHADOWS
from riad.composition.paths import Path, bare, children, dotted
from riad.composition.shapes import NAMED_IN_RULES, ROOT, Shape
from riad.diagnostics import Diagnostic, Span
from riad.reading import Mapping, Node
from riad.reading.codes import MISSING_KEY, WRONG_VALUE


def final_faults(tree: Mapping, removed: dict[str, Span]) -> Iterator[Diagnostic]:
    yield from _missing_keys(tree, ROOT, (), tree.span, removed)
    yield from _player_range(tree.mapping("players"))
    yield from _second_things(tree)


def _missing_keys(node: Node, shape: Shape, path: Path, place: Span, removed: dict[str, Span]) -> Iterator[Diagnostic]:
    """The schemas can't ask for these, since an addition or a patch gives only part of an entry."""
    inside = children(node)
    for name in shape.needs:
        if name not in inside:
            span = removed.get(dotted((*path, name)), place)
            hint = "to add to another module's table, require that module" if name == "by" and "/" in path[1] else ""
            yield MISSING_KEY.at(span, f"`{dotted(path)}` needs `{name}`", hint)
    for name, child in inside.items():
        if shape.child(name).form not in ("data", "free"):
            key = node.keys[name] if isinstance(node, Mapping) else child
            span = key.span if key.span.source is child.span.source else child.span
            yield from _missing_keys(child, shape.child(name), (*path, name), span, removed)


def _player_range(players: Mapping) -> Iterator[Diagnostic]:
    fewest, most = players.scalar("min"), players.scalar("max")
    if fewest and most and int(fewest.text) > int(most.text):
        changed, other = (fewest, most) if fewest.origin else (most, fewest)
        message = f"the game is for at least {fewest.text} players and at most {most.text}"
        yield WRONG_VALUE.at(changed.span, message, related=[(other.span, "the other bound")])


def _second_things(tree: Mapping) -> Iterator[Diagnostic]:
    """A module's entry under a name of the game's, which was probably meant to replace it."""
    holders = [((section,), tree.mapping(section)) for section in (*NAMED_IN_RULES, "rules", "invariants")]
    groups: list[tuple[Path, Mapping]] = [*holders]
    groups += [
        (("choices", name, "options"), c.mapping("options")) for name, _, c in tree.mapping("choices").mappings()
    ]
    for path, group in groups:
        rivals = holders[: len(NAMED_IN_RULES)] if len(path) == 1 and path[0] in NAMED_IN_RULES else [(path, group)]
        for name, key in group.keys.items():
            for other_path, others in rivals if "/" in name else ():
                if first := others.keys.get(bare(name)):
                    message = f"the game has a `{bare(name)}` too; this is a second one, `{name}`"
                    hint = f"to change the game's, patch `{dotted((*other_path, bare(name)))}`"
                    yield SHADOWS.at(key.span, message, hint, [(first.span, "the game's")])
