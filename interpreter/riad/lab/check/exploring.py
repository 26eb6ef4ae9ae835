"""Plays one planned game and its branches, watching for faults."""

from __future__ import annotations

from collections import Counter
from itertools import islice
from random import Random
from typing import Any

from riad.bots.codes import ENDLESS_GAME
from riad.bots.playing import MAX_DECISIONS
from riad.diagnostics import Diagnostic, RulesError, Span
from riad.lab.check.codes import ENDLESS_TURN
from riad.lab.check.cycles import Cycle, endless_cycle, shape
from riad.lab.check.gifts import Gifts, is_open_to_gifts, with_gifts
from riad.lab.check.pairs import PairCounter
from riad.lab.check.playouts import Lead, leads_from, made_in, moves_of
from riad.lab.check.sightings import Fault, Place, Sightings
from riad.lab.check.steering import Plan
from riad.rules import Rules
from riad.runtime.game import Game
from riad.runtime.handouts import given

_SEARCHES = 2  # of one loop, in one game, for each player
_RELATED = 8


class Explorer:
    """A job for a Runner. What a game meets depends on its plan alone."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.rule_numbers = {rule: index for index, rule in enumerate(rules.model.traced)}
        self.pairs = PairCounter(rules.model)

    def __call__(self, plan: Plan) -> Sightings:
        tracer = self.rules.machine.tracer
        tracer.applied.clear()
        tracer.consulted.clear()
        seen = _Expedition(self, plan).sightings()
        seen.applied = {self.rule_numbers[rule] for rule in tracer.applied if rule in self.rule_numbers}
        seen.used = tracer.consulted | {rule.thing.id for rule in tracer.applied if rule.thing}
        return seen

    def __reduce__(self) -> tuple[Any, ...]:
        return Explorer, (self.rules,)


class _Expedition:
    def __init__(self, explorer: Explorer, plan: Plan) -> None:
        self._explorer, self._plan, self._machine = explorer, plan, explorer.rules.machine
        self._random = Random(plan.seed)
        self._seen = Sightings(games=1)
        self._searches: Counter[tuple[Place, int]] = Counter()
        self._boxed = {piece.id for piece in explorer.rules.model.pieces}

    def sightings(self) -> Sightings:
        rules, plan, seen = self._explorer.rules, self._plan, self._seen
        try:
            start = rules.new_game(plan.players, plan.seed, invariants=True)
        except RulesError as error:
            self._note(None, *error.diagnostics)
            return seen
        end = self._played(start.clone())
        self._look_in_box(end)
        self._explorer.pairs.count_game(seen, end)
        if plan.branches and not seen.faults:
            for lead in leads_from(rules, plan, self._explorer.pairs, seen):
                self._follow(start.clone(), lead)
        return seen

    def _played(self, game: Game) -> Game:
        seen, plan = self._seen, self._plan
        owed = plan.gifts != Gifts()
        mover, shapes = 0, set[tuple[int, ...]]()
        while not game.is_over:
            if seen.decisions == MAX_DECISIONS:
                self._note_endless(game)
                break
            if game.position.player != mover or plan.players == 1:
                if owed and seen.decisions >= plan.moment and is_open_to_gifts(game):
                    game, owed = with_gifts(game, plan.gifts, seen.refused), False
                self._look_in_box(game)
                if game.position.player != mover:
                    mover, shapes = game.position.player, set()
            if cycle := self._cycle(game, shapes):
                self._note_cycle(game, cycle)
                break
            move = plan.move_among(game.position.moves, self._random)
            seen.decisions += 1
            seen.taken[move] += 1
            if not self._made(game, move):
                break
        return game

    def _made(self, game: Game, move: str) -> bool:
        """Makes the move, or notes its fault."""
        before = game.clone()
        try:
            game.apply(move)
            if game.is_over:
                _ = game.winners  # the ranking is a rule too
        except RulesError as error:
            self._note(before, *error.diagnostics, last=move)
            return False
        return True

    def _follow(self, game: Game, lead: Lead) -> None:
        """Plays a branch again, for the diagnosis and to see which rules take effect."""
        for each in lead.start:
            if each.sort == "gift":
                game = given(game, each.seat or 0, each.name)
            elif not self._made(game, each.name):
                return
        if lead.seed is None:
            return
        moves = islice(moves_of(game, lead.seed), MAX_DECISIONS)
        if all(self._made(game, move) for move in moves) and not game.is_over:
            self._note_endless(game)
        self._look_in_box(game)

    def _look_in_box(self, game: Game) -> None:
        place, state = self._machine.pieces.place, game.position.state
        out = {piece for piece in self._boxed if place(state, piece)}
        self._boxed -= out
        self._seen.in_play |= out

    def _note_endless(self, game: Game) -> None:
        message = f"the game is still going after {MAX_DECISIONS:,} decisions"
        self._note(game, ENDLESS_GAME.at(self._asked_at(game), message, "is there a way for it to end?"))

    def _cycle(self, game: Game, shapes: set[tuple[int, ...]]) -> Cycle | None:
        """Searches from a decision that has been seen to come round again within one player's run."""
        span, here = self._asked_at(game), shape(game.position.stack)
        place = span.file, span.start
        if here in shapes:
            self._seen.loops.add(place)
        shapes.add(here)
        searches = place, game.position.player
        if (place in self._plan.loops or place in self._seen.loops) and self._searches[searches] < _SEARCHES:
            rarity = 1 / (1 + self._plan.taken.get(game.position.moves[0], 0) / (1 + self._plan.number))
            if self._random.random() < rarity:
                self._searches[searches] += 1
                return endless_cycle(self._machine, game.position, self._random)
        return None

    def _asked_at(self, game: Game) -> Span:
        return self._machine.points[game.position.stack[0][0]].span

    def _note_cycle(self, start: Game, cycle: Cycle) -> None:
        game, applied = start.clone(), self._machine.tracer.applied
        after, earlier = start.clone(), applied.copy()
        try:
            for made, move in enumerate((*cycle.lead_in, *cycle.moves)):
                if made == len(cycle.lead_in):
                    game = after.clone()
                    applied.clear()
                after.apply(move)
        except RulesError as error:  # the search doesn't watch the invariants
            self._note(after, *error.diagnostics, last=move)
            return
        finally:
            rules = sorted(applied, key=lambda rule: (not rule.thing, rule.span.file, rule.span.start))
            applied |= earlier
        player = self._machine.model.things[game.position.player].title
        message = f"{player} can repeat this without end: {', '.join(cycle.moves)}{self._profit(game, after)}"
        span = self._asked_at(game)
        related = {rule.span: f"`{rule.owner}` takes effect each time" for rule in rules[:_RELATED]}
        hint = "`once per`, `limit`, `may repeat up to` or a higher cost would end it"
        self._note(game, ENDLESS_TURN.at(span, message, hint, related.items()), cycle=cycle.moves)

    def _profit(self, before: Game, after: Game) -> str:
        player = before.position.player
        stocks = (thing for thing in self._machine.model.things.values() if thing.stock)
        slots = {thing.stock.first_slot + player - 1: thing for thing in stocks if thing.stock}
        changes = {thing: after.position.state[slot] - before.position.state[slot] for slot, thing in slots.items()}
        words = ", ".join(f"{change:+} {thing.title}" for thing, change in changes.items() if change)
        return f" ({words} each time)" if words else ""

    def _note(
        self, game: Game | None, *diagnostics: Diagnostic, last: str | None = None, cycle: tuple[str, ...] = ()
    ) -> None:
        plan = self._plan
        history = made_in(game) if game else None
        self._seen.faults += [
            Fault(each, plan.number, plan.seed, plan.players, history, last, cycle) for each in diagnostics
        ]
