"""A saved game as a value, and as JSON text. grammar/saved-game.schema.json defines the text."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from riad.composition import Bundle
from riad.diagnostics import RulesError, SourceFile, Span
from riad.locations import grammar_dir
from riad.reading import FORMAT
from riad.reading.codes import NEWER_FORMAT
from riad.rules import Rules
from riad.runtime.accessors import seed_of
from riad.runtime.game import Game, Record
from riad.saves.codes import DAMAGED_SAVE
from riad.saves.corrections import REVISION

HUMAN = "human"


@dataclass(frozen=True)
class SavedGame:
    """`seats` says who plays each seat: HUMAN, or a bot by name. `revision` is that of the interpreter that played."""

    bundle: Bundle
    seed: int
    seats: tuple[str, ...]
    history: tuple[Record, ...]
    revision: int = REVISION

    @classmethod
    def of(cls, rules: Rules, game: Game, seats: Iterable[str] | None = None) -> SavedGame:
        """For a game that `rules.new_game` began; a sample or a staged position has no past to save."""
        sitting = tuple(seats or [HUMAN] * game.players)
        return cls(rules.bundle, seed_of(game), sitting, tuple(game.history))

    @property
    def players(self) -> int:
        return len(self.seats)

    def to_text(self) -> str:
        """A line for each record, so that two saves can be read and compared."""
        revision = {"revision": self.revision} if self.revision else {}
        head = json.dumps({"format": FORMAT, **revision, "seed": self.seed, "seats": self.seats})[1:-1]
        history = ",\n".join(json.dumps(_record_data(record)) for record in self.history)
        return f'{{{head},\n"history": [\n{history}\n],\n"rules": {_rules_text(self.bundle)}}}\n'

    @classmethod
    def from_text(cls, text: str, name: str = "saved game") -> SavedGame:
        """Raises RulesError, with `name` as the file, for a newer format and for what is no saved game."""
        data = _checked(SourceFile(name, text.removeprefix("\ufeff")))
        history, revision = tuple(map(_record, data["history"])), int(data.get("revision", 0))
        return cls(Bundle.from_data(data["rules"]), int(data["seed"]), tuple(data["seats"]), history, revision)


@lru_cache(maxsize=1)
def _rules_text(bundle: Bundle) -> str:
    """Kept, since a game is saved after every move."""
    return json.dumps(bundle.to_data(), indent=1)


def _record_data(record: Record) -> dict[str, object]:
    if record.sort == "chance":
        return {"chance": record.source, "outcome": record.name}
    return {"seat": record.seat, record.sort: record.name}


def _record(data: dict[str, Any]) -> Record:
    if "chance" in data:
        return Record("chance", None, data["outcome"], data["chance"])
    sort = next(key for key in data if key != "seat")
    return Record(sort, int(data["seat"]), data[sort])


def _checked(source: SourceFile) -> Any:
    from jsonschema import Draft202012Validator

    def damaged(message: str, at: int = 0) -> RulesError:
        return RulesError(DAMAGED_SAVE.at(Span(source, at, at), f"this can't be read as a saved game: {message}"))

    try:
        data = json.loads(source.text)
    except json.JSONDecodeError as error:
        cut_short = error.pos >= len(source.text.rstrip()) or error.msg.startswith("Unterminated")
        raise damaged("it ends too soon" if cut_short else "it isn't JSON from here on", error.pos) from None
    except (ValueError, RecursionError):
        raise damaged("it holds a number too long, or nesting too deep") from None
    match data:
        case {"format": int(written) | float(written)} if written > FORMAT:
            at = max(0, source.text.find('"format"'))
            message = f"this game was saved in format {written}, and this release of Riad reads format {FORMAT}"
            raise RulesError(NEWER_FORMAT.at(Span(source, at, at + len('"format"')), message, "upgrade Riad"))
    schema = json.loads((grammar_dir() / "saved-game.schema.json").read_text(encoding="utf-8"))
    for fault in Draft202012Validator(schema).iter_errors(data):
        keys = list(fault.absolute_path)
        where = ".".join(str(key + 1 if isinstance(key, int) else key) for key in keys)
        if fault.validator in ("required", "additionalProperties"):
            problem = f"in `{where}`, " * bool(where) + fault.message[:200]
        else:
            problem = f"`{where}` has the wrong form" if where else "it has none of the keys of one"
        raise damaged(problem, _place(source.text, keys, fault.instance))
    return data


def _place(text: str, keys: list[Any], value: object) -> int:
    """JSON is read without positions, so this looks for the value as Riad writes it, and failing that for its key."""
    if not keys:
        return 0
    start = max(0, text.find(json.dumps(keys[0])))
    return max(start, text.find(json.dumps(value), start))
