"""The counters of a position as one seat knows it, counted from nothing. runtime/inputs.c counts only what changed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

from riad.bots.inputs import LOAD_STEPS, Inputs, Reader, Shape, Viewers
from riad.compiler.points import ROUTINE_BITS
from riad.engines.native.bindings import STACK, TO_MOVE, slots_of
from riad.engines.python.machine import Position
from riad.ir.slots import DECLINED, PLACE, PLACE_SHIFT, PLAYERS, TOGETHER
from riad.model import Model

_LARGEST = 1 << 30


class Counts:
    """`found` is by counter and owner, and `slots` are the position's as the viewer knows them."""

    def __init__(self, model: Model, inputs: Inputs, position: Position, viewer: int) -> None:
        self._model, self._inputs, self._viewer = model, inputs, viewer
        self.slots = self._known(slots_of(model, position))
        self.players = len(self.slots[PLAYERS])
        self.found: Counter[tuple[int, int]] = Counter()
        for slot, value in enumerate(self.slots):
            for reader in inputs.readers[inputs.slot_readers[slot] : inputs.slot_readers[slot + 1]] if value else ():
                self._count_slot(reader, inputs.owners[slot], value)
        for frame in self.slots[STACK]:
            self._count_frame(frame)

    @property
    def points(self) -> list[int]:
        first = self._model.points_slot + 1
        return list(self.slots[first : first + self.players])

    def _known(self, slots: Sequence[Any]) -> Sequence[Any]:
        """While choices are secret, a seat sees all but its own things as they were before."""
        if not slots[TOGETHER]:
            return slots
        known = list(slots[TOGETHER])
        for slot in range(PLAYERS, len(slots)):
            piece = self._inputs.bearers[slot]
            place = slots[self._model.pieces_slot + piece] >> PLACE_SHIFT & PLACE if piece else slot
            if self._inputs.owners[place] == self._viewer:
                known[slot] = slots[slot]
        if slots[TO_MOVE] == self._viewer:
            known[STACK], known[TO_MOVE] = slots[STACK], self._viewer
        return known

    def _sees(self, reader: Reader, owner: int) -> bool:
        return reader.viewers == Viewers.ALL or (reader.viewers == Viewers.OWNER and owner == self._viewer)

    def _knows(self, thing: int) -> bool:
        is_piece = self._model.things[thing].kind.zones
        return not is_piece or bool(self.slots[self._model.pieces_slot + thing] >> self._viewer & 1)

    def _count_slot(self, reader: Reader, owner: int, value: Any) -> None:
        if owner > self.players or not self._sees(reader, owner):
            return
        if reader.shape == Shape.LEAD:
            others = self.points
            own = others.pop(self._viewer - 1)
            self.found[reader.counter, 0] += _clamped(own - max(others, default=own))
        elif reader.shape == Shape.TOP:
            self._count_item(reader, owner, value[0])
        elif reader.via and reader.shape != Shape.LOADS:
            for piece in filter(self._knows, value):
                self._count_value(reader, owner, self.slots[reader.via + piece])
        else:
            self._count_value(reader, owner, value)

    def _count_frame(self, frame: Sequence[Any]) -> None:
        inputs, owner = self._inputs, frame[1] if 0 < frame[1] <= self.players else 0
        point = inputs.first_points[frame[0] & (1 << ROUTINE_BITS) - 1] + (frame[0] >> ROUTINE_BITS)
        for reader in inputs.readers[inputs.point_readers[3 * point] : inputs.point_readers[3 * point + 1]]:
            if reader.shape == Shape.PRESENCE:
                self.found[reader.counter, owner] += 1
            elif self._sees(reader, owner):
                value = frame[reader.at][frame[reader.at + 1] :] if reader.loops else frame[reader.at]
                self._count_value(reader, 0 if reader.shape == Shape.SEATS else owner, value)

    def _count_value(self, reader: Reader, owner: int, value: Any) -> None:
        items = value if isinstance(value, tuple) else (value,) if value else ()
        if reader.shape == Shape.NUMBER:
            self.found[reader.counter, owner] += len(value) if isinstance(value, tuple) else _clamped(value)
            return
        if reader.shape in (Shape.THINGS, Shape.NUMBERS):
            self.found[reader.counter, owner] += len(items) - (value == DECLINED)
        for item in items:
            self._count_item(reader, owner, item)

    def _count_item(self, reader: Reader, owner: int, item: int) -> None:
        found, counter, details = self.found, reader.counter, self._inputs.details
        if reader.shape == Shape.NUMBERS:
            found[counter + 1, owner] += _clamped(item)
            if 0 <= item < reader.things:
                found[counter + 2 + item, owner] += 1
        elif reader.shape == Shape.SEATS:
            if 0 < item <= self.players:
                found[counter + (item - owner) % self.players * bool(owner), owner or item] += 1
        elif 0 <= item - reader.first_thing < reader.things and self._knows(item):
            at = reader.details + item - reader.first_thing
            pairs = details[details[at] : details[at + 1]]
            for detail, amount in zip(pairs[::2], pairs[1::2], strict=True):
                if reader.shape != Shape.LOADS:
                    found[counter + detail, owner] += amount
                    continue
                load = self.slots[reader.via + item]
                for step in range(min(len(load) if isinstance(load, tuple) else load, LOAD_STEPS)):
                    found[counter + detail * LOAD_STEPS + step, owner] += 1


def _clamped(number: int) -> int:
    return max(-_LARGEST, min(number, _LARGEST))
