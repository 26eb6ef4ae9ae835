"""Plays one planned game, watching for faults."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from itertools import combinations, islice
from random import Random
from typing import Any

from riad.bots.codes import ENDLESS_GAME
from riad.bots.gifts import rule_carriers, with_piece
from riad.bots.playing import MAX_DECISIONS
from riad.diagnostics import Diagnostic, IllegalMove, RulesError, Span
from riad.engines.python.faults import IN_PLAY
from riad.ir.slots import TOGETHER
from riad.lab.check.codes import ENDLESS_TURN
from riad.lab.check.cycles import Cycle, endless_cycle, shape
from riad.lab.check.playouts import moves_of, playouts
from riad.lab.check.steering import Fault, Place, Plan, Sightings
from riad.rules import Rules
from riad.runtime.game import Game
from riad.runtime.handouts import giveable, given

_SEARCHES = 2  # of one loop, in one game, for each player
_RELATED = 8


class Explorer:
    """A job for a Runner. What a game meets depends on its plan alone."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.rule_numbers = {rule: index for index, rule in enumerate(rules.model.traced)}
        self.carriers = [thing.id for thing in rule_carriers(rules.model)]
        # A stock with fields has a limit or consequences, which a gift would bypass.
        self.currencies = [thing for thing in giveable(rules.model) if thing.stock and not thing.kind.fields]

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

    def sightings(self) -> Sightings:
        try:
            game = self._explorer.rules.new_game(self._plan.players, self._plan.seed, invariants=True)
        except RulesError as error:
            self._note(None, *error.diagnostics)
        else:
            game = self._played(game)
            holders = {
                piece: self._machine.pieces.holder(game.position.state, piece) for piece in self._explorer.carriers
            }
            held = sorted(piece for piece, holder in holders.items() if holder)
            self._seen.pairs = {pair for pair in combinations(held, 2) if holders[pair[0]] == holders[pair[1]]}
        return self._seen

    def _played(self, game: Game) -> Game:
        seen, plan = self._seen, self._plan
        owed = bool(plan.bundles or plan.windfall or plan.playouts)
        mover, shapes = 0, set[tuple[int, ...]]()
        while not game.is_over:
            if seen.decisions == MAX_DECISIONS:
                self._note_endless(game)
                break
            if game.position.player != mover or plan.players == 1:
                if owed and seen.decisions >= plan.moment and not game.position.state[TOGETHER] and self._sound(game):
                    game, owed = self._with_gifts(game), False
                    self._play_out(game.clone())
                if game.position.player != mover:
                    mover, shapes = game.position.player, set()
            if cycle := self._cycle(game, shapes):
                self._note_cycle(game, cycle)
                break
            move = self._move(game)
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

    def _play_out(self, game: Game) -> None:
        """A playout that fails is played again here, for the diagnosis."""
        if not (count := self._plan.playouts):
            return
        found = playouts(self._explorer.rules, game, range(self._plan.seed * count, (self._plan.seed + 1) * count))
        self._seen.playouts, self._seen.playout_decisions = found.games, found.decisions
        if found.failing is not None:
            moves = islice(moves_of(game, found.failing), MAX_DECISIONS)
            if all(self._made(game, move) for move in moves) and not game.is_over:
                self._note_endless(game)

    def _note_endless(self, game: Game) -> None:
        message = f"the game is still going after {MAX_DECISIONS:,} decisions"
        self._note(game, ENDLESS_GAME.at(self._asked_at(game), message, "is there a way for it to end?"))

    def _move(self, game: Game) -> str:
        """The more seldom a move has been made, the likelier it is."""
        taken, moves = self._plan.taken, game.position.moves
        weights = [(self._plan.reluctance if move.declines else 1) / (1 + taken.get(move, 0)) ** 0.5 for move in moves]
        return str(self._random.choices(moves, weights)[0])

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

    def _with_gifts(self, game: Game) -> Game:
        """A gift that breaks an invariant by itself is one that play couldn't bring about, so it is taken back."""
        plan, things = self._plan, self._machine.model.things
        for seat, bundle in enumerate(plan.bundles):
            for piece in bundle:
                with suppress(RulesError):
                    richer = with_piece(game, seat, things[piece])
                    game = richer if richer and self._sound(richer) else game
        for seat in range(plan.players if plan.windfall else 0):
            for currency in self._explorer.currencies:
                with suppress(IllegalMove, RulesError):
                    richer = given(game, seat, f"{plan.windfall} {currency.label}")
                    game = richer if self._sound(richer) else game
        return game

    def _sound(self, game: Game) -> bool:
        try:
            return not any(self._machine.tracer.broken_invariants(game.position.state))
        except IN_PLAY:  # in mid-turn an invariant need not even make sense
            return False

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
        history = tuple(each for each in game.history if each.sort in ("move", "gift")) if game else None
        self._seen.faults += [
            Fault(each, plan.number, plan.seed, plan.players, history, last, cycle) for each in diagnostics
        ]
