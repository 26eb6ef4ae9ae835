"""Finds conditions that can't hold from their form alone. Named values are never looked into: modules change them."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf
from operator import eq, ge, gt, le, lt, ne

from riad.model import Model
from riad.model.things import bare
from riad.syntax import tree

_TESTS = {"is": eq, "==": eq, "is not": ne, "!=": ne, "<": lt, "<=": le, ">": gt, ">=": ge}
_MIRRORED = {lt: gt, gt: lt, le: ge, ge: le, eq: eq, ne: ne}
_Bounds = tuple[float, float]


def contradiction(model: Model, condition: tree.Expression) -> str:
    """Why the condition can never hold; "" if it may."""
    if isinstance(condition, tree.Binary) and condition.operator.text == "or":
        reasons = [contradiction(model, side) for side in (condition.left, condition.right)]
        return ", and ".join(dict.fromkeys(reasons)) if all(reasons) else ""
    parts = list(_conjuncts(condition))
    texts = {_text(part) for part in parts}
    bounds: dict[str, _Bounds] = {}
    members: dict[str, str] = {}
    for part in parts:
        if isinstance(part, tree.Not) and _text(part.operand) in texts:
            return f"it needs both `{_text(part.operand)}` and its opposite"
        if isinstance(part, tree.Binary) and part.operator.text in _TESTS:
            reason = _by_numbers(model, part, bounds) or _by_names(model, part, members)
        else:
            reason = contradiction(model, part) if part is not condition else ""
        if reason:
            return reason
    return ""


def _by_numbers(model: Model, comparison: tree.Binary, bounds: dict[str, _Bounds]) -> str:
    test, subject, number = _TESTS[comparison.operator.text], comparison.left, _number(comparison.right)
    if number is None:
        test, subject, number = _MIRRORED[test], comparison.right, _number(comparison.left)
    if number is None:
        return ""
    name, natural = _text(subject), _natural_bounds(model, subject)
    ranges = {
        eq: (number, number),
        lt: (-inf, number - 1),
        le: (-inf, number),
        gt: (number + 1, inf),
        ge: (number, inf),
    }
    wanted = ranges.get(test, (-inf, inf))

    def excludes(known: _Bounds) -> bool:
        return max(known[0], wanted[0]) > min(known[1], wanted[1]) or (test is ne and known == (number, number))

    low, high = known = bounds.get(name, natural)
    if excludes(natural):
        extent = f"{natural[0]} to {natural[1]}" if natural[0] < natural[1] else natural[0]
        return f"`{name}` is {f'never below {natural[0]}' if natural[1] == inf else f'always {extent}'}"
    bounds[name] = max(low, wanted[0]), min(high, wanted[1])
    return f"no value of `{name}` passes all its tests" if excludes(known) else ""


def _by_names(model: Model, comparison: tree.Binary, members: dict[str, str]) -> str:
    test, left, right = _TESTS[comparison.operator.text], _text(comparison.left), _text(comparison.right)
    if left == right and test in (ne, lt, gt):
        return f"it compares `{left}` with itself"
    if test is eq and _is_member(model, right) and members.setdefault(left, right) != right:
        return f"`{left}` can't be both `{members[left]}` and `{right}`"
    return ""


def _is_member(model: Model, name: str) -> bool:
    others = (*model.sites, *model.kinds, *(store.name for store in model.stores if store.sort != "stock"))
    return any(bare(thing.entry) == name for thing in model.things.values()) and name not in map(bare, others)


def _natural_bounds(model: Model, subject: tree.Expression) -> _Bounds:
    if (number := _number(subject)) is not None:
        return number, number
    match subject:
        case tree.Name(word=tree.Word(text="player_count")):
            return model.players[0], model.players[-1]
        case tree.Call(callee=tree.Name(word=tree.Word(text="count"))) if "count" not in model.sites:
            return 0, inf
        case tree.My(word=word):
            names = (word.text, word.text.removesuffix("s"))
            stocks = [store for store in model.stores if bare(store.name) in names]
            if stocks and all(s.sort == "stock" and not model.is_score(s) for s in stocks):
                return (0, inf) if word.text not in map(bare, model.sites) else (-inf, inf)
    return -inf, inf


def _conjuncts(condition: tree.Expression) -> Iterator[tree.Expression]:
    if isinstance(condition, tree.Binary) and condition.operator.text == "and":
        yield from (*_conjuncts(condition.left), *_conjuncts(condition.right))
    else:
        yield condition


def _number(node: tree.Expression) -> int | None:
    if isinstance(node, tree.Negative) and isinstance(node.operand, tree.Number):
        return -node.operand.value
    return node.value if isinstance(node, tree.Number) else None


def _text(node: tree.Expression) -> str:
    return " ".join(node.span.text.lower().split())
