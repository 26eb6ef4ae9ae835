"""Reads the `look` hints, and guesses where there are none. A hint that makes no sense is reported and ignored."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from math import inf

from riad.checking.expressions import from_yaml
from riad.compiler.effects import PEEKS, SECRET
from riad.diagnostics import Report, RulesError, did_you_mean
from riad.ir.nodes import Return, Routine
from riad.ir.types import NUMBER, ListOf, Member, Type
from riad.model import Kind, Site, Store, Thing, fields
from riad.model.appearance import COLOURS, SHAPES, colour_code
from riad.model.things import bare, module_of
from riad.reading.nodes import Mapping, Scalar
from riad.rules import Rules
from riad.web.codes import BAD_HINT

SHOWS = ("headline", "track", "stairs", "slots", "ring", "graph", "grid", "stack")
_FACE_KEYS = ("colour", "shape", "icon")
_LAYOUT_KEYS = (
    "hidden",
    "show",
    "group",
    "order",
    "sort",
    "columns",
    "to",
    "marks",
    "links",
    "rows",
    "note",
    "shape",
    "colour",
)
_LONGEST_TRACK = 200


@dataclass(frozen=True)
class Layout:
    """How one zone, variable or counted kind is laid on the table."""

    hidden: bool = False
    show: str = ""
    group: str = ""
    order: int = 0
    sort: str | None = None
    columns: int = 0
    to: int = 0
    marks: list[tuple[int, Thing]] = field(default_factory=list)
    links: list[tuple[Thing, list[Thing]]] = field(default_factory=list)
    rows: str | None = None
    note: Site | None = None
    shapes: tuple[str, ...] = ()  # of its mark on a place; of a number there, one for each value
    colour: str = ""
    at: tuple[Routine, ...] = ()  # of a table: the keys of a player's cell
    heads: tuple[Site, ...] = ()  # of a table: the fields that head its rows and columns


class Looks:
    def __init__(self, rules: Rules) -> None:
        self._rules, self._model = rules, rules.model
        self._report = Report()
        game = rules.composition.tree.mapping("look")
        self._check_keys(game, ("groups",), ("groups",))
        self.groups = [name.text for name in game.scalars("groups")]
        self.layouts = {store: self._layout(store) for store in self._model.stores if not store.is_internal}
        tables = (site for site in self._model.sites.values() if site.sort == "table" and "look" in site.node.entries)
        self.tables = {site: layout for site in tables if (layout := self._table(site))}
        self.positions: dict[Thing, tuple[float, float]] = {}
        self._homes = {
            kind: self._field(kind, kind.node.mapping("look").scalar("on")) for kind in self._model.kinds.values()
        }
        for kind in self._model.kinds.values():
            self._check_faces(kind)
        self.faults = self._report.diagnostics

    def home_of(self, counted: Thing) -> Thing | None:
        """The place on a player's board where its stock stands."""
        return fields.member(self._model, counted, self._homes[counted.kind])

    def _table(self, site: Site) -> Layout | None:
        look = site.node.mapping("look")
        self._check_keys(look, ("group", "at", "heads"), ("at", "heads"))
        kinds = [self._model.kinds[each.type.kind] for each in site.parameters if isinstance(each.type, Member)]
        if len(kinds) != len(site.parameters) or len(kinds) > 2 or not site.constants:
            self._fault(site.node.keys["look"], "only a table of plain values, by one or two kinds, can be drawn")
            return None
        keys = [self._formula(it, each.type) for it, each in zip(look.scalars("at"), site.parameters, strict=False)]
        names = [(kind, self._field(kind, it)) for kind, it in zip(kinds, look.scalars("heads"), strict=False)]
        heads = tuple(kind.fields[name] for kind, name in names if name and len(kind.fields[name].parameters) == 1)
        return Layout(group=look.text("group"), at=tuple(filter(None, keys)), heads=heads)

    def _formula(self, written: Scalar, type_: Type) -> Routine | None:
        try:
            routine, code = self._rules.phrases.formula(written, lambda scope: from_yaml(written, scope, type_).code)
        except RulesError as error:
            self._fault(written, error.diagnostics[0].message, error.diagnostics[0].hint)
            return None
        return replace(routine, body=(Return(written.span, code),))

    def _position(self, thing: Thing, look: Mapping) -> None:
        try:
            across, down = (float(each.text) for each in look.scalars("at"))
            self.positions[thing] = across, down
        except ValueError:
            across = down = inf
        if not max(abs(across), abs(down)) < _LONGEST_TRACK:
            self.positions.pop(thing, None)
            self._fault(look.keys["at"], "`at` takes two small numbers, across and down")

    def _check_faces(self, kind: Kind) -> None:
        shared = kind.node.mapping("look")
        self._check_keys(shared, (*_FACE_KEYS, *(("hidden", "order", "on") if kind.counted else ())), _FACE_KEYS)
        written = [(key, shared.scalar(key)) for key in _FACE_KEYS]
        for key in _FACE_KEYS:
            by_id = shared.mapping(key)
            ids = [bare(thing.entry) for thing in kind.members]
            for name in by_id.keys.keys() - ids:
                self._fault(by_id.keys[name], f"there is no {kind.title} `{name}`", did_you_mean(name, ids))
            written += [(key, by_id.scalar(name)) for name in by_id.entries]
        for thing in kind.members:
            self._check_keys(own := thing.node.mapping("look"), (*_FACE_KEYS, *["at"] * bool(kind.board)), ("at",))
            if "at" in own.entries:
                self._position(thing, own)
            written += [(key, own.scalar(key)) for key in _FACE_KEYS]
        for key, value in written:
            if value and key == "colour":
                self._colour(value)
            elif value and key == "shape":
                self._one_of(value, SHAPES, "shape")

    def _colour(self, written: Scalar | None) -> str:
        if written and not colour_code(written.text):
            hint = did_you_mean(written.text, COLOURS) or 'name a common colour, or write "#c04020" with its quotes'
            self._fault(written, f"`{written.text}` is no colour", hint)
        return colour_code(written.text) if written else ""

    def _layout(self, store: Store) -> Layout:
        if store.sort == "stock":
            look = next(thing.kind for thing in self._model.things.values() if thing.stock is store).node.mapping(
                "look"
            )
        else:
            self._check_keys(look := store.node.mapping("look"), _LAYOUT_KEYS, ("marks", "shape"))
        item = store.type.item if isinstance(store.type, ListOf) else None
        kind = self._model.kinds[item.kind] if isinstance(item, Member) else None
        show = self._show(store, kind, look.scalar("show"))
        links = self._links(kind, look.scalar("links")) if kind and store.sort == "variable" else []
        return Layout(
            hidden=look.flag("hidden"),
            show=show
            or ("graph" if links and not (kind and kind.board) else "headline" if store.name == "start_player" else ""),
            group=look.text("group"),
            order=self._number(look.scalar("order")),
            sort=self._field(kind, look.scalar("sort")),
            columns=max(0, min(self._number(look.scalar("columns")), _LONGEST_TRACK)),
            to=max(0, min(self._number(look.scalar("to")), _LONGEST_TRACK)),
            marks=[mark for path in look.scalars("marks") for mark in self._marks(path)],
            links=links,
            rows=self._field(kind, look.scalar("rows")),
            note=self._note(kind, look.scalar("note")),
            shapes=()
            if store.sort == "stock"
            else tuple(self._one_of(it, SHAPES, "shape") for it in look.scalars("shape")),
            colour="" if store.sort == "stock" else self._colour(look.scalar("colour")),
        )

    def _show(self, store: Store, kind: Kind | None, written: Scalar | None) -> str:
        show = self._one_of(written, SHOWS, "way to show it") if written else ""
        keys = len(store.per) - store.per_player
        listed = (kind is not None and not keys and store.sort == "variable", "a variable that is a list of a kind")
        fits, needs = {
            "headline": (not store.per and store.sort == "variable", "a variable without `per`"),
            **dict.fromkeys(
                ("track", "stairs"), (store.type == NUMBER and store.per_player, "a number that is `per` player")
            ),
            "grid": (keys == 1, "something that is `per` one kind"),
            "stack": (store.sort == "zone", "a zone"),
            **dict.fromkeys(("slots", "ring", "graph"), listed),
        }.get(show, (True, ""))
        if written and not fits:
            self._fault(written, f"`show: {show}` is for {needs}")
        return show if fits else ""

    def _links(self, nodes: Kind, path: Scalar | None) -> list[tuple[Thing, list[Thing]]]:
        """Without a hint, a field that always names two of the nodes is taken for their links."""
        every = [(kind, name) for kind in self._model.kinds.values() for name in kind.fields]
        for kind, name in self._path(path) if path else every:
            if kind.fields[name].result == ListOf(Member(nodes.name)):
                links = [(link, fields.members(self._model, link, name)) for link in kind.members]
                if path or all(len(ends) == 2 for _, ends in links):
                    return links
            elif path:
                self._fault(path, f"`{path.text}` isn't a list of {nodes.title}")
        return []

    def _note(self, nodes: Kind | None, name: Scalar | None) -> Site | None:
        if name is None:
            return None
        sites = self._model.sites
        site = sites.get(f"{name.origin}/{name.text.lower()}") or sites.get(name.text.lower())
        takes = [parameter.type for parameter in site.parameters] if site else []
        if not (site and nodes and site.sort in ("value", "table") and takes == [Member(nodes.name)]):
            self._fault(name, f"`{name.text}` isn't a value whose one parameter is what lies here")
        elif self._rules.machine.program.analysis.of(site.routine).flags & (SECRET | PEEKS):
            self._fault(name, f"`{name.text}` rests on something hidden, which showing it would give away")
        else:
            return site
        return None

    def _marks(self, path: Scalar) -> list[tuple[int, Thing]]:
        places = (
            (fields.number(self._model, thing, name), thing)
            for kind, name in self._path(path)
            for thing in kind.members
        )
        return [(place, thing) for place, thing in places if place is not None]

    def _path(self, path: Scalar) -> list[tuple[Kind, str]]:
        kind_name, _, field_name = path.text.partition(".")
        kind = fields.kind_named(self._model, kind_name, module_of(kind_name) or path.origin)
        if kind and (name := fields.field_named(kind, field_name)):
            return [(kind, name)]
        known = (f"{bare(kind.name)}.{bare(name)}" for kind in self._model.kinds.values() for name in kind.fields)
        self._fault(path, f"`{path.text}` isn't a kind and one of its fields", did_you_mean(path.text, known))
        return []

    def _field(self, kind: Kind | None, written: Scalar | None) -> str | None:
        name = fields.field_named(kind, written.text) if kind and written else None
        if written and not name:
            hint = did_you_mean(written.text, map(bare, kind.fields)) if kind else ""
            self._fault(written, f"what lies here has no field `{written.text}`", hint)
        return name

    def _number(self, written: Scalar | None) -> int:
        """It is worked out on a game that hasn't been set up, which has no secrets."""
        if written is None:
            return 0
        blank = self._rules.machine.blank(self._model.players[-1], 0, log=False, watch=False)
        try:
            return int(self._rules.phrases.value(written, blank, 0, NUMBER)[0])
        except RulesError as error:
            self._fault(written, error.diagnostics[0].message, error.diagnostics[0].hint)
            return 0

    def _one_of(self, written: Scalar, known: tuple[str, ...], sort: str) -> str:
        if written.text.lower() in known:
            return written.text.lower()
        hint = did_you_mean(written.text, known) or f"there are: {', '.join(known)}"
        self._fault(written, f"`{written.text}` is no {sort}", hint)
        return ""

    def _check_keys(self, look: Mapping, known: tuple[str, ...], several: tuple[str, ...] = ()) -> None:
        for name, key in look.keys.items():
            if name not in known:
                hint = did_you_mean(name, known) or f"the hints here are: {', '.join(known)}"
                self._fault(key, f"`{name}` is no hint for this", hint)
            elif name not in several and not look.scalar(name):
                self._fault(key, f"`{name}` takes one value here")

    def _fault(self, place: Scalar, message: str, hint: str = "") -> None:
        self._report.add(BAD_HINT.at(place.span, message, hint))
