"""Follows what is read from hidden zones: into parameters, and into places where `sample` can't redraw it."""

from __future__ import annotations

from riad.compiler.codes import LEAKY_SECRET
from riad.compiler.effects import DECIDES, SECRET, Analysis
from riad.diagnostics import Diagnostic
from riad.ir import nodes as ir
from riad.ir import ops
from riad.ir.nodes import Block, Expr, Local, Routine, Stmt
from riad.ir.types import COST, INTERNAL
from riad.model import Model

_TRANSFERS = ("gain", "lose", "pay")  # words of the language, so only the built-in routines have these names
_HARM = "so a bot's redeal keeps its true value"


class Secrecy:
    """`parameters` are those that some call gives a secret."""

    def __init__(self, model: Model, analysis: Analysis) -> None:
        self._model, self._analysis = model, analysis
        self.parameters: set[Local] = set()
        self.leaks: list[Diagnostic] = []
        self._screened = sum(
            store.bit for store in model.stores if store.visible != "all" and not model.holds_pieces(store.type)
        )
        self._pending = dict.fromkeys(each for each in model.routines if analysis.of(each).flags & SECRET)
        while self._pending:
            routine, _ = self._pending.popitem()
            if routine.sort != "function":
                self._follow(routine.body, routine.me, self.parameters.intersection(routine.parameters), False)

    def _follow(self, block: Block, me: Local, secrets: set[Local], guarded: bool) -> None:
        """`guarded` is whether a secret decides that the block is run."""

        def is_secret(*values: Expr) -> bool:
            reads = self._analysis.of_nodes(values, me).flags & SECRET
            return bool(reads or (secrets and secrets.intersection(ir.free_locals(values))))

        for at, step in enumerate(block):
            match step:
                case ir.Let() if is_secret(step.value):
                    secrets.add(step.variable)
                    if self._outlasts_a_decision(step.variable, block[at + 1 :], me):
                        message = f"`{step.variable.name}` is worked out from hidden components, {_HARM}"
                        self.leaks.append(LEAKY_SECRET.at(step.span, message, "work it out after the decision"))
                case ir.For() if is_secret(step.items):
                    secrets.add(step.variable)
                case ir.Choose() if self._model.holds_pieces(step.variable.type) and is_secret(step.candidates):
                    secrets.add(step.variable)
                case ir.Do() if secrets:
                    secrets -= _shown((step,))
                case ir.Assign() if step.access.stores & self._screened and (guarded or is_secret(step.value)):
                    self._written_from_a_secret(step)
                case ir.Call():
                    given = [is_secret(argument) for argument in step.arguments]
                    self._call(step, given, me, revealed=bool(secrets and secrets & _shown(block[at + 1 :])))
            # Whether a nested action can be done is seen by all, when it is done.
            by_secret = isinstance(step, ir.If) and not isinstance(step.condition, ir.Can) and is_secret(step.condition)
            for inner in step.blocks():
                self._follow(inner, me, secrets, guarded or by_secret)

    def _call(self, call: ir.Call, given: list[bool], me: Local, *, revealed: bool) -> None:
        """Paying for a component that is then shown gives nothing away."""
        for callee in ir.callees(call.callee) if any(given) else ():
            if _is_transfer(callee):
                if given[1] and not revealed and self._analysis.of_step(call, me).writes & self._screened:
                    self._written_from_a_secret(call)
            elif fresh := {each for each, secret in zip(callee.parameters[1:], given[1:], strict=True) if secret}:
                if not fresh <= self.parameters:
                    self._pending[callee] = None
                self.parameters |= fresh

    def _written_from_a_secret(self, step: Stmt) -> None:
        message = f"this changes a screened counter by what is hidden, {_HARM}"
        hint = "`reveal` the component first, or keep the component itself, in a zone or variable"
        self.leaks.append(LEAKY_SECRET.at(step.span, message, hint))

    def _outlasts_a_decision(self, local: Local, rest: Block, me: Local) -> bool:
        if local.type in (INTERNAL, COST) or local.name == "me" or self._model.holds_pieces(local.type):
            return False
        asking = (at for at, step in enumerate(rest) if self._analysis.of_step(step, me).flags & DECIDES)
        return local in ir.free_locals(rest[next(asking, len(rest)) + 1 :])


def _shown(block: Block) -> set[Local]:
    """The names of the components that these steps reveal, or move into plain sight."""
    showing = (step for step in block if isinstance(step, ir.Do) and step.op in (ops.SHOW, ops.MOVE))
    public = (step.arguments[1] for step in showing if step.access and step.access.visible == "all")
    return set(ir.free_locals(tuple(public)))


def _is_transfer(routine: Routine) -> bool:
    return routine.name.partition(" ")[0] in _TRANSFERS
