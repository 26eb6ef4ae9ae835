"""How a player came by a stock or a score."""

from __future__ import annotations

from riad.engines.python.events import TRANSFERS, Event
from riad.engines.python.history import Gift
from riad.explain.causes import explained_events
from riad.explain.remarks import Remark, deeper
from riad.model import Thing
from riad.runtime.game import Game

_MOST_ENTRIES = 60


def account(game: Game, reader: int | None, seat: int, unit: Thing) -> list[Remark]:
    """Entries that add up to the stock. What lies behind a screen isn't added up for others."""
    known, model = game.known_to(reader), game.machine.model
    assert unit.stock
    if not known.sees(unit.stock, seat + 1):
        return [Remark(f"only {model.things[seat + 1].title} can see this")]
    entries = [(_change(event, seat + 1, unit), line, why) for event, line, why in explained_events(game, reader)]
    entries = [entry for entry in entries if entry[0]]
    now = known.state_of(seat + 1)[unit.stock_slot + seat + 1]
    earlier = sum(change for change, _, _ in entries[:-_MOST_ENTRIES])
    remarks = [Remark(f"{earlier:+} in {len(entries) - _MOST_ENTRIES} earlier changes")] * (
        len(entries) > _MOST_ENTRIES
    )
    for change, line, why in entries[-_MOST_ENTRIES:]:
        remarks += [Remark(f"{change:+}  {line.text}"), *deeper(why)]
    rest = now - sum(change for change, _, _ in entries)
    return [
        *remarks,
        *[Remark(f"{rest:+}  in other ways")] * bool(rest),
        Remark(f"= {now} {model.unit_words(unit.id, now)}"),
    ]


def changes_saying(game: Game, reader: int | None, seat: int, words: str) -> list[Remark]:
    """The gains, losses and payments of a seat whose lines have these words, such as a reason for points."""
    known, things = game.known_to(reader), game.machine.model.things
    lines = [
        (line, why)
        for event, line, why in explained_events(game, reader)
        if event.sort in TRANSFERS and line.seat == seat and words in line.text
        if (stock := things[event.values[1]].stock) and known.sees(stock, seat + 1)
    ]
    remarks = [Remark(f"{len(lines) - _MOST_ENTRIES} earlier changes")] * (len(lines) > _MOST_ENTRIES)
    remarks += [each for line, why in lines[-_MOST_ENTRIES:] for each in (Remark(line.text), *deeper(why))]
    return remarks or [Remark("nothing was gained, lost or paid that you could see")]


def _change(event: Event, player: int, unit: Thing) -> int:
    if event.sort in TRANSFERS and (event.actor, event.values[1]) == (player, unit.id):
        return int(event.values[0] * (1 if event.sort == "gain" else -1))
    if event.subject is Gift and event.values[::2] == (player, unit.id):
        return int(event.values[1] * (-1 if " gives up " in event.parts else 1))
    return 0
