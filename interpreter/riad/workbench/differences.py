"""What a variant changes: entries, values, hooks, and the rules that a larger or smaller set reaches."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from riad.composition.paths import Path, children, dotted
from riad.composition.shapes import shape_at
from riad.diagnostics import Span
from riad.explain.remarks import quoted
from riad.ir.types import ListOf, Member
from riad.model import Kind, Model, Site
from riad.model.things import bare
from riad.reading import Mapping, Node, Sequence, plain_data
from riad.rules import Rules
from riad.syntax import tree
from riad.workbench.hookpoints import hook_points
from riad.workbench.listing import on_one_line, short_form
from riad.workbench.places import Places, path_of, place

_SIGNS = {"added": "+", "removed": "-", "changed": "~"}
_WIDTH = 100


@dataclass(frozen=True)
class Change:
    sort: Literal["added", "removed", "changed"]
    path: Path
    old: Node | None
    new: Node | None

    @property
    def span(self) -> Span:
        node = self.new or self.old
        assert node is not None
        return node.span


@dataclass(frozen=True)
class Reach:
    """A rule that is as it was, and does something else now because `subject` has other members."""

    subject: str
    path: Path
    text: str
    span: Span


@dataclass(frozen=True)
class Difference:
    changes: list[Change]
    hooks: list[tuple[str, str, Span]]  # each new hook's target and owner
    reached: list[Reach]


def difference(base: Rules, variant: Rules) -> Difference:
    changes = list(_changes(base.composition.tree, variant.composition.tree, ()))
    places = Places(variant.composition.tree)
    old = {(hook.owner, hook.span.text) for hook in base.model.traced}
    hooks = {
        (point.target, hook.rule.span): hook.traced.owner
        for point in hook_points(variant.model, places)
        for hook in point.hooks
        if (hook.traced.owner, hook.traced.span.text) not in old
    }
    new_hooks = {span: (_target(variant.model, span, target), owner, span) for (target, span), owner in hooks.items()}
    own = [change.path for change in changes if change.sort == "added"]
    reached = {
        (reach.subject, reach.path): reach
        for reach in _reached(base.model, variant.model, changes, set(new_hooks), places)
        if reach.path and not any(reach.path[: len(path)] == path for path in own)
    }
    return Difference(changes, sorted(new_hooks.values(), key=lambda hook: hook[0]), list(reached.values()))


def difference_lines(found: Difference) -> Iterator[str]:
    for change in found.changes:
        takes = short_form(change.new, change.path)[0] if change.new else ""
        head = f"{_SIGNS[change.sort]} {dotted(change.path)}{takes}"
        old, new = (_words(short_form(node, change.path)[1]) if node else "" for node in (change.old, change.new))
        if change.sort != "changed":
            text = _cut(new or old)
            yield f"{head}{': ' if text else ''}{text}  ({place(change.span)})"
        elif len(old + new) < _WIDTH:
            yield f"{head}: {old} → {new}  ({place(change.span)})"
        else:
            yield from (f"{head}  ({place(change.span)})", f"    was: {old}", f"    now: {new}")
    if found.hooks:
        yield from ("", "New hooks, by what they act on:")
        yield from (f"  {target}: {owner}, {quoted(span)}  ({place(span)})" for target, owner, span in found.hooks)
    for subject in dict.fromkeys(reach.subject for reach in found.reached):
        yield from ("", f"Rules that range over {subject}, whose members change:")
        for reach in (reach for reach in found.reached if reach.subject == subject):
            yield f"  {dotted(reach.path)}: {reach.text}  ({place(reach.span)})"


def difference_data(found: Difference) -> dict[str, Any]:
    def placed(span: Span) -> dict[str, Any]:
        return {"file": span.file, "line": span.line}

    def data(node: Node | None) -> Any:
        return plain_data(node) if node else None

    return {
        "changes": [
            {"sort": each.sort, "path": dotted(each.path), "old": data(each.old), "new": data(each.new)}
            | placed(each.span)
            for each in found.changes
        ],
        "hooks": [{"target": t, "owner": owner, "rule": span.text, **placed(span)} for t, owner, span in found.hooks],
        "reached": [{"set": each.subject, "path": dotted(each.path), **placed(each.span)} for each in found.reached],
    }


def _changes(old: Node, new: Node, path: Path) -> Iterator[Change]:
    if isinstance(old, Mapping) and isinstance(new, Mapping):
        for key in dict.fromkeys([*old.entries, *new.entries]):
            before, after = old.entries.get(key), new.entries.get(key)
            if before and after:
                yield from _changes(before, after, (*path, key))
            elif after and path == ("components",):
                yield from _changes(Mapping(after.span), after, (*path, key))
            else:
                yield Change("added" if after else "removed", (*path, key), before, after)
    elif plain_data(old) != plain_data(new):
        kept = old.items if isinstance(old, Sequence) else (old,)
        if isinstance(new, Sequence) and [*map(plain_data, new.items[: len(kept)])] == [*map(plain_data, kept)]:
            added = list(children(new).items())[len(kept) :]
            yield from (Change("added", (*path, number), None, item) for number, item in added)
        else:
            yield Change("changed", path[:-1] if path[-1] == shape_at(path[:-1]).main else path, old, new)


def _target(model: Model, span: Span, fallback: str) -> str:
    """As written, since a hook on a kind or a choice is bound to each member."""
    rules = (rule for parsed in model.trees.values() if isinstance(parsed, tuple) for rule in parsed)
    target = next((getattr(rule, "target", None) for rule in rules if rule.span == span), None)
    return target.span.text if target else fallback


def _reached(base: Model, model: Model, changes: list[Change], new_hooks: set[Span], places: Places) -> Iterator[Reach]:
    for name, kind in model.kinds.items():
        if name in base.kinds and [t.name for t in kind.members] != [t.name for t in base.kinds[name].members]:
            yield from _over_kind(model, kind, places)
    for site in model.sites.values():
        own = path_of(site)
        changed = any(change.path[: len(own)] == own for change in changes)
        if isinstance(site.result, ListOf) and (changed or any(hook.rule.span in new_hooks for hook in site.hooks)):
            yield from _uses(model, site, site.name, places)


def _uses(model: Model, symbol: Site | Kind, subject: str, places: Places, seen: Path = ()) -> Iterator[Reach]:
    """A value that is a list made from the set passes the change on to its own users."""
    for span in model.uses.get(symbol, ()):
        path = places.entry_of(span)
        through = f", through {seen[-1]}" if seen else ""
        yield Reach(subject, path, f"`{_cut(places.line_at(span))}`{through}", span)
        site = model.sites.get(path[1]) if path[:1] == ("values",) else None
        if site and isinstance(site.result, ListOf) and site.name not in seen and len(seen) < 3:
            yield from _uses(model, site, subject, places, (*seen, site.name))


def _over_kind(model: Model, kind: Kind, places: Places) -> Iterator[Reach]:
    name = kind.name
    yield from _uses(model, kind, name, places)
    for store in kind.indexed if name != "player" else ():
        yield Reach(name, path_of(store), f"there is one per {kind.title}", store.span)
    for site in model.sites.values():
        if site.sort == "table" and any(each.type == Member(name) for each in site.parameters):
            yield Reach(name, path_of(site), f"it has a row per {kind.title}", site.span)
        for hook in site.hooks if site.subject and site.subject is kind.members[0] else ():
            target = getattr(hook.rule, "target", None)
            if isinstance(target, tree.FlowTarget) and target.word.text == bare(name) and not target.part:
                yield Reach(name, places.entry_of(hook.rule.span), quoted(hook.rule.span), hook.rule.span)
    for thing in model.things.values():
        for written in (each for each in thing.node.scalars("for_each") if each.text.lower() == bare(name)):
            yield Reach(name, places.entry_of(written.span), f"there is one per {kind.title}", written.span)


def _words(node: Node) -> str:
    return "" if isinstance(node, Mapping) and not node.entries else on_one_line(node)


def _cut(text: str) -> str:
    return text if len(text) <= 2 * _WIDTH else text[: 2 * _WIDTH] + "…"
