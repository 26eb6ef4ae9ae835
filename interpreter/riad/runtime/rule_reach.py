"""Which steps belong to a rule: those written in it, and those of the procedures and actions that it calls."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from riad.diagnostics import Span
from riad.model import Model, Site, Thing
from riad.reading.nodes import Node, Scalar, Sequence


def is_within(inner: Span, outer: Span) -> bool:
    return inner.source is outer.source and outer.start <= inner.start < outer.end


def steps_of(site: Site) -> Iterator[Span]:
    """The texts under its `do`."""
    return _texts(site.node.entries.get("do"))


@lru_cache(maxsize=1024)
def reaches(model: Model, rule: Span, step: Span) -> bool:
    texts, called = [rule], set[Site]()
    for text in texts:
        if is_within(step, text):
            return True
        for site, uses in model.uses.items():
            if isinstance(site, Site) and site not in called and any(is_within(use, text) for use in uses):
                called.add(site)
                texts += [span for each in (site, *site.branches.values()) for span in steps_of(each)]
    return False


def carriers_of(model: Model, step: Span) -> list[Thing]:
    """The components on which the step is written. A whole `offer` or `allow` only tests who holds one."""
    whole = step.text.startswith(("offer ", "allow "))
    return [rule.thing for rule in model.traced if rule.thing and not whole and is_within(step, rule.span)]


def _texts(node: Node | None) -> Iterator[Span]:
    if isinstance(node, Scalar):
        yield node.span
    elif isinstance(node, Sequence):
        for item in node.items:
            yield from _texts(item)
