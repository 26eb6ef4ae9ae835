"""`patch` and `extend`."""

from __future__ import annotations

from dataclasses import dataclass, replace

from riad.composition.codes import BAD_CHANGE, BAD_PATH, NO_CHANGE
from riad.composition.layers import SETTINGS, Layer, Write, Writes
from riad.composition.marks import Marks, narrowed
from riad.composition.paths import (
    Finder,
    Path,
    Pattern,
    bare,
    dotted,
    from_sections,
    has_wildcard,
    made_key,
    meanings,
    node_at,
    parse_path,
    put,
    walk,
)
from riad.composition.rows import keyed_rows, row_path
from riad.composition.shapes import EXTENSIBLE, HOOKS, MARK_SORTS, MEMBERS, ROOT, shape_at
from riad.composition.stale_words import WORDS
from riad.diagnostics import Report, RulesError, did_you_mean
from riad.reading import Mapping, Node, Scalar, Sequence, check_schema, plain_data

_VISITS_PER_WRITE = 10


@dataclass
class Changer:
    finder: Finder
    writes: Writes
    marks: Marks
    report: Report

    @property
    def tree(self) -> Mapping:
        return self.finder.tree

    def apply(self, layer: Layer) -> None:
        """Applies a layer's patches and then its extensions, each in the order written."""
        changed: set[Path] = set()
        beside = [note for note in layer.author.notes if note.holder is layer.body]
        for verb in ("patch", "extend"):
            changes = layer.body.mapping(verb)
            has_marks = layer.origin != SETTINGS
            notes = layer.notes + layer.author.lift(changes, ()) if has_marks else ()
            for name, value in changes.entries.items():
                if has_marks and name in MARK_SORTS:
                    continue
                try:
                    pattern = self._pattern(layer, changes.keys[name])
                    overlying = self.marks.on_change(beside, verb, pattern)
                    paths = self.finder.resolve(pattern, layer.origin, may_be_new=True)
                except RulesError as error:
                    self.report.add(*error.diagnostics)
                    continue
                self.finder.spend(_VISITS_PER_WRITE * len(paths) * sum(1 for _ in walk(value)), changes.keys[name])
                for path in self._change_each(layer, verb, paths, changes.keys[name], pattern, value):
                    changed.add(path)
                    layer.author.mark(_as_pattern(path, pattern), notes)
                    layer.author.notes += narrowed(overlying, _as_pattern(path, pattern))
        self.marks.attach_to_changes(layer.author.notes, changed)

    def _pattern(self, layer: Layer, written: Scalar) -> Pattern:
        pattern = from_sections(parse_path(written))
        if layer.origin != SETTINGS or len(pattern) > 1:
            return pattern
        options = self.tree.mapping("options").entries
        if meanings(options, written.text, SETTINGS):
            return made_key("options", written.span), *pattern
        if written.text.lower() not in ("players", "title", "about"):
            hint = did_you_mean(written.text, map(bare, options)) or "give a whole path, such as `values.NAME`"
            if written.text in self.tree.mapping("values").keys:
                hint = f"did you mean `values.{written.text}`?"
            raise RulesError(BAD_PATH.at(written.span, f"there is no option `{written.text}`", hint))
        return pattern

    def _change_each(
        self, layer: Layer, verb: str, paths: list[Path], written: Scalar, pattern: Pattern, value: Node
    ) -> list[Path]:
        """Returns where the new material now stands."""
        changed: list[Path] = []
        change = self._patch if verb == "patch" else self._extend
        checked: set[object] = set()
        try:
            for path in paths:
                if path[0] == "tables" and path[2:3] == ("rows",):
                    path = row_path(path, self.tree, layer.origin)
                write = Write("patches", path, layer, written.span, has_wildcard(pattern))
                changed += change(write, _as_pattern(path, pattern), value, checked)
        except RulesError as error:
            self.report.add(*error.diagnostics)
        return changed

    def _patch(self, write: Write, keys: Pattern, value: Node, checked: set[object]) -> list[Path]:
        layer, path, shape = write.layer, write.path, shape_at(write.path)
        if shape.form == "group" and len(path) <= 2:
            hint = f"give the whole path in one key, as in `{dotted(path)}.NAME: …`; new entries go under `{path[0]}`"
            raise RulesError(BAD_CHANGE.at(write.span, f"`{dotted(path)}` can't be replaced as a whole", hint))
        self._check(path, keys, value, checked)
        target = (*path, shape.main) if shape.main and not isinstance(value, Mapping) else path
        new = layer.author.normalised(value, shape_at(target), keys)
        if new is None:
            return []
        old = node_at(self.tree, target)
        new = self._fitted(layer, target, old, new, keys[-1])
        if _is_idle(write, old, new):
            message = f"`{dotted(path)}` has this value already"
            self.report.add(NO_CHANGE.at(new.span, message, related=[((old or new).span, "the game's")]))
        additions = self._additions(layer, target)
        if layer.corrections:
            self.marks.correct(target)
        put(self.tree, target, new, keys[-1])
        for added, key, node in additions:
            if isinstance(node_at(self.tree, added[:-1]), Mapping) and not node_at(self.tree, added):
                put(self.tree, added, node, key)
        self.writes.add(replace(write, path=target))
        return [path]

    def _extend(self, write: Write, keys: Pattern, value: Node, checked: set[object]) -> list[Path]:
        main = shape_at(write.path).main
        path = (*write.path, main) if main else write.path
        shape, old = shape_at(path), node_at(self.tree, path)
        if isinstance(old, Sequence) or (old and self._holds_steps(path)):
            kept = old.items if isinstance(old, Sequence) else (old,)
        elif shape is HOOKS:
            kept = ()
        else:
            hint = "use `patch` to replace it, or a `modify` rule to add to it"
            if shape.form == "group" or path[-1] == "rows":
                section = "`enums` or `components`" if path[0] == "components" else f"`{path[0]}`"
                hint = f"declare the additions under {section}, as the game does"
            elif old is None:
                siblings = node_at(self.tree, path[:-1])
                names = [*siblings.entries, "rules"] if isinstance(siblings, Mapping) else []
                hint = did_you_mean(path[-1], names) or "use `patch` to give it"
            raise RulesError(BAD_CHANGE.at(write.span, f"`{dotted(write.path)}` is not a list", hint))
        items = value if isinstance(value, Sequence) else Sequence((value,), value.span)
        self._check(write.path, keys, items, checked)
        for item in items.items:
            number = made_key(str(len(kept) + 1), item.span)
            if new := write.layer.author.normalised(item, shape.child(""), (*_as_pattern(path, keys), number)):
                kept = (*kept, new)
        before = len(old.items) if isinstance(old, Sequence) else int(old is not None)
        put(self.tree, path, Sequence(kept, (old or items).span), keys[-1])
        self.writes.add(replace(write, verb="extends", path=path))
        return [(*path, str(number)) for number in range(before + 1, len(kept) + 1)]

    def _holds_steps(self, path: Path) -> bool:
        if path[0] == "components" and len(path) == 4:
            declared = self.tree.mapping("kinds").mapping(path[1]).mapping("fields").mapping(path[3])
            return declared.text("type").lower() in ("effect", "action")
        return path[-1] == "do" and shape_at(path[:-1]).main == "do"

    def _check(self, path: Path, keys: Pattern, value: Node, checked: set[object]) -> None:
        """Holds a value to the schema, by setting it in an otherwise empty game. Alike places are checked once."""
        shapes = (shape_at(path[:depth]) for depth in range(len(path)))
        place = tuple(
            key if shape.form == "entry" or shape is ROOT else "" for key, shape in zip(path, shapes, strict=True)
        )
        if place in checked:
            return
        if shape_at(path[:-1]).form != "free" and path[-1] in (*MARK_SORTS, "only_with"):
            raise RulesError(BAD_CHANGE.at(keys[-1].span, f"`{path[-1]}` is not a value that can be changed"))
        for depth in reversed(range(len(path))):
            if isinstance(node_at(self.tree, path[:depth]), Sequence):
                value = Sequence((value,), value.span)
            else:
                name = "any" if shape_at(path[:depth]) is MEMBERS else bare(path[depth])
                value = Mapping(value.span, {name: value}, {name: keys[depth]})
        faults = Report()
        check_schema(value, "game", faults, partial=True)
        faults.raise_errors()
        checked.add(place)

    def _fitted(self, layer: Layer, path: Path, old: Node | None, new: Node, key: Scalar) -> Node:
        """Gives a replacement what declaring would have: the old parameters, full ids, and rows by key."""
        holder = EXTENSIBLE.get(path[0], "")
        if isinstance(old, Mapping) and isinstance(new, Mapping) and shape_at(path).form == "entry":
            if "takes" in old.entries and "takes" not in new.entries:
                put(new, ("takes",), old.entries["takes"], old.keys["takes"])
            if holder and len(path) == 2:
                contents = new.entries.get(holder) or Mapping(new.span)
                if holder == "rows":
                    contents = keyed_rows(contents, new.scalars("by"), self.tree, layer.origin, self.report)
                elif holder == "options" and isinstance(contents, Mapping):
                    contents = _options_renamed(contents, old.mapping(holder), layer.origin)
                put(new, (holder,), contents, key)
        elif holder == "rows" and path[2:3] == ("rows",):
            by = self.tree.mapping("tables").mapping(path[1]).scalars("by")
            return keyed_rows(new, by[len(path) - 3 :], self.tree, layer.origin, self.report)
        elif holder == "options" and path[2:] == (holder,) and isinstance(old, Mapping) and isinstance(new, Mapping):
            return _options_renamed(new, old, layer.origin)
        return new

    def _additions(self, layer: Layer, path: Path) -> list[tuple[Path, Scalar, Node]]:
        """What other modules added inside a place. It outlives the patch of a layer that doesn't win over them."""
        kept = []
        for write in self.writes.at_or_inside(path):
            if write.verb == "adds" and write.path != path and not layer.wins_over(write.layer):
                holder = node_at(self.tree, write.path[:-1])
                if isinstance(holder, Mapping) and (name := write.path[-1]) in holder.entries:
                    kept.append((write.path, holder.keys[name], holder.entries[name]))
        return kept


def _is_idle(write: Write, old: Node | None, new: Node) -> bool:
    """Writing a value again has a point in corrections, in `--set`, under `*`, and over another module's."""
    if old is None or write.layer.corrections or write.layer.origin == SETTINGS or write.sweeping:
        return False
    if write.path[-1] in WORDS:  # it says that the words still hold
        return False
    from_modules = any(isinstance(node, Scalar) and node.origin for _, node in walk(old))
    return not from_modules and plain_data(old) == plain_data(new)


def _as_pattern(path: Path, written: Pattern) -> Pattern:
    """A path that was found, with each key placed where the pattern has it."""
    places = (written[min(depth, len(written) - 1)] for depth in range(len(path)))
    return tuple(
        place if place.text == key else made_key(key, place.span, place.origin)
        for key, place in zip(path, places, strict=True)
    )


def _options_renamed(options: Mapping, old: Mapping, origin: str) -> Mapping:
    """Options that were there keep their ids, and new ones belong to the module."""
    result = Mapping(options.span)
    for name, key, option in options.mappings():
        known = meanings(old.entries, name, origin)
        full = known[0] if len(known) == 1 else name if origin == SETTINGS else f"{origin}/{name}"
        result.keys[full], result.entries[full] = key, option
    return result
