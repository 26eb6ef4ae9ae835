"""Makes a log fit to read: one event for a run of alike moves, and no audience for mere book-keeping."""

from __future__ import annotations

from riad.engines.python.events import Event
from riad.ir.types import COUNTED

_WORDLESS = ("modify", "chance", "forced")


def folded(events: list[Event]) -> list[Event]:
    """A run never reaches across a decision, so a later log starts with the lines of an earlier one."""
    result: list[Event] = []
    run: dict[tuple[int, ...], int] = {}  # where in the result the moves between two zones stand
    setting_up = False
    for event in events:
        if event.sort in ("begin", "end"):
            site = event.subject[0] if event.sort == "begin" else event.subject
            setting_up = event.sort == "begin" if site.name == "setup" else setting_up
        if _is_book_keeping(event, setting_up):
            event = event._replace(audience=0)
        if event.sort == "move" and event.audience:
            if result and result[-1].sort == "reveal" and result[-1].values[0] == event.values[0]:
                result[-1] = result[-1]._replace(audience=0)  # the move names what was shown
            at = run.setdefault((event.actor, *event.values[1:]), len(result))
            if at < len(result):
                first = result[at]
                values = (first.values[0] + event.values[0], *event.values[1:])
                result[at] = first._replace(values=values)
                continue
            # Joining a later move to an earlier one must not put it before the move that brought the piece there.
            run = {key: place for key, place in run.items() if key[1] != event.values[2] or place == at}
        elif event.sort not in _WORDLESS:
            run = {}
        result.append(event)
    return result


def _is_book_keeping(event: Event, setting_up: bool) -> bool:
    match event.sort:
        case "move" | "shuffle":
            return setting_up  # the position shows how it came out
        case "rule":
            # The fields of a board's places run at every visit. Those of a tile, and hooks, are news.
            thing = event.subject.thing
            return bool(thing and not thing.kind.zones and event.subject.owner != thing.label)
        case "decision" | "forced":
            # The line of the gain or payment says it again.
            decision = event.subject[1]
            return decision.variable.type == COUNTED and decision.question.name in ("gain", "lose", "pay")
    return False
