"""What a component is and what a move will do, in words for a player.

Whatever is worked out is worked out on redeals of what the seat can't know, so no secret has a way into it.
"""

from __future__ import annotations

import re
from collections import Counter
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from riad.diagnostics import RiadError
from riad.engines.moves import Move
from riad.engines.python.events import Event, oldest_first
from riad.ir.nodes import Choose
from riad.ir.slots import ASKS_ALL, LOG, State
from riad.ir.types import ACTION, COST, EFFECT, Member
from riad.model import Site, Thing
from riad.model.things import bare, in_words
from riad.phrasebook import capital, lower
from riad.runtime.game import Game
from riad.words.faces import Line, face_of

_REDEALS = 3
_UNFORESEEABLE = ("end", "begin", "roll", "chance", "shuffle", "look")
_LONGEST_TEXT = 100


class Fact(NamedTuple):
    """One thing that a component says. The label is a field's, `rule` or `about`."""

    label: str
    text: str


class Trial(NamedTuple):
    """A move, made on a redeal. `after` is the state at the next decision, or where the next turn begins."""

    before: State
    after: State
    events: list[Event]
    goes_deeper: bool  # whether the next decision is a part of the move


class Describer:
    """Describes one position to one seat."""

    def __init__(self, game: Game, seat: int) -> None:
        self._game, self._seat, self._model = game, seat, game.machine.model
        self._tried: dict[Move, list[Trial | None]] = {}

    def facts(self, thing: Thing) -> list[Fact]:
        """What is printed on it, and how its values now stand for this seat if that differs."""
        face, facts = face_of(self._model, thing), []
        now = {capital(site.title): self._value(thing, site) for site in thing.kind.fields.values()}
        for label, text in (*face.traits, *face.costs, *face.lines):
            differs = now.get(label) not in (None, text) and Line(label, text) not in face.traits
            facts.append(Fact(lower(label) or "rule", f"{text} (now {now[label]})" if differs else text))
        return [Fact("about", face.about)] * bool(face.about) + facts

    def thing(self, move: Move) -> Thing | None:
        """The component that one of the legal moves names, if it names one."""
        position = self._game.position
        decision = self._game.machine.points[position.stack[0][0]].decision
        if move.declines or not (isinstance(decision, Choose) and isinstance(decision.variable.type, Member)):
            return None
        return self._model.things.get(position.answers[position.moves.index(move)])

    def details(self, move: Move) -> str:
        """A few words to put after a legal move's own: what it will cost and bring, or what its component says."""
        thing, outcome = self.thing(move), self.outcome(move)
        said = [] if thing is None or thing.kind.counted else self._highlights(thing, outcome)
        obvious = f"gain 1 {move.words}, pay 1 {move.words}".lower()
        return "; ".join(part for part in (*said, outcome) if part and part.lower() not in obvious)

    def outcome(self, move: Move) -> str:
        """What the mover pays, gains and loses, up to the next decision, the turn's end or any chance."""
        outcomes = {self._transfers(trial.events) if trial else "" for trial in self._trials(move)}
        return outcomes.pop() if len(outcomes) == 1 else ""

    def trial(self, move: Move) -> Trial | None:
        return self._trials(move)[0]

    def is_idle(self, move: Move) -> bool:
        """Whether the move comes to nothing that shows, though it isn't simply the way to end a turn."""
        return not move.declines and all(trial and self._comes_to_nothing(trial) for trial in self._trials(move))

    def next_choice(self, move: Move) -> Game | None:
        """A redeal at the seat's next decision, if the move leads straight to that. It may have only one answer."""
        game = _without_log(self._redeals[0])
        game.position.state[ASKS_ALL] = True
        try:
            game.apply(move)
        except RiadError:
            return None
        events = oldest_first(game.position.state[LOG])
        is_direct = not game.informed and all(
            event.sort in ("decision", "pay", "rule", "modify", "read") for event in events
        )
        return game if is_direct and game.current_player == self._seat else None

    def _trials(self, move: Move) -> list[Trial | None]:
        if move not in self._tried:
            self._tried[move] = [_tried(each, move) for each in self._redeals]
        return self._tried[move]

    def _comes_to_nothing(self, trial: Trial) -> bool:
        events = [*takewhile(lambda event: event.sort not in ("end", "begin"), trial.events[1:])]
        has_ended = len(events) < len(trial.events) - 1
        if any(event.sort not in ("forced", "rule", "modify", "read") for event in events):
            return False
        if not any(event.sort == "forced" for event in events) if has_ended else trial.goes_deeper:
            return False
        stores = (it for it in self._model.stores if not it.is_internal and not it.node.mapping("look").flag("hidden"))
        runs = (slice(it.first_slot, it.first_slot + it.size) for it in stores)
        return all(trial.before[run] == trial.after[run] for run in runs)

    @cached_property
    def _redeals(self) -> list[Game]:
        return [self._game.sample(self._seat, seed) for seed in range(_REDEALS)]

    def _value(self, thing: Thing, site: Site) -> str | None:
        """None for steps, and for what takes arguments, can't be worked out or rests on a secret."""
        if site.result is None or site.result in (EFFECT, ACTION) or len(site.parameters) > 1:
            return None
        evaluate = self._game.machine.evaluate
        try:
            values = {evaluate(site.routine, each.position.state, self._seat + 1, thing.id) for each in self._redeals}
        except RiadError:
            return None
        return self._model.describe(values.pop(), site.result) if len(values) == 1 else None

    def _highlights(self, thing: Thing, outcome: str) -> list[str]:
        """Costs; and, of a component with no words of its own, whatever its name doesn't tell."""
        face, speaks = face_of(self._model, thing), thing.title != thing.short_title or bool(thing.own_title)
        prices = (site for site in thing.kind.fields.values() if site.result == COST)
        now = ((site, self._value(thing, site)) for site in prices if "pay" not in outcome and not thing.caption)
        found = [f"{site.title} {text}" for site, text in now if text not in (None, "nothing")]
        if not speaks:
            found += [line.text for line in face.traits if not line.label]
            told = (line for line in face.lines if line.label or not outcome or thing.node.listed("rules"))
            found += [lower(f"{line.label} {line.text}".strip().removesuffix(".")) for line in told]
        return [text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}…" for text in found]

    def _transfers(self, events: list[Event]) -> str:
        totals: dict[str, Counter[int]] = {}
        for event in events:
            source = self._model.zones.get(event.values[1]) if event.sort == "move" else None
            blind = source and source.ordered and not source.viewers >> self._seat + 1 & 1
            if event.sort in _UNFORESEEABLE or blind:
                break
            if event.sort in ("pay", "gain", "lose") and event.actor == self._seat + 1:
                totals.setdefault(event.sort, Counter())[event.values[1]] += event.values[0]
        return ", ".join(f"{verb} {self._amounts(amounts)}" for verb, amounts in totals.items())

    def _amounts(self, amounts: Counter[int]) -> str:
        return " and ".join(f"{count} {self._model.unit_words(unit, count)}" for unit, count in amounts.items())


def _without_log(game: Game) -> Game:
    state = game.position.state.copy()
    state[LOG] = ()
    return Game(game.machine, game.position._replace(state=state))


def _tried(redeal: Game, move: Move) -> Trial | None:
    game = _without_log(redeal)
    try:
        game.apply(move)
    except RiadError:
        return None
    events, stack = oldest_first(game.position.state[LOG]), redeal.position.stack
    after = next((event.subject[1] for event in events if event.sort == "begin"), game.position.state)
    was, now = ([frame[0] for frame in each] for each in (stack, game.position.stack))
    return Trial(redeal.position.state, after, events, len(now) >= len(was) and now != was)


def things_called(game: Game, text: str) -> list[Thing]:
    """The components that a player may mean by some words: those with that very name, or else with a part of it."""

    def simple(name: str) -> str:
        return " ".join(word.lstrip("0") or "0" for word in re.findall(r"[^\W_]+", name.lower()))

    wanted = simple(text)
    entries = [thing for thing in game.machine.model.things.values() if thing.copies[:1] in ([], [thing])]
    names = {
        thing: [simple(name) for name in (thing.label, thing.entry, thing.short_title, thing.title, _bare_label(thing))]
        for thing in entries
    }
    exact = [thing for thing in entries if wanted in names[thing]]
    return exact or [thing for thing in entries if wanted and any(f" {wanted}" in f" {name}" for name in names[thing])]


def _bare_label(thing: Thing) -> str:
    return f"{in_words(thing.kind.name)} {bare(thing.entry)}"
