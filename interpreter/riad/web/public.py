"""Works out the values that hints ask for, as far as the readers could work them out themselves."""

from __future__ import annotations

from typing import Any

from riad.diagnostics import RulesError
from riad.ir.nodes import Routine
from riad.model import Site, Thing
from riad.runtime.knowledge import Knowledge


class Public:
    def __init__(self, known: Knowledge) -> None:
        self._known = known

    def value(self, routine: Routine, seat: int | None, *things: Thing) -> Any:
        known, player = self._known, 0 if seat is None else seat + 1
        if not known.may_work_out(routine, player):
            return None
        try:
            return known.machine.evaluate(routine, known.state_of(0), player, *(thing.id for thing in things))
        except RulesError:  # it need have no value for every thing at every moment
            return None

    def words(self, site: Site, seat: int | None, thing: Thing) -> str:
        assert site.result is not None
        value = self.value(site.routine, seat, thing)
        return "" if value is None else self._known.model.describe(value, site.result)
