"""What a module can hook, with the parameters that a hook sees, the hooks there now, and the rules that use it."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from riad.composition.paths import Path, dotted
from riad.diagnostics import Span
from riad.explain.remarks import quoted
from riad.ir.types import ACTION, EFFECT
from riad.model import Hook, Kind, Model, Site, Store
from riad.model.things import bare
from riad.workbench.places import Places, path_of, place

_TRIGGERS = ("before", "after", "instead of")
_HEADINGS = {
    "value": "Values",
    "step": "Phases, actions and procedures",
    "choice": "Choices and their options",
    "event": "Gains, losses and payments",
}


@dataclass(frozen=True)
class HookPoint:
    """`target` is as a hook names it. `forms` are the ways in which a hook on it can begin."""

    target: str
    group: str
    site: Site
    parameters: tuple[str, ...]
    forms: tuple[str, ...]
    hooks: tuple[Hook, ...]
    users: dict[Path, Span]

    @property
    def signature(self) -> str:
        result = f" -> {self.site.result}" if self.group == "value" else ""
        return self.target + (f" ({', '.join(self.parameters)})" if self.parameters else "") + result


def hook_points(model: Model, places: Places, under: Iterable[Path] = ((),)) -> list[HookPoint]:
    """Those declared at, in or around the paths."""
    paths = list(under)

    def is_wanted(site: Site) -> bool:
        own = path_of(site)
        return any(own[: len(path)] == path[: len(own)] for path in paths)

    points = [_point(model, places, site) for site in model.sites.values() if is_wanted(site)]
    return sorted(points, key=lambda point: list(_HEADINGS).index(point.group))


def users_of(model: Model, places: Places, symbol: Site | Store | Kind) -> dict[Path, Span]:
    """Each entry that names it, with the first place where it does."""
    users: dict[Path, Span] = {}
    for span in model.uses.get(symbol, ()):
        if entry := places.entry_of(span):
            users.setdefault(entry, span)
    return users


def point_lines(points: list[HookPoint]) -> Iterator[str]:
    for group, heading in _HEADINGS.items():
        if members := [point for point in points if point.group == group]:
            yield from ("", heading)
            for point in members:
                yield from _lines(point)


def point_data(point: HookPoint) -> dict[str, Any]:
    def placed(span: Span) -> dict[str, Any]:
        return {"file": span.file, "line": span.line}

    return {
        "target": point.target,
        "sort": point.site.sort,
        "parameters": list(point.parameters),
        "type": str(point.site.result) if point.site.result else None,
        "forms": list(point.forms),
        **placed(point.site.span),
        "hooks": [{"owner": h.traced.owner, "rule": h.rule.span.text, **placed(h.rule.span)} for h in point.hooks],
        "users": [{"path": dotted(path), **placed(span)} for path, span in point.users.items()],
    }


def _lines(point: HookPoint) -> Iterator[str]:
    def wrapped(label: str, text: str) -> list[str]:
        return textwrap.wrap(
            text, 120, initial_indent=f"    {label:<10}", subsequent_indent=" " * 14, break_on_hyphens=False
        )

    yield f"  {point.signature}  ({place(point.site.span)})"
    yield from wrapped("about:", point.site.node.text("about"))
    yield from wrapped("write:", " | ".join(point.forms))
    for rule, hook in {hook.rule.span: hook for hook in point.hooks}.items():
        yield f"    hooked:   {hook.traced.owner}: {quoted(rule)}  ({place(rule)})"
    yield from wrapped("used by:", ", ".join(map(dotted, point.users)))


def _point(model: Model, places: Places, site: Site) -> HookPoint:
    target = ".".join(map(bare, site.name.split(".")))
    parameters = tuple(f"{each.name}: {each.type}" for each in site.parameters if each.name)
    hooks = [*site.hooks, *site.cost_hooks, *(hook for each in site.choose_hooks.values() for hook in each)]
    forms = [f"{'/'.join(_TRIGGERS)} {target}"]
    if site.subject:
        group, target = "event", f"{site.sort} {bare(site.subject.entry)}"
        parameters = (f"what: {site.subject.kind.name}", *parameters)
        forms = [f"{'/'.join(_TRIGGERS)} {target}", *([f"modify {target}"] if site.sort != "pay" else [])]
    elif site.result not in (None, EFFECT, ACTION):
        group, forms = "value", [f"modify {target}"]
    else:
        group = "choice" if site.sort in ("choice", "branch") else "step"
        forms += (
            [f"offer NAME in {target}", f"modify {target}", f"{'/'.join(_TRIGGERS)} choosing {target}"]
            if site.sort == "choice"
            else []
        )
        forms += [f"modify cost of {target}", f"allow paying COST for {target}"] if site.pays else []
        forms += [
            f"{verb} {target}.{name}"
            for name in sorted(site.chooses)
            for verb in ("modify", "after")
            if "." not in target
        ]
        hooks += [branch.offered_by for branch in site.branches.values() if branch.offered_by]
    return HookPoint(target, group, site, parameters, tuple(forms), tuple(hooks), users_of(model, places, site))
