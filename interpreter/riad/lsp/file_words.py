"""What can stand at the cursor: a key, a part of a path, a file or module, or a word of rules text."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path as FilePath

from riad.checking.symbols import OUTSIDE
from riad.composition.finding import GAME_FILE, module_files, peek, shipped_games
from riad.composition.paths import Finder, Path, TooMuchWork, children, from_sections, made_key, node_at
from riad.composition.shapes import MARK_SORTS
from riad.diagnostics import RulesError, SourceFile, Span
from riad.ir.types import ACTION, EFFECT, FLAG
from riad.lsp.analysis import Knowledge, heading, sort_of
from riad.lsp.cursor import ITEM, Cursor, segments
from riad.lsp.keywords import FIXED_NAMES, TYPES, all_keywords, builtins
from riad.lsp.rule_words import Names, in_text, rule_terms
from riad.lsp.scopes import Surroundings, kind_of
from riad.lsp.terms import Term, term_at, term_for
from riad.model import Kind, Site
from riad.syntax.parser import Start
from riad.workbench.schemas import Schema, schema_for

_PROSE = ("title", "about", "caption", "version", "module", *MARK_SORTS)
_MODULE_LISTS = ("requires", "conflicts", "overrides", "modules")
_MOVES = ("moves", "legal", "illegal", "offered")
_VERBS = [Term(word, "keyword") for word in ("skip", "gain", "pay")]
_ABOUT_VALUES = ("given", "expect", "change")
_STEPS = ("phases", "actions", "procedures", "choices")


@dataclass
class Question:
    """A cursor in a file. `terms` moves the cursor's bounds where a word may have more letters, as a file's has."""

    file: FilePath
    source: SourceFile
    cursor: Cursor
    knowledge: Knowledge | None
    _is_rules_text: bool = False

    @cached_property
    def sort(self) -> str:
        return sort_of(self.file, self.source.text)

    @cached_property
    def origin(self) -> str:
        return OUTSIDE if self.sort == "scenario" else heading(self.source.text, "module")

    @cached_property
    def around(self) -> Surroundings | None:
        return Surroundings(self.knowledge, self.cursor, self.source, self.origin) if self.knowledge else None

    def terms(self) -> list[Term]:
        """For completion, the likeliest first."""
        path = self.cursor.path
        if self.sort == "project" or "look" in path:
            return []
        keys = tuple(key for key in path if key != ITEM)
        if self.sort == "scenario":
            return self._in_scenario(keys[2:] if keys[:1] == ("scenarios",) and keys[1:] else keys)
        return self._at_key(keys) if self.cursor.in_key else self._at_value(keys)

    def meaning(self) -> Term | None:
        """What the word at the cursor stands for."""
        offered, word = self.terms(), self.cursor.word
        if self._is_rules_text:
            offered += [*(Names(self.around).everything() if self.around else ()), *builtins(), *all_keywords()]
        elif self.cursor.in_key and not self.cursor.before:
            offered += self._under(self.cursor.path)
        found = [term for term in offered if term.name == word]
        for other in (word.removesuffix("s"), word.removesuffix("es"), f"{word}s"):
            found = found or [term for term in offered if term.name == other and term.sort == "member"]
        return found[0] if found else None

    def _at_key(self, keys: Path) -> list[Term]:
        if keys in (("patch",), ("extend",)):
            return self._in_path(())
        if keys and keys[-1] in MARK_SORTS:
            return self._in_path(keys[:-1])
        if keys in (("with",), ("conflicts",)):
            return self._modules()
        if "(" in self.cursor.before:
            return TYPES + self._kinds()
        schema = self._schema()
        own: list[Term] = []
        match keys:
            case ("components" | "enums",):
                own = self._kinds()
            case ("components", str(name), _) if kind := self._kind(name):
                own = [term_for(field) for field in kind.fields.values()]
            case ("tables", str(name), "rows", *above) if self.around and (table := self.around.site(name)):
                by = table.parameters[len(above) : len(above) + 1]
                kind = kind_of(self.around, by[0].type) if by else None
                own = Names(self.around).members(kind) if kind else []
        if not own and "properties" not in schema and "additionalProperties" not in schema:
            return self._at_value(keys)  # a value may start on the line below its key
        return self._with_colon(own + _keys_of(schema))

    def _at_value(self, keys: Path) -> list[Term]:
        if not keys or keys[-1] in _PROSE or any(key in MARK_SORTS for key in keys) or keys[0] == "players":
            return []
        if allowed := _allowed(self._schema()):
            return allowed
        match keys:
            case ("game",):
                return self._files({name: folder / GAME_FILE for name, folder in shipped_games().items()}, "game")
            case ("include",):
                near = module_files(self.file.parent).values()
                return self._files({file.name: file for file in near if file != self.file}, "file", ".")
            case ("remove",):
                return self._in_path(())
            case ("conflicts", _):
                return []
            case (str(key),) if key in _MODULE_LISTS:
                return self._modules()
            case (*_, "only_with"):
                return self._modules()
            case ("enums", str(name), *_) | ("components", str(name)):
                return self._members(self._kind(name))
            case ("zones" | "state" | "tables", _, "of" | "per" | "by") | ("components", _, _, "for_each"):
                numbers = [Term(name, "keyword", "type") for name in ("number", "player_count") if keys[-1] == "by"]
                return self._kinds() + numbers
            case ("state", _, "reset"):
                return Names(self.around).steps() if self.around else []
            case ("state", _) | ("kinds", _, "fields", _) | ("kinds", _, "fields", _, "type" | "takes"):
                return TYPES + self._kinds()
            case (_, _, "type" | "takes"):
                return TYPES + self._kinds()
            case ("choices", _, "ask"):
                return self._in_rules("expression") if not in_text(f'"{self.cursor.before}') else []
            case ("rules", *_) | ("kinds", _, "rules", *_) | ("components", _, _, "rules", *_):
                return self._in_rules("rules")
            case ("components", str(name), _, str(field)) | ("kinds", str(name), "fields", str(field), "default"):
                kind = self._kind(name)
                return self._in_result_of(kind.fields.get(field.partition("(")[0]) if kind else None)
            case ("tables", str(name), *_):
                return self._in_result_of(self.around.site(name) if self.around else None)
        return self._in_rules("steps" if keys[0] in _STEPS and keys[-1] != "when" else "expression")

    def _in_scenario(self, keys: Path) -> list[Term]:
        in_key = self.cursor.in_key
        match keys[1:] if keys[:1] == ("moves",) and keys[1:] else keys:
            case ("set",):
                return self._in_path(())
            case ("run",) | ("given", "do"):
                return self._in_rules("steps")
            case ("modules",) | ("game",):
                return self._at_value(keys)
            case (str(key),) if key in _MOVES or key == "chance":
                checks = self._with_colon(_keys_of(self._schema())) if in_key else []
                if not self.around:
                    return checks
                names = Names(self.around)
                return [*checks, *names.branches(), *names.things(), *names.steps(), *names.kinds(), *_VERBS]
            case (str(key), *_) if key in (*_ABOUT_VALUES, "set", "chance", "as", "to_move", "sees", "cannot_see"):
                wanted = self.around.type_of(keys[-1]) if self.around and key in _ABOUT_VALUES else None
                return self._in_rules("expression", kind_of(self.around, wanted))
        return self._with_colon(_keys_of(self._schema())) if in_key else _allowed(self._schema())

    def _in_result_of(self, site: Site | None) -> list[Term]:
        type_ = site.result if site else None
        first = [term for term in FIXED_NAMES if term.detail == "flag" and type_ == FLAG and not self.cursor.before]
        start: Start = "steps" if type_ in (EFFECT, ACTION) else "expression"
        return first + self._in_rules(start, kind_of(self.around, type_))

    def _in_rules(self, start: Start, wanted: Kind | None = None) -> list[Term]:
        self._is_rules_text = not in_text(self.cursor.before.rpartition("\n")[2])
        terms = rule_terms(self.cursor, start, self.around, wanted)
        is_bare = not self.cursor.before.rstrip('"').endswith(".")
        return [term for term in terms if not (is_bare and term.name.isdigit())]

    def _in_path(self, above: Path) -> list[Term]:
        self.cursor = self.cursor.widened("-")
        written = segments(self.cursor.before.rpartition(".")[0])
        path = (*above, *written)
        found = self._under(path)
        if path[:1] == ("components",) and len(path) == 3 and (kind := self._kind(path[1])):
            found += [term_for(field) for field in kind.fields.values()]
        return found

    def _under(self, path: Path) -> list[Term]:
        """The entries of the composed rules at this path."""
        if self.knowledge is None:
            return []
        tree = self.knowledge.composition.tree
        pattern = from_sections(tuple(made_key(key.partition("(")[0].strip(), tree.span) for key in path))
        with suppress(RulesError, TooMuchWork):
            places = Finder(tree).resolve(pattern, self.origin)
            paths = [(*place, key) for place in places for key in children(node_at(tree, place) or tree)]
            paths.sort(key=lambda found: not found[-1].startswith(f"{self.origin}/"))
            return [term_at(self.knowledge, found) for found in paths]
        return []

    def _kind(self, name: str) -> Kind | None:
        return self.around.kind(name) if self.around else None

    def _kinds(self) -> list[Term]:
        return Names(self.around).kinds() if self.around else []

    def _members(self, kind: Kind | None) -> list[Term]:
        return Names(self.around).members(kind) if self.around and kind else []

    def _modules(self) -> list[Term]:
        game = FilePath(self.knowledge.composition.bundle.game.name).parent if self.knowledge else self.file.parent
        folders = game / "modules", self.file.parent, self.file.parent.parent / "modules"
        near = {name: file for folder in folders for name, file in module_files(folder).items() if file != self.file}
        return self._files({name: file for name, file in near.items() if peek(file).text("module")}, "module")

    def _files(self, files: dict[str, FilePath], sort: str, letters: str = "") -> list[Term]:
        self.cursor = self.cursor.widened(f"-{letters}")
        heads = {name.lower(): (name, peek(file)) for name, file in files.items()}
        return [
            Term(
                name,
                "file",
                head.text("title", sort),
                head.text("about").strip(),
                Span(head.span.source, 0, 0),
                (),
                as_is,
            )
            for name, (as_is, head) in heads.items()
        ]

    def _with_colon(self, terms: list[Term]) -> list[Term]:
        has_colon = re.match(r"[^,}]*:", self.cursor.rest_of_line)
        return terms if has_colon else [replace(term, insert=f"{term.name}: ") for term in terms]

    def _schema(self) -> Schema:
        is_change = self.cursor.path != self.cursor.keys[-len(self.cursor.path) :] and bool(self.cursor.path)
        return _schema_at("game", self.cursor.path) if is_change else _schema_at(self.sort, self.cursor.keys)


@cache
def _definitions() -> dict[str, Schema]:
    definitions: dict[str, Schema] = schema_for()["$defs"]
    return definitions


def _resolved(schema: object) -> Schema:
    if not isinstance(schema, dict):
        return {}
    merged = _resolved(_definitions()[schema["$ref"].rpartition("/")[2]]) if "$ref" in schema else {}
    for form in schema.get("anyOf", ()):
        merged |= _resolved(form)
    return merged | schema


def _schema_at(sort: str, keys: Path) -> Schema:
    schema = _resolved(_definitions()[sort])
    for key in keys:
        inner = schema.get("properties", {}).get(key) or schema.get("additionalProperties")
        schema = _resolved(schema.get("items") if key == ITEM else inner)
    return schema


def _keys_of(schema: Schema) -> list[Term]:
    keys = schema.get("properties", {})
    return [Term(key, "key", about=_resolved(inner).get("description", "")) for key, inner in keys.items()]


def _allowed(schema: Schema) -> list[Term]:
    fixed = ["true", "false"] if schema.get("type") == "boolean" else [schema["const"]] if "const" in schema else []
    return [Term(str(word), "keyword", about=schema.get("description", "")) for word in schema.get("enum", fixed)]
