"""Two-sided components. What one gives under `back` holds in place of its front while `this.flipped` does."""

from __future__ import annotations

from dataclasses import replace

from riad.checking import expressions
from riad.checking.codes import BAD_DECLARATION
from riad.checking.context import Scope
from riad.diagnostics import RulesError
from riad.ir.nodes import Expr
from riad.ir.types import FLAG
from riad.model import Thing
from riad.model.things import bare
from riad.syntax import tree


def is_flipped(thing: Thing, scope: Scope) -> Expr:
    place = thing.node.keys["back"].span
    flipped = tree.Dot(place, tree.Name(place, tree.Word(place, "this")), tree.Word(place, "flipped"))
    try:
        return expressions.check(flipped, replace(scope, origin=thing.node.keys["back"].origin).carried_by(thing), FLAG)
    except RulesError:
        hint = f"declare `flipped: {{type: flag, per: {bare(thing.kind.name)}}}` under `state`, or as a field"
        raise RulesError(BAD_DECLARATION.at(place, "nothing says when this side is up", hint)) from None
