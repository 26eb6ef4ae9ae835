"""A game in progress: the face that the runtime shows to programs."""

from __future__ import annotations

from collections import Counter
from numbers import Integral
from random import Random
from typing import Any, NamedTuple

from riad.diagnostics import IllegalMove, UsageError, did_you_mean
from riad.engines.moves import Move, move_for
from riad.engines.python.events import Withheld, reason_words
from riad.engines.python.faults import Obstacle
from riad.engines.python.history import Decided, Gift, Outcome, history_of
from riad.engines.python.machine import Machine, Position
from riad.engines.python.sampling import sampled
from riad.explain.log_lines import LogLine, log_lines
from riad.ir.slots import LEDGER, PLAYERS
from riad.model import Model
from riad.runtime.knowledge import Knowledge
from riad.runtime.views import holdings


class Record(NamedTuple):
    """One entry of a game's history. `sort` is move, forced, gift or chance; chance has a `source`, and no seat."""

    sort: str
    seat: int | None
    name: str
    source: str = ""


class Points(NamedTuple):
    """The points that a seat has scored for one reason. `module` is "" for the base game."""

    reason: str
    module: str
    points: int


class Game:
    """Made by `Rules.new_game`. Seats count from 0.

    A game knows everything, so give a bot a `sample` or a `view`. `machine` and `position` are for Riad's
    own tools, and may change between releases.
    """

    __slots__ = ("machine", "position")

    def __init__(self, machine: Machine, position: Position) -> None:
        self.machine = machine
        self.position = position

    @property
    def is_over(self) -> bool:
        return not self.position.stack

    @property
    def players(self) -> int:
        return len(self.position.state[PLAYERS])

    @property
    def current_player(self) -> int | None:
        """The seat that must decide; None once the game is over."""
        player = self.position.player
        return player - 1 if player else None

    @property
    def prompt(self) -> str:
        """The question that the current player is asked."""
        return self.known_to(self.current_player).prompt() if self.position.stack else ""

    def legal_moves(self) -> list[Move]:
        """The moves of the current player. One that declines comes last."""
        return [*self.position.moves]

    def apply(self, move: str) -> None:
        """Makes a move, given as such or by name. If this raises IllegalMove or RulesError, nothing has changed."""
        try:
            index = self.position.moves.index(move)
        except ValueError:
            raise self._illegal(move) from None
        self.position = self.machine.answer(self.position, index)

    def why_not(self, move: str, *, all_knowing: bool = False) -> list[Obstacle]:
        """The requirements that keep a move from being offered. Empty if it is offered, or is no answer at all here.

        Unless `all_knowing`, a rule that is hidden from the current player isn't given.
        """
        state, stack = self.position[:2]
        if not stack or move in self.position.moves:
            return []
        point = self.machine.points[stack[0][0]]

        def is_it(answer: Any) -> bool:
            names = [move_for(self.machine.model, point, answer, exact=exact) for exact in (False, True)]
            return any(move in (name, name.option) for name in names)

        known = self.known_to(None if all_knowing else self.current_player)
        return known.obstacles(self.machine.obstacles(state, stack, is_it))

    @property
    def scores(self) -> list[int]:
        first = self.machine.model.points_slot + 1
        return self.position.state[first : first + self.players]

    @property
    def winners(self) -> list[int]:
        """The winning seats; none until the game is over."""
        if self.position.stack:
            return []
        return sorted(
            {
                player - 1
                for player in self.machine.evaluate(self.machine.model.roots["winners"], self.position.state, 0)
                if player
            }
        )

    def points(self, seat: int, *, reader: int | None = None) -> list[Points]:
        """A seat's score, split by reason and module. With `reader`, as that seat knows it, which needs a log."""
        return points_of(self.known_to(reader), self._player(seat) - 1)

    def clone(self) -> Game:
        """An exact and independent copy."""
        return Game(self.machine, self.position)

    def sample(self, seat: int, seed: int | None = None) -> Game:
        """A game that this seat can't tell from this one, with secrets and future chance redrawn, and no past."""
        seed = int(seed) if isinstance(seed, Integral) else seed
        position = sampled(self.machine, self.position, self._player(seat), Random(seed).getrandbits(64))
        position.state[LEDGER] = self.known_to(seat).sampled_ledger(position.state[LEDGER])
        return Game(self.machine, position)

    def view(self, seat: int | None) -> dict[str, Any]:
        """What a seat knows, as JSON-ready data. For None, everything."""
        reader = 0 if seat is None else self._player(seat)
        deciding = bool(self.position.stack) and reader in (0, self.position.player)
        return {
            "game": self.machine.model.name,
            "seat": reader - 1 if reader else None,
            "current_player": self.current_player,
            "is_over": self.is_over,
            "winners": self.winners,
            "prompt": self.prompt if deciding else None,
            "legal_moves": [str(move) for move in self.position.moves] if deciding else [],
            **holdings(self.known_to(seat)),
        }

    def log(self, seat: int | None = None) -> list[LogLine]:
        """What has happened, in words, as a seat saw it. For None, everything. Needs `new_game(log=True)`."""
        return log_lines(self.known_to(seat))

    @property
    def history(self) -> list[Record]:
        """Every decision, forced ones too, and every outcome of chance, by name. It holds secrets."""
        return records_since(self, None)

    @property
    def informed(self) -> list[int]:
        """The seats to which the last move showed something new. With a log, reading what is hidden counts too."""
        return [seat for seat in range(self.players) if self.known_to(seat).has_learned()]

    def known_to(self, *seats: int | None) -> Knowledge:
        """For Riad's own tools: what all these seats know. None knows everything."""
        return Knowledge(self.machine, self.position, [self._player(seat) - 1 for seat in seats if seat is not None])

    def __reduce__(self) -> tuple[Any, ...]:
        from riad.runtime.pickling import reduced

        return reduced(self)

    def __copy__(self) -> Game:
        return self.clone()

    def __deepcopy__(self, memo: object) -> Game:
        return self.clone()

    def _player(self, seat: int) -> int:
        if not (isinstance(seat, Integral) and 0 <= seat < self.players):
            raise UsageError(f"the seats are 0 to {self.players - 1}, and {seat!r} isn't one")
        return int(seat) + 1

    def _illegal(self, move: object) -> IllegalMove:
        if self.is_over:
            return IllegalMove("the game is over")
        obstacles = self.why_not(move) if isinstance(move, str) else []
        why = "; ".join(f"{each.text} ({each.span})" for each in obstacles) or did_you_mean(
            str(move), self.position.moves
        )
        return IllegalMove(f"`{move}` isn't offered: {why or 'the moves are ' + ', '.join(self.position.moves[:20])}")


def points_of(known: Knowledge, seat: int) -> list[Points]:
    by_site: Counter[tuple[Any, ...] | Withheld] = Counter()
    for scorer, amount, reason in known.points():
        if scorer == seat + 1:
            by_site[reason] += amount
    totals: Counter[tuple[str, str]] = Counter()
    for reason, amount in by_site.items():
        module = "" if isinstance(reason, Withheld) else known.model.reasons[reason[0]].module
        totals[reason_words(known.model, reason), module] += amount
    return [Points(*key, amount) for key, amount in totals.items()]


def records_since(game: Game, earlier: Game | None) -> list[Record]:
    """The part of a game's history that came after an earlier moment of it."""
    entries = history_of(game.position.state, earlier.position.state if earlier else None)
    return [_record(game.machine.model, entry) for entry in entries]


def _record(model: Model, entry: Outcome | Gift | Decided) -> Record:
    if isinstance(entry, Outcome):
        return Record("chance", None, model.spell(entry.value, entry.type), entry.source)
    if isinstance(entry, Gift):
        return Record("gift", entry.player - 1, entry.name)
    return Record("forced" if entry.forced else "move", entry.player - 1, str(entry.move))
