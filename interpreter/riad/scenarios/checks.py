"""What a scenario can expect: values and their changes, the moves on offer, who is to move, and who sees what."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from riad.checking.codes import WRONG_TYPE
from riad.diagnostics import Diagnostic, RulesError, Span
from riad.explain.why_not import how_much
from riad.ir.types import NUMBER, PLAYER, ListOf, Member, Type
from riad.reading import Mapping, Node, Scalar
from riad.runtime.accessors import State, at_rest, content, player_count, state_of
from riad.runtime.game import Game
from riad.runtime.staging import Phrases
from riad.scenarios import moves
from riad.scenarios.codes import BAD_SCENARIO, UNEXPECTED
from riad.scenarios.values import Wanted

ABOUT_VALUES = ("expect", "change", "sees", "cannot_see")
ABOUT_MOVES = ("legal", "illegal", "offered", "to_move")


def seat_of(name: Scalar, phrases: Phrases, state: State, seat: int) -> int:
    player = int(phrases.value(name, state, seat, PLAYER)[0])
    if not 1 <= player <= player_count(state):
        message = f"`{name.text}` isn't one of this game's {player_count(state)} players"
        raise RulesError(BAD_SCENARIO.at(name.span, message))
    return player - 1


@dataclass(frozen=True)
class Checker:
    """`start` is the state after the `given`, and `seat` is `me`."""

    phrases: Phrases
    start: State
    seat: int

    def values(self, checks: Mapping, game: Game) -> Iterator[Diagnostic]:
        state = state_of(game)
        for sort, check in (("expect", self._expect), ("change", self._change)):
            entries = checks.mapping(sort)
            for name, key in entries.keys.items():
                yield from _each_by_itself(check, key, entries.entries[name], state)
        for sort in ("sees", "cannot_see"):
            entries = checks.mapping(sort)
            for name, player in entries.keys.items():
                for what in entries.scalars(name):
                    yield from _each_by_itself(self._sight, player, what, state, sort == "sees")

    def moves(self, checks: Mapping, game: Game) -> Iterator[Diagnostic]:
        for name in checks.scalars("legal"):
            if not moves.find(game, name):
                yield moves.not_offered(game, name)
        for name in checks.scalars("illegal"):
            if found := moves.find(game, name):
                yield UNEXPECTED.at(name.span, f"{moves.mover(found[0])} is offered `{found[1]}`, and shouldn't be")
            elif not moves.is_known(game.machine.model, name):
                yield moves.unknown(game.machine.model, name)
        if "offered" in checks.entries:
            yield from _offered(checks.keys["offered"], checks.scalars("offered"), game)
        if player := checks.scalar("to_move"):
            yield from _each_by_itself(self._to_move, player, game)

    def _expect(self, key: Scalar, node: Node, state: State) -> Iterator[Diagnostic]:
        actual, type_, slot = self._read(key, state)
        wanted = Wanted.read(node, self.phrases, state, self.seat, type_)
        zone = self.phrases.machine.model.zones.get(slot)
        if not wanted.matches(actual, ordered=zone is None or zone.ordered):
            message = f"`{key.text}`: expected {wanted.spell(wanted.value)}, and it is {wanted.spell(actual)}"
            yield UNEXPECTED.at(node.span, message, related=self._workings(key, state))

    def _workings(self, key: Scalar, state: State) -> list[tuple[Span, str]]:
        """The definitions and modifiers behind a value."""
        game = at_rest(self.phrases.machine, state)
        remarks = how_much(self.phrases, game, key, self.seat, all_knowing=True)
        return [(remark.span, remark.text) for remark in remarks if remark.span and remark.depth <= 2][:8]

    def _change(self, key: Scalar, node: Node, state: State) -> Iterator[Diagnostic]:
        now, type_, _ = self._read(key, state)
        if type_ != NUMBER:
            message = f"`change` is for numbers, and `{key.text}` isn't one"
            raise RulesError(WRONG_TYPE.at(key.span, message, "count it, or use `expect`"))
        before = self._read(key, self.start)[0]
        if isinstance(node, Scalar) and re.fullmatch(r"\+[0-9]{1,18}", node.text):
            wanted = int(node.text)
        else:
            wanted = self.phrases.value(node, state, self.seat, NUMBER)[0]
        if now - before != wanted:
            message = f"`{key.text}`: expected {wanted:+}, and it changed by {now - before:+}, from {before} to {now}"
            yield UNEXPECTED.at(node.span, message)

    def _to_move(self, player: Scalar, game: Game) -> Iterator[Diagnostic]:
        wanted = self.phrases.value(player, state_of(game), self.seat, PLAYER)[0]
        asked = _next_real(game)
        if asked.position.player != wanted:
            actual = f"{moves.mover(asked)} is offered: {moves.listing(asked)}"
            message = f"expected {player.text} to move, and {'no decision is left' if asked.is_over else actual}"
            yield UNEXPECTED.at(player.span, message)

    def _sight(self, player: Scalar, what: Scalar, state: State, sees: bool) -> Iterator[Diagnostic]:
        reader = seat_of(player, self.phrases, state, self.seat) + 1
        model, known = self.phrases.machine.model, at_rest(self.phrases.machine, state).known_to(reader - 1)
        value, type_, slot = self._read(what, state)
        store = next((each for each in model.stores if 0 <= slot - each.first_slot < each.size), None)
        owner = dict(store.slots())[slot][-1].id if store and store.per_player else 0
        withheld = bool(store) and content(known.state_of(owner), slot) != value
        item = type_.item if isinstance(type_, ListOf) else type_
        if store and store.sort != "zone":
            seen = {what.text: known.sees(store, owner)}
        elif isinstance(item, Member) and model.kinds[item.kind].zones:
            lot = filter(None, value if isinstance(type_, ListOf) else (value,))
            seen = {model.things[piece].name: known.knows(piece, reader) for piece in lot}
        else:
            message = f"`{what.text}` isn't a variable, a stock, a zone or components, so nobody sees it"
            raise RulesError(WRONG_TYPE.at(what.span, message))
        if not seen:
            yield UNEXPECTED.at(what.span, f"`{what.text}` is empty, so there is nothing to see")
        elif wrong := [name for name, visible in seen.items() if (visible and not withheld) != sees]:
            verb = "can't see" if sees else "can see"
            yield UNEXPECTED.at(what.span, f"player{reader} {verb} {', '.join(wrong)}")

    def _read(self, key: Scalar, state: State) -> tuple[Any, Type, int]:
        """The value, its type, and its slot: -1 unless it is a variable, stock or zone."""
        with suppress(RulesError):
            slot, type_ = self.phrases.slot(key, state, self.seat)
            return content(state, slot), type_, slot
        return *self.phrases.value(key, state, self.seat, traced=True), -1


def _each_by_itself(check: Callable[..., Iterator[Diagnostic]], *arguments: Any) -> Iterator[Diagnostic]:
    """A slip in one check mustn't hide the others."""
    try:
        yield from check(*arguments)
    except RulesError as error:
        yield from error.diagnostics


def _next_real(game: Game) -> Game:
    return next(ahead for ahead in moves.unsaid(game) if not moves.is_forced(ahead))


def _offered(key: Scalar, names: list[Scalar], game: Game) -> Iterator[Diagnostic]:
    def about(ahead: Game) -> bool:
        found = list(moves.each_offered_as(ahead, names).values())
        if moves.is_forced(ahead):
            return len(found) == 1 and bool(found[0])
        return any(move and not move.declines for move in found)

    asked = next(filter(about, moves.unsaid(game)), None) or _next_real(game)
    found = moves.each_offered_as(asked, names)
    missing = [name for name, move in found.items() if move is None]
    named = set(found.values())
    extra = [move for move in asked.position.moves if move not in named]
    if missing or extra:
        parts = [
            f"not offered: {', '.join(name.text for name in missing)}" if missing else "",
            f"also offered to {moves.mover(asked)}: {', '.join(extra)}" if extra else "",
            "no decision is left" if asked.is_over else "",
        ]
        reasons = [reason for name in missing for reason in moves.not_offered(asked, name).related]
        yield UNEXPECTED.at(key.span, "; ".join(filter(None, parts)), related=dict.fromkeys(reasons))
