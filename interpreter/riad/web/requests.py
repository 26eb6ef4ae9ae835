"""What the page can ask for. An order changes the table, and is answered with its picture. A question isn't."""

from __future__ import annotations

from collections.abc import Callable
from itertools import groupby
from pathlib import Path
from typing import Any, TypeVar

from riad.diagnostics import UsageError
from riad.explain.accounts import account, changes_saying
from riad.explain.causes import explained_action
from riad.explain.descriptions import Describer
from riad.explain.why_not import Remark, explained_log, how_much, why_not
from riad.lab.give_method import own_way
from riad.model import Site, Thing
from riad.phrasebook import listed
from riad.runtime.game import Game
from riad.runtime.handouts import Unanswered, giveable, given, zones_for
from riad.saves import SavedGame
from riad.scenarios.writing import scenario_from
from riad.web.decision import remarks_data
from riad.web.faces import Data, ref_of
from riad.web.picture import LOG_LINES, is_curtained, picture, reader_of
from riad.web.table import Table

T = TypeVar("T")
_MOST_ZONES = 40
_CUT_SHORT = "The table shows only a part of this game. The save has all of it, under the rules that it had before."


class Stale(UsageError):
    """The order was given on a picture that is no longer the table's, as after a double click or in a second tab."""


class Request:
    def __init__(self, body: object) -> None:
        if not isinstance(body, dict):
            raise UsageError("a request is a JSON object")
        self._body: dict[str, Any] = body

    def get(self, key: str, type_: type[T]) -> T:
        value = self._body.get(key)
        if type(value) is not type_:
            raise UsageError(f"the request needs `{key}`, as {type_.__name__}")
        return value

    def optional(self, key: str, type_: type[T]) -> T | None:
        return None if self._body.get(key) is None else self.get(key, type_)


def answer(table: Table, name: str, request: Request) -> Data:
    if name in _QUESTIONS:
        return _QUESTIONS[name](table, request)
    if name not in _ORDERS:
        raise UsageError(f"there is no request `{name}`")
    if request.get("version", int) != table.version:
        raise Stale("the table has changed meanwhile")
    _ORDERS[name](table, request)
    return picture(table)


def _start(table: Table, request: Request) -> None:
    seed = (request.optional("seed", str) or "").strip()
    if seed and not (seed.isascii() and seed.isdecimal() and len(seed) < 19):
        raise UsageError("a seed is a whole number of up to 18 digits")
    table.start([str(name) for name in request.get("seats", list)], int(seed) if seed else None)


def _upload(table: Table, request: Request) -> None:
    table.open(SavedGame.from_text(request.get("text", str), request.get("name", str)))


def _pulse(table: Table, _: Request) -> Data:
    table.refresh()
    return {"version": table.version}


def _picture(table: Table, request: Request) -> Data:
    table.refresh()
    return picture(table, request.optional("at", int), max(1, min(request.optional("lines", int) or LOG_LINES, 10**6)))


def _saves(table: Table, _: Request) -> Data:
    saves = [{"name": name, "when": f"{when:%Y-%m-%d %H:%M}"} for name, when in table.shelf.listing()]
    return {"saves": saves, "folder": str(table.shelf.folder)}


def _save(table: Table, request: Request) -> Data:
    name = request.get("name", str).strip()
    if table.shelf.path(name).exists() and not request.optional("replace", bool):
        return {"exists": True}
    table.shelf.write(name, table.cut_from or table.saved())
    return {"exists": False, "warning": _CUT_SHORT if table.cut_from else ""}


def _download(table: Table, _: Request) -> Data:
    _need_no_secrets(table, "A saved game")
    text = (table.cut_from or table.saved()).to_text()
    return {"name": f"{table.rules.name}.json", "text": text, "warning": _CUT_SHORT if table.cut_from else ""}


def _scenario(table: Table, request: Request) -> Data:
    _need_no_secrets(table, "A scenario")
    game, rules = _looked_at(table, request), table.rules
    home = Path(rules.bundle.game.name).resolve().parent
    files = [Path(module.file).resolve() for module in rules.composition.modules]
    own = [str(file) for file in files if file.parent != home / "modules"]
    where = f"in one folder with {listed(own)}" if own else f"in {home / 'scenarios'}"
    name = f"{rules.name}-step-{table.games.index(game)}.yaml"
    return {
        "name": name,
        "text": scenario_from(rules, game),
        "advice": f"Put {name} {where}. Then `riad test` runs it.",
    }


def _need_no_secrets(table: Table, what: str) -> None:
    if not (table.analysis or table.game.is_over):
        raise UsageError(f"{what} holds every secret, so it leaves the server only in analysis mode or after the end.")


def _gifts(table: Table, _: Request) -> Data:
    if not table.analysis:
        raise UsageError("things are handed out only in analysis mode")
    model, kinds = table.rules.model, []
    for kind, members in groupby(giveable(model), key=lambda thing: thing.kind):
        things = list(members)
        ways: list[Data] = [
            {"name": f"by {way.name}", "title": "Take it as if gained"} for way in _taking(table, things[0])
        ]
        for word, player, where in (("to", 1, "Put it in the player's"), ("into", 0, "Put it on the table:")):
            places = {name: model.zones[slot] for name, slot in zones_for(model, things[0], player).items()}
            for name, place in sorted(places.items(), key=lambda each: (not each[1].active, not each[1].viewers))[
                :_MOST_ZONES
            ]:
                title = ", ".join(
                    [place.store.title, *(key.short_title for key in place.index[: -1 if player else None])]
                )
                ways.append(
                    {"name": f"{word} {name}", "title": f"{where} {title}", "zone": {"name": name, "title": title}}
                )
        zones = [way.pop("zone") for way in ways if way["name"].startswith("to ")]
        members_data = [{"name": thing.label, "title": thing.title} for thing in things]
        kinds.append({"title": kind.title, "zones": zones, "ways": ways, "things": members_data})
    return {"kinds": kinds}


def _taking(table: Table, thing: Thing) -> list[Site]:
    return [*filter(None, [own_way(table.rules, table.game.players, thing)])]


def _gift_question(table: Table, request: Request) -> Data:
    """The decision that a gift still has to answer, if there is one."""
    if not table.analysis:
        raise UsageError("things are handed out only in analysis mode")
    try:
        given(table.game, request.get("seat", int), request.get("gift", str))
    except Unanswered as open_gift:
        return {"prompt": open_gift.game.prompt, "moves": [[move, move.words] for move in open_gift.game.legal_moves()]}
    return {"prompt": "", "moves": []}


def _hint(table: Table, _: Request) -> Data:
    return {"move": table.hint()}


def _looked_at(table: Table, request: Request) -> Game:
    at = request.optional("at", int)
    if is_curtained(table):
        raise UsageError("a player must take the seat first")
    if at is not None and not 0 <= at < len(table.games):
        raise UsageError(f"there is no step {at}")
    return table.game if at is None else table.games[at]


def _thing(table: Table, ref: str) -> Thing:
    thing = next((thing for thing in table.rules.model.things.values() if ref in (ref_of(thing), thing.label)), None)
    if thing is None:
        raise UsageError(f"there is no `{ref}`")
    return thing


def _facts(table: Table, request: Request) -> Data:
    """A thing's fields as they stand for the seat. They don't tell where it is, so any thing may be asked about."""
    game, thing = _looked_at(table, request), _thing(table, request.get("ref", str))
    return {"facts": Describer(game, table.seating.viewer).facts(thing)}


def _why_not(table: Table, request: Request) -> Data:
    game, move = _looked_at(table, request), request.get("move", str)
    return {"remarks": remarks_data(why_not(game, move, reader_of(table), table.rules.phrases))}


def _why_line(table: Table, request: Request) -> Data:
    """Lines count back from 0 for the last; or an `action` is given, and they count on from its first."""
    game, number, action = _looked_at(table, request), request.get("line", int), request.optional("action", int)
    lines = (
        explained_log(game, reader_of(table))[::-1]
        if action is None
        else explained_action(game, reader_of(table), action)
    )
    if not 0 <= number < len(lines):
        raise UsageError(f"the log has no line {number}")
    line, remarks = lines[number]
    return {"remarks": remarks_data(remarks or [Remark("no rule or modifier had a hand in this", line.span)])}


def _why_amount(table: Table, request: Request) -> Data:
    """Of a stock by its `ref`, or else of what is logged with some `words`."""
    game, seat, ref = _looked_at(table, request), request.get("seat", int), request.optional("ref", str)
    if not 0 <= seat < game.players:
        raise UsageError(f"there is no Player {seat + 1}")
    if ref and (unit := _thing(table, ref)).stock:
        return {"remarks": remarks_data(account(game, reader_of(table), seat, unit))}
    return {"remarks": remarks_data(changes_saying(game, reader_of(table), seat, request.get("words", str)))}


def _how_much(table: Table, request: Request) -> Data:
    game, seat = _looked_at(table, request), request.get("seat", int) if table.analysis else table.seating.viewer
    if not 0 <= seat < game.players:
        raise UsageError(f"there is no Player {seat + 1}")
    remarks = how_much(table.rules.phrases, game, request.get("text", str), seat, all_knowing=table.analysis)
    return {"remarks": remarks_data(remarks)}


_ORDERS: dict[str, Callable[[Table, Request], None]] = {
    "move": lambda table, request: table.move(request.get("move", str), request.optional("then", str)),
    "bot": lambda table, _: table.let_bot_play(),
    "back": lambda table, request: table.go_back(request.get("to", int)),
    "sit": lambda table, request: table.sit(request.get("seat", int)),
    "analyse": lambda table, request: table.analyse(request.get("on", bool)),
    "give": lambda table, request: table.give(request.get("seat", int), request.get("gift", str)),
    "open": lambda table, request: table.open(table.shelf.read(request.get("name", str))),
    "reload": lambda table, _: table.reload(always=True),
    "rename": lambda table, request: table.rename(request.get("old", str), request.get("new", str)),
    "upload": _upload,
    "start": _start,
}
_QUESTIONS: dict[str, Callable[[Table, Request], Data]] = {
    "pulse": _pulse,
    "picture": _picture,
    "saves": _saves,
    "save": _save,
    "download": _download,
    "scenario": _scenario,
    "gifts": _gifts,
    "gift-question": _gift_question,
    "hint": _hint,
    "facts": _facts,
    "why-not": _why_not,
    "why-line": _why_line,
    "why-amount": _why_amount,
    "how-much": _how_much,
}
