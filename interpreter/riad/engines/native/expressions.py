"""Writes IR expressions as C. The text holds only integers and names made here."""

from __future__ import annotations

from typing import TYPE_CHECKING

from riad.engines.native.words import NO_ROW, is_list
from riad.ir import nodes as ir
from riad.ir import ops
from riad.ir.nodes import Const, Expr, Local, Op
from riad.ir.values import Table

if TYPE_CHECKING:
    from riad.engines.native.source import SourceWriter

# These are written out. Any other operation is a call of `op_` and its name, with the game first.
INLINE = {
    ops.OFFSET: "({0} + {1})",
    ops.NEGATE: "(-{0})",
    ops.NOT: "(!{0})",
    ops.AS_NUMBER: "{0}",
    ops.EQUAL: "({0} == {1})",
    ops.LESS: "({0} < {1})",
    ops.AT_MOST: "({0} <= {1})",
    ops.GREATER: "({0} > {1})",
    ops.AT_LEAST: "({0} >= {1})",
    ops.CHOICE: "({0} ? {1} : {2})",
    ops.MAGNITUDE: "op_magnitude({0})",
    ops.LEAST_OF: "op_least_of({0}, {1})",
    ops.GREATEST_OF: "op_greatest_of({0}, {1})",
    ops.PART: "items(g, {0})[{1}]",
    ops.LENGTH: "length({0})",
    ops.NOT_EMPTY: "({0} != 0)",
    ops.FINISHED: "op_finished({0})",
    ops.LOAD: "g->words[{0}]",
    ops.LIVE: "((g->words[{2} + {0}] & {1}) != 0)",
}
JOINED = {ops.AND: " && ", ops.OR: " || "}
_SLACK = 16  # rows that a table may lack, beyond three in four, and still be indexed directly


class ExpressionWriter:
    def __init__(self, source: SourceWriter) -> None:
        self.source = source
        self.names: dict[Local, str] = {}

    def name(self, local: Local) -> str:
        return self.names.setdefault(local, f"v{len(self.names)}")

    def text(self, node: Expr) -> str:
        match node:
            case Const(value=value):
                return literal(self.source.constants.of(value))
            case Local():
                return self.name(node)
            case Op(op=ops.LIST):
                return f"op_list(g, {self.counted(node.arguments)})" if node.arguments else "0"
            case Op() if node.op in JOINED:
                return f"({JOINED[node.op].join(map(self.text, node.arguments))})"
            case Op() if node.op in INLINE:
                return INLINE[node.op].format(*map(self.text, node.arguments))
            case Op():
                return f"op_{node.op.name}({self.listed(node.arguments, 'g')})"
            case ir.Lookup():
                return self.source.lookup(node.table).format(self.text(node.key))
        assert isinstance(node, ir.Apply)
        return self.call(node.callee, node.arguments)

    def call(self, callee: ir.Callee, arguments: tuple[Expr, ...]) -> str:
        if isinstance(callee, ir.Select):
            return (
                f"{self.source.selection(callee, len(arguments))}({self.listed((callee.key, *arguments), 'g, d + 1')})"
            )
        return self.source.call(callee, "d + 1", [*map(self.text, arguments)])

    def listed(self, nodes: tuple[Expr, ...], *first: object) -> str:
        return ", ".join([*map(str, first), *map(self.text, nodes)])

    def counted(self, nodes: tuple[Expr, ...], *first: object) -> str:
        """Two arguments: how many words there are, and the words."""
        return f"{len(first) + len(nodes)}, (Word[]){{{self.listed(nodes, *first)}}}"


def literal(word: int) -> str:
    return "NO_ROW" if word == NO_ROW else f"{word:#x}" if is_list(word) else str(word) if word >= 0 else f"({word})"


def table_lookup(table: Table, source: SourceWriter) -> str:
    """A call with `{}` for the key."""
    words, keys = source.constants, sorted(table)
    otherwise = NO_ROW if table.default is None else words.of(table.default)
    rows = {key: words.of(table[key]) for key in keys}
    if keys and isinstance(keys[0], int) and (span := keys[-1] - keys[0] + 1) <= 4 * len(keys) + _SLACK:
        first = words.table(rows.get(key, otherwise) for key in range(keys[0], keys[-1] + 1))
        if span == len(keys) and table.default is None:
            return f"dense_row(g, {{}}, {keys[0]}, {span}, {first})"
        return f"patchy_row(g, {{}}, {keys[0]}, {span}, {first}, {literal(otherwise)})"
    lists = words.of(tuple(keys)), words.listing([*rows.values()]), otherwise
    return f"sorted_row(g, {{}}, {', '.join(map(literal, lists))})"
