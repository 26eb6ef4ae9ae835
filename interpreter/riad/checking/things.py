"""Declares the kinds, their members and the stores, and lays out the state."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import product
from math import prod

from riad.checking.boards import Boards
from riad.checking.codes import BAD_DECLARATION, NAME_CLASH, TOO_MANY
from riad.checking.context import Context
from riad.checking.plain_numbers import plain_number
from riad.checking.typing_rules import read_type
from riad.diagnostics import RulesError
from riad.ir.nodes import Visibility
from riad.ir.types import NUMBER, ListOf, Member
from riad.model import Kind, Store, Thing
from riad.model.things import Figure, bare, in_words
from riad.reading.nodes import Mapping, Node, Scalar, Sequence
from riad.reading.positions import part_of

MAX_COMPONENTS = 10_000
_RANGE = re.compile(r"(\w+) +in +(\w+) *\.\. *(\w+)", re.IGNORECASE)


def declare_things(context: Context, tree: Mapping) -> None:
    model = context.model
    seats = tree.mapping("players")
    players = Kind("player", seats.span, Mapping(seats.span))
    for name, key, node in [("player", None, players.node), *tree.mapping("kinds").mappings()]:
        if key and bare(name) == "player":
            context.report.add(
                NAME_CLASH.at(key.span, "`player` is built in", "give players `state` with `per: player`")
            )
        else:
            model.kinds[name] = Kind(name, key.span, node) if key else players
            context.symbols.add(model.kinds[name])
    automata = tree.mapping("automata").mappings()
    titles = {each.text("seat"): each.text("title") or in_words(name).capitalize() for name, _, each in automata}
    for number in range(1, model.players[-1] + 1):
        node = Mapping(seats.span, {"title": Scalar(titles.get(str(number), f"Player {number}"), seats.span)})
        _add_entry(context, Thing(players, f"player{number}", seats.span, node), 1)

    groups = []
    for name, key, entries in tree.mapping("components").mappings():
        with context.recovering():
            groups.append((model.kinds.get(name) or context.symbols.kind(name, key.span, key.origin), entries))
    boards = Boards(context, tree, lambda thing: _add_entry(context, thing, 1)[0])
    boards.generate(groups)
    groups = [group for group in groups if group[0] not in boards.generated]
    # `for_each` ranges over other kinds, so those without patterns come first.
    for kind, entries in sorted(
        groups, key=lambda group: any("for_each" in n.entries for *_, n in group[1].mappings())
    ):
        for entry, key, node in entries.mappings():
            with context.recovering():
                for thing in _expanded(context, tree, Thing(kind, entry, key.span, node)):
                    _add_entry(context, thing, _copies(tree, node))
    boards.join_maps()

    zones = _zones(context, tree)
    # Pieces get the ids after the players', so that their slots lie in one run.
    for kind in sorted(model.kinds.values(), key=lambda kind: (kind is not players, not kind.zones)):
        for thing in kind.members:
            thing.id = len(model.things) + 1
            model.things[thing.id] = thing
    model.pieces_slot = model.slot_count - len(players.members) - 1
    model.slot_count += len(model.pieces)
    for store in [*_stocks(context), *_variables(context, tree), *zones]:
        with context.recovering():
            context.allot(store)
            if store.sort != "stock":
                context.symbols.add(store)
                for kind in store.per:
                    kind.indexed.append(store)


def _expanded(context: Context, tree: Mapping, pattern: Thing) -> Iterator[Thing]:
    over = [_ranged_over(context, tree, written) for written in pattern.node.scalars("for_each")]
    if prod(len(fillers) for _, fillers in over) > MAX_COMPONENTS:
        raise RulesError(TOO_MANY.at(pattern.span, f"a game can have {MAX_COMPONENTS:,} components"))
    for combination in product(*(fillers for _, fillers in over)):
        filled = {name: filler for (name, _), filler in zip(over, combination, strict=True)}
        entry = pattern.entry
        for name, thing in filled.items():
            entry = entry.replace(f"{{{name}}}", bare(thing.entry))
        if "{" in entry:
            hint = "each `{kind}` in an id must be listed in `for_each`"
            raise RulesError(BAD_DECLARATION.at(pattern.span, f"the id `{entry}` has a part left unfilled", hint))
        yield Thing(pattern.kind, entry, pattern.span, pattern.node, filled)


def _ranged_over(context: Context, tree: Mapping, written: Scalar) -> tuple[str, list[Thing | Figure]]:
    """One entry of `for_each`: a kind, or a name and its numbers."""
    if found := _RANGE.fullmatch(written.text):
        low, high = (plain_number(tree, part_of(written, *found.span(end)), "for_each") for end in (2, 3))
        if low > high:
            raise RulesError(BAD_DECLARATION.at(written.span, "this range is empty", "put the lower number first"))
        return found[1].lower(), [Figure(number) for number in range(low, min(high, low + MAX_COMPONENTS) + 1)]
    if ".." in written.text:
        raise RulesError(BAD_DECLARATION.at(written.span, "numbers need a name and two ends", "write `rank in 1..13`"))
    kind = context.symbols.kind(written.text.lower(), written.span, written.origin)
    return bare(kind.name), list(kind.members)


def _copies(tree: Mapping, node: Mapping) -> int:
    written = node.scalar("copies")
    return plain_number(tree, written, "copies") if written else 1


def _add_entry(context: Context, thing: Thing, count: int) -> list[Thing]:
    kind = thing.kind
    for twin in context.symbols.every(thing.entry, "*", Thing, lambda t: t.kind is kind and t.entry == thing.entry):
        message = f"there are two of {kind.title} `{thing.entry}`"
        raise RulesError(NAME_CLASH.at(thing.span, message, related=[(twin.span, "the other")]))
    if count + sum(len(other.members) for other in context.model.kinds.values()) > MAX_COMPONENTS:
        raise RulesError(TOO_MANY.at(thing.span, f"a game can have {MAX_COMPONENTS:,} components"))
    if count > 1 and kind.counted:
        raise RulesError(BAD_DECLARATION.at(thing.span, "a counted thing has a stock, and no `copies`"))
    if count > 1 and kind.board:
        raise RulesError(BAD_DECLARATION.at(thing.span, "a board's place has no `copies`"))
    copies: list[Thing] = []
    for number in range(1, count + 1):
        name = f"{thing.entry}#{number}" if count > 1 else thing.entry
        copies.append(Thing(kind, thing.entry, thing.span, thing.node, thing.filled, copies, name))
        context.symbols.add(copies[-1])
    kind.members += copies
    return copies


def _per(context: Context, node: Mapping) -> tuple[Kind, ...]:
    kinds = [context.symbols.kind(name.text.lower(), name.span, name.origin) for name in node.scalars("per")]
    return tuple(sorted(kinds, key=lambda kind: kind.name == "player"))


def _visibility(node: Mapping, per: tuple[Kind, ...]) -> Visibility:
    match node.text("visible").lower():
        case "owner" if not per or per[-1].name != "player":
            raise RulesError(BAD_DECLARATION.at(node.entries["visible"].span, "`visible: owner` needs `per: player`"))
        case "owner":
            return "owner"
        case "nobody":
            return "nobody"
    return "all"


def _zones(context: Context, tree: Mapping) -> list[Store]:
    zones = []
    for name, key, node in tree.mapping("zones").mappings():
        with context.recovering():
            of = node.scalars("of")[0]
            kind = context.symbols.kind(of.text.lower(), of.span, of.origin)
            if kind.counted or kind.board or kind.name == "player":
                message = f"a zone holds components with a place of their own, and {kind.title} has none"
                raise RulesError(BAD_DECLARATION.at(of.span, message, f"use `state` of type `list of {of.text}`"))
            per = _per(context, node)
            zones.append(
                Store(name, "zone", ListOf(Member(kind.name)), key.span, node, per, 0, 0, _visibility(node, per))
            )
            kind.zones.append(zones[-1])
    return zones


def _variables(context: Context, tree: Mapping) -> Iterator[Store]:
    for name, key, node in tree.mapping("state").mappings():
        with context.recovering():
            per = _per(context, node)
            type_ = read_type(context, node.scalars("type")[0])
            yield Store(name, "variable", type_, key.span, node, per, 0, 0, _visibility(node, per))


def _stocks(context: Context) -> Iterator[Store]:
    per = (context.model.kinds["player"],)
    for thing in context.model.things.values():
        if thing.kind.counted:
            visible = _visibility(thing.kind.node, per)
            thing.stock = Store(thing.name, "stock", NUMBER, thing.span, thing.node, per, 0, 0, visible)
            yield thing.stock


def find_alike(context: Context) -> None:
    """Runs once every rule is checked, since a rule that names a thing sets it apart."""
    for kind in context.model.kinds.values():
        firsts: dict[object, int] = {}
        for thing in kind.members:
            key: object = thing.entry
            named = any(copy.id in context.mentioned for copy in thing.copies[:1])
            if kind.node.flag("interchangeable") and not (named or thing.back or "rules" in thing.node.entries):
                fields = [_shape(thing.node.entries.get(name)) for name in kind.fields]
                key = (*fields, *thing.filled.values())
            thing.alike = firsts.setdefault(key, thing.id)


def _shape(node: Node | None) -> object:
    if isinstance(node, Sequence):
        return tuple(map(_shape, node.items))
    return node.text if isinstance(node, Scalar) else node
