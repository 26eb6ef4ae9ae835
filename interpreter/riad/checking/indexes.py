"""Shows how to give several indexes, to those who write `cubes[city][colour]`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from riad.checking import references
from riad.checking.codes import WRONG_ARGUMENTS, WRONG_TYPE
from riad.checking.context import Scope
from riad.diagnostics import RulesError
from riad.syntax import tree


@contextmanager
def joined_on_failure(path: tree.Expression, scope: Scope) -> Iterator[None]:
    """Stands around the checking of a path, and replaces its fault if one pair of brackets would cure that."""
    try:
        yield
    except RulesError as error:
        head, pairs = path, 0
        arguments: tuple[tree.Expression, ...] = ()
        while isinstance(head, tree.Call):
            arguments = (head.arguments or ()) + arguments
            head, pairs = head.callee, pairs + 1
        fits = [fault.code for fault in error.diagnostics] in ([WRONG_ARGUMENTS.name], [WRONG_TYPE.name])
        if pairs < 2 or not fits:
            raise
        try:
            references.resolve(tree.Call(path.span, head, arguments), scope)
        except RulesError:
            raise error from None
        opener, closer = "()" if path.span.text.endswith(")") else "[]"
        joined = f"{head.span.text}{opener}{', '.join(each.span.text for each in arguments)}{closer}"
        message = f"what `{head.span.text}` takes goes in one pair of brackets"
        raise RulesError(WRONG_ARGUMENTS.at(path.span, message, f"write `{joined}`")) from None
