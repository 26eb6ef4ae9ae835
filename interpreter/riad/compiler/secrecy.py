"""Warns of secrets that the rules let out: into what a player is offered, or where `sample` can't redraw them."""

from __future__ import annotations

from functools import cached_property

from riad.compiler.codes import LEAKY_SECRET, SECRET_OFFER
from riad.compiler.effects import DECIDES, SECRET, Analysis
from riad.compiler.secret_flow import Level, SecretFlow
from riad.compiler.secret_ops import made_public
from riad.compiler.secret_reads import SecretReads
from riad.diagnostics import Diagnostic, Span
from riad.ir import nodes as ir
from riad.ir import traversal
from riad.ir.nodes import Block, Expr, Local, Routine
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
        hidden = (store for store in model.stores if store.visible != "all")
        self._screened = sum(store.bit for store in hidden if not (store.tokens or model.holds_pieces(store.type)))
        self._pending = dict.fromkeys(each for each in model.routines if analysis.of(each).flags & SECRET)
        while self._pending:
            routine, _ = self._pending.popitem()
            if routine.sort != "function":
                self._follow(routine.body, routine.me, self.parameters.intersection(routine.parameters), False)
        self.flow = SecretFlow(model, analysis)
        for span in sorted(self.flow.copied.keys() - {each.span for each in self.leaks}, key=_in_order):
            self._written_from_a_secret(span)
        self._warn_of_offers()

    @cached_property
    def reads(self) -> SecretReads:
        return SecretReads(self.flow)

    def _warn_of_offers(self) -> None:
        message = "what is offered here depends on something hidden from the player, so the moves give it away"
        hint = "`reveal` it or let the player `look at` it first, or let it act once the choice is made"
        barriers = sorted(self.flow.barriers, key=_in_order)
        for span in sorted(self.flow.offers, key=_in_order):
            if self.flow.offers[span] is Level.HIDDEN:
                related = [(each, "this depends on something hidden") for each in barriers[:3] if each != span]
                self.leaks.append(SECRET_OFFER.at(span, message, hint, related))

    def _follow(self, block: Block, me: Local, secrets: set[Local], guarded: bool) -> None:
        """`guarded` is whether a secret decides that the block is run."""

        def is_secret(*values: Expr) -> bool:
            reads = self._analysis.of_nodes(values, me).flags & SECRET
            return bool(reads or (secrets and secrets.intersection(traversal.free_locals(values))))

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
                    secrets -= made_public((step,))
                case ir.Assign() if step.access.stores & self._screened and (guarded or is_secret(step.value)):
                    self._written_from_a_secret(step.span)
                case ir.Call():
                    given = [is_secret(argument) for argument in step.arguments]
                    self._call(step, given, me, revealed=bool(secrets and secrets & made_public(block[at + 1 :])))
            # Whether a nested action can be done is seen by all, when it is done.
            by_secret = isinstance(step, ir.If) and not isinstance(step.condition, ir.Can) and is_secret(step.condition)
            for inner in step.blocks():
                self._follow(inner, me, secrets, guarded or by_secret)

    def _call(self, call: ir.Call, given: list[bool], me: Local, *, revealed: bool) -> None:
        """Paying for a component that is then shown gives nothing away."""
        for callee in ir.callees(call.callee) if any(given) else ():
            if _is_transfer(callee):
                if given[1] and not revealed and self._analysis.of_step(call, me).writes & self._screened:
                    self._written_from_a_secret(call.span)
            elif fresh := {each for each, secret in zip(callee.parameters[1:], given[1:], strict=True) if secret}:
                if not fresh <= self.parameters:
                    self._pending[callee] = None
                self.parameters |= fresh

    def _written_from_a_secret(self, span: Span) -> None:
        message = f"this changes a screened counter by what is hidden, {_HARM}"
        hint = "`reveal` the component first, or keep the component itself, in a zone or variable"
        self.leaks.append(LEAKY_SECRET.at(span, message, hint))

    def _outlasts_a_decision(self, local: Local, rest: Block, me: Local) -> bool:
        if local.type in (INTERNAL, COST) or local.name == "me" or self._model.holds_pieces(local.type):
            return False
        asking = (at for at, step in enumerate(rest) if self._analysis.of_step(step, me).flags & DECIDES)
        return local in traversal.free_locals(rest[next(asking, len(rest)) + 1 :])


def _in_order(span: Span) -> tuple[str, int]:
    return span.file, span.start


def _is_transfer(routine: Routine) -> bool:
    return routine.name.partition(" ")[0] in _TRANSFERS
