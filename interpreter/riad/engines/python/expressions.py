"""Writes IR expressions as Python. The text holds only integers and names made here."""

from __future__ import annotations

from typing import TYPE_CHECKING

from riad.ir import nodes as ir
from riad.ir import ops
from riad.ir.nodes import Const, Expr, Local, Op
from riad.ir.slots import DECLINED
from riad.ir.values import Value

if TYPE_CHECKING:
    from riad.engines.python.linker import Linker

_QUICK = (1 << 30) - 1  # Python compares such numbers fastest


def _checked(sign: str) -> str:
    return f"({{t}} if -{_QUICK} < ({{t}} := {{0}} {sign} {{1}}) < {_QUICK} else bounded({{t}}))"


# These are written out. {s} is the state, and {t} and {u} are scratch names. Any other operation is a call.
INLINE = {
    ops.ADD: _checked("+"),
    ops.SUBTRACT: _checked("-"),
    ops.MULTIPLY: _checked("*"),
    ops.OFFSET: "({0} + {1})",
    ops.JOIN: "({0} + {1})",
    ops.PUSHED: "({0} + {1})",
    ops.PRESENT: "({t} if ({t} := {0}) in ({u} := {1}) else op_present({t}, {u}))",
    ops.NEGATE: "(-{0})",
    ops.NOT: "(not {0})",
    ops.EQUAL: "({0} == {1})",
    ops.SAME: "({0} == {1})",
    ops.LESS: "({0} < {1})",
    ops.AT_MOST: "({0} <= {1})",
    ops.GREATER: "({0} > {1})",
    ops.AT_LEAST: "({0} >= {1})",
    ops.CHOICE: "({1} if {0} else {2})",
    ops.LEAST_OF: "({t} if ({t} := {0}) < ({u} := {1}) else {u})",
    ops.GREATEST_OF: "({t} if ({t} := {0}) > ({u} := {1}) else {u})",
    ops.BACKWARDS: "{0}[::-1]",
    ops.PART: "{0}[{1}]",
    ops.IN: "({0} in {1})",
    ops.NOT_EMPTY: "(not not {0})",
    ops.ROOM_FOR: "[]",
    ops.GROWN: "({0}.append({1}) or {0})",
    ops.EMPTY_CELL: f"[{DECLINED}]",
    ops.KEPT: "({0}.insert(0, {1}) or {0}[0])",
    ops.FINISHED: "(*{0},)",
    ops.METERED_FLAT: f"({{t}} if len({{t}} := {{0}}) < {ops.FREE_ITEMS} else op_metered({{s}}, {{t}}))",
    ops.LOAD: "{s}[{0}]",
    ops.LIVE: "({s}[{2} + {0}] & {1} != 0)",
}
JOINED = {ops.AND: " and ", ops.OR: " or "}


class ExpressionWriter:
    def __init__(self, linker: Linker) -> None:
        self.linker = linker
        self.state = "s"
        self._names: dict[Local, str] = {}
        self._scratches = 0

    def name(self, local: Local) -> str:
        return self._names.setdefault(local, f"v{len(self._names)}")

    def text(self, node: Expr) -> str:
        return self._watched(node, self._text(node))

    def _watched(self, node: Expr | ir.Select, text: str) -> str:
        """A logged game notes where something hidden is read."""
        if read := self.linker.traced and self.linker.program.secrecy.reads.at(node):
            given = self.listed(read.about.parameters, self.state, self.linker.constant(read))
            return f"(note_read({given}) or {text})"
        return text

    def _text(self, node: Expr) -> str:
        match node:
            case Const(value=value):
                return f"({value!r})" if _is_short(value) else self.linker.constant(value)
            case Local():
                return self.name(node)
            case Op():
                return self._operation(node)
            case ir.Lookup() if node.field and self.linker.traced:
                return f"{self.linker.rows(node.table)}[read_field({self.text(node.key)})]"
            case ir.Lookup() if node.table.default is not None:
                return (
                    f"{self.linker.rows(node.table)}.get({self.text(node.key)}, {self.text(Const(node.table.default))})"
                )
            case ir.Lookup():
                return f"{self.linker.rows(node.table)}[{self.text(node.key)}]"
        assert isinstance(node, ir.Apply)
        return self.call(node.callee, node.arguments)

    def call(self, callee: ir.Callee, arguments: tuple[Expr, ...]) -> str:
        if isinstance(callee, ir.Select):
            target = f"{self.linker.table(callee)}[{self._watched(callee, self.text(callee.key))}]"
        else:
            target = self.linker.name(callee)
        return f"{target}({self.listed(arguments, self.state, 'd + 1')})"

    def listed(self, nodes: tuple[Expr, ...], *first: object) -> str:
        return "".join(f"{text}, " for text in (*first, *map(self.text, nodes)))

    def _operation(self, node: Op) -> str:
        op, arguments = node.op, node.arguments
        if op is ops.LIST:
            return f"({self.listed(arguments)})"
        if op in JOINED:
            return f"({JOINED[op].join(map(self.text, arguments))})"
        if op in INLINE:
            self._scratches += 1
            t, u = f"t{self._scratches}", f"u{self._scratches}"
            return INLINE[op].format(*map(self.text, arguments), s=self.state, t=t, u=u)
        return f"{primitive_name(op)}({self.listed(arguments, *([] if op.meaning else [self.state]))})"


def primitive_name(op: ops.Operation) -> str:
    return f"op_{op.name}"


def _is_short(value: Value) -> bool:
    return isinstance(value, int) or (len(value) < 20 and all(map(_is_short, value)))
