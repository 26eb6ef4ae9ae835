"""The table of operations: both engines have each, and the IR uses each as its signature says."""

import re

import pytest

from every_operation import every_operation
from random_rules import loadable
from riad.compiler import points, program
from riad.engines.native import expressions as native
from riad.engines.native.build import RUNTIME
from riad.engines.native.source import SourceWriter
from riad.engines.native.words import Words
from riad.engines.python import expressions as python
from riad.engines.python.chance import Chance
from riad.engines.python.primitives import primitives
from riad.ir import costs, ops, slots, traversal, values
from riad.ir import nodes as ir
from riad.ir.types import is_listed
from shipped import load

C_TEXT = "".join(file.read_text(encoding="utf-8") for file in RUNTIME.iterdir())


@pytest.mark.parametrize("op", [*ops.OPERATIONS.values()], ids=str)
def test_both_engines_have_the_operation(op):
    machine = load("tic-tac-toe").machine
    called = primitives(machine.pieces, Chance(machine.model))
    assert op in python.INLINE or op in python.JOINED or python.primitive_name(op) in called
    arguments = (
        "Game \\*g, Word count, const Word \\*first"
        if op is ops.LIST
        else "Game \\*g" + ", Word \\w+" * len(op.parameters)
    )
    assert op in native.INLINE or op in native.JOINED or re.search(rf" op_{op.name}\({arguments}\) {{", C_TEXT)


def test_the_runtime_has_the_same_constants_as_python():
    in_c = {name: eval(text) for name, text in re.findall(r"^    ([A-Z_]+) = ([-\d<() ]+),$", C_TEXT, re.MULTILINE)}
    in_python = {
        name: value for part in (slots, points, program, ops, values, costs) for name, value in vars(part).items()
    }
    shared = in_c.keys() & in_python.keys()
    assert len(shared) > 25 and {name: in_c[name] for name in shared} == {name: in_python[name] for name in shared}


def operations_in(rules):
    routines = SourceWriter(rules.machine.program, Words(0)).names
    nodes = (node for routine in routines for node in traversal.walk(rules.machine.program.code(routine)))
    return [node for node in nodes if isinstance(node, ir.Op | ir.Do)]


def is_surely_a_list(node):
    match node:
        case ir.Const():
            return isinstance(node.value, tuple)
        case ir.Local():
            return is_listed(node.type)
    return isinstance(node, ir.Op) and node.op.result in (ops.Shape.LIST, ops.Shape.COST)


def test_the_rules_use_every_operation_as_its_signature_says():
    used = set()
    for rules in (load("marrakesh", ("all",)), every_operation(), *loadable(range(8)).values()):
        is_word = rules.machine.program.shapes.is_word
        for node in operations_in(rules):
            used.add(op := node.op)
            shapes = op.parameters * len(node.arguments) if op.variadic else op.parameters
            for shape, argument in zip(shapes, node.arguments, strict=True):
                assert not (shape is ops.Shape.WORD and is_surely_a_list(argument)), op
                assert not (shape in (ops.Shape.LIST, ops.Shape.COST) and is_word(argument)), op
            assert isinstance(node, ir.Do) == (op.effect in (ops.Effect.WRITES, ops.Effect.ROLLS)), op
    assert used == set(ops.OPERATIONS.values())
