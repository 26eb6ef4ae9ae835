"""What games and modules say about themselves, and the order that follows from it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from riad.composition.codes import INCOMPATIBLE, MISSING_MODULE, MODULE_CYCLE, UNKNOWN_MODULE, WRONG_GAME, WRONG_VERSION
from riad.diagnostics import Report, did_you_mean
from riad.reading import Mapping, Scalar
from riad.reading.codes import DUPLICATE
from riad.reading.positions import part_of

_REQUIREMENT = re.compile(r"([\w-]+) *([<>=!~].*)")


@dataclass(frozen=True)
class ModuleInfo:
    """The head of a module's file."""

    name: str
    title: str
    version: str = ""
    requires: tuple[str, ...] = ()
    conflicts: tuple[str, ...] = ()
    overrides: tuple[str, ...] = ()
    about: str = ""
    game: str = ""
    in_all: bool = True
    corrections: bool = False
    options: dict[str, str] = field(default_factory=dict, hash=False)  # each with its default, as written
    file: str = ""
    author: str = ""
    license: str = ""
    homepage: str = ""
    ranges: dict[str, str] = field(default_factory=dict, hash=False)  # the versions that it asks for, by module

    @property
    def edition(self) -> str:
        """Its name and version."""
        return f"{self.name} {self.version}".strip()


def module_info(document: Mapping) -> ModuleInfo:
    name = document.text("module").lower()
    return ModuleInfo(
        name=name,
        title=document.text("title") or name,
        version=document.text("version"),
        requires=names_under(document, "requires"),
        conflicts=names_under(document, "conflicts"),
        overrides=names_under(document, "overrides"),
        about=document.text("about").strip(),
        game=document.text("game").lower(),
        in_all="in_all" not in document.entries or document.flag("in_all"),
        corrections=document.flag("corrections"),
        options=option_defaults(document),
        file=document.span.file,
        author=document.text("author"),
        license=document.text("license"),
        homepage=document.text("homepage"),
        ranges={name.text.lower(): wanted.text for name, wanted in _ranges(document)},
    )


def option_defaults(document: Mapping) -> dict[str, str]:
    defaults = {}
    for name, node in document.mapping("options").entries.items():
        default = node.entries.get("default") if isinstance(node, Mapping) else node
        if default and name not in ("assumed", "reading", "source"):
            defaults[name.lower()] = default.span.text
    return defaults


def mentions(document: Mapping, key: str) -> list[Scalar]:
    """The module names under a key: one, a list, or the keys of a mapping."""
    written = [*document.scalars(key), *document.mapping(key).keys.values()]
    names = ((name, _REQUIREMENT.fullmatch(name.text)) for name in written)
    return [part_of(name, *found.span(1)) if found else name for name, found in names if name.text]


def _ranges(document: Mapping) -> list[tuple[Scalar, Scalar]]:
    """Each required module that has a range of versions: `bees >= 1.2`, or `{bees: ">= 1.2"}`."""
    listed = ((each, _REQUIREMENT.fullmatch(each.text)) for each in document.scalars("requires"))
    ranges = [(part_of(each, *found.span(1)), part_of(each, *found.span(2))) for each, found in listed if found]
    mapped = document.mapping("requires")
    return ranges + [
        (key, wanted) for name, key in mapped.keys.items() if (wanted := mapped.scalar(name)) and wanted.text
    ]


def _check_version(name: str, other: Mapping, wanted: Scalar, report: Report) -> None:
    from packaging.specifiers import InvalidSpecifier, SpecifierSet  # slow to import, and seldom needed
    from packaging.version import InvalidVersion, Version

    needs = f"`{name}` requires `{other.text('module')}` {wanted.text}"
    related = [(other.entries.get("version", other.entries["module"]).span, "the one that is loaded")]
    try:
        if not SpecifierSet(wanted.text).contains(Version(other.text("version")), prereleases=True):
            report.add(WRONG_VERSION.at(wanted.span, f"{needs}, and it is {other.text('version')}", related=related))
    except InvalidSpecifier:
        hint = 'write one such as ">= 1.2", "== 1.*" or ">= 1.2, < 2"'
        report.add(WRONG_VERSION.at(wanted.span, f"`{wanted.text}` is no range of versions", hint))
    except InvalidVersion:
        hint = "give it one such as `version: 1.2`, or ask for no range"
        report.add(WRONG_VERSION.at(wanted.span, f"{needs}, and it has no version number", hint, related))


def names_under(document: Mapping, key: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name.text.lower() for name in mentions(document, key)))


def ordered_modules(documents: Iterable[Mapping], game: str, report: Report) -> dict[str, Mapping]:
    """The modules by name: each after those it requires, and otherwise in alphabetical order."""
    modules: dict[str, Mapping] = {}
    for document in documents:
        name = document.text("module").lower()
        if first := modules.get(name):
            message, related = f"two files are the module `{name}`", [(first.entries["module"].span, "the other")]
            report.add(DUPLICATE.at(document.entries["module"].span, message, "load only one of them", related))
        else:
            modules[name] = document
    for name, document in modules.items():
        _check_company(name, document, modules, game, report)
    ordered: dict[str, Mapping] = {}
    needs = {name: modules.keys() & names_under(modules[name], "requires") for name in sorted(modules)}
    while needs:
        name = next((name for name, needed in needs.items() if needed <= ordered.keys()), next(iter(needs)))
        ordered[name] = modules[name]
        del needs[name]
    return ordered


def reached(names: Iterable[str], modules: dict[str, Mapping], *keys: str) -> frozenset[str]:
    """These modules, and all that they lead to through the keys, as far as they are loaded."""
    found: set[str] = set()
    waiting = list(names)
    while waiting:
        if (name := waiting.pop()) in modules and name not in found:
            found.add(name)
            waiting.extend(other for key in keys for other in names_under(modules[name], key))
    return frozenset(found)


def check_spelling(name: Scalar, known: frozenset[str], report: Report) -> None:
    """A module that isn't here may be somebody else's, so only a near miss is worth a warning."""
    written = name.text.lower()
    similar = [other for other in known if abs(len(other) - len(written)) <= 2]
    if written not in known and (hint := did_you_mean(written, similar)):
        report.add(UNKNOWN_MODULE.at(name.span, f"no module `{name.text}` is known", hint))


def _check_company(name: str, document: Mapping, modules: dict[str, Mapping], game: str, report: Report) -> None:
    if (meant := document.text("game")).lower() != game:
        message = f"`{name}` is a module for `{meant}`, and the game is `{game}`"
        report.add(WRONG_GAME.at(document.entries["game"].span, message, did_you_mean(meant, [game])))
    for needed in mentions(document, "requires"):
        if needed.text.lower() not in modules:
            hint = f"its file must say `module: {needed.text}`"
            report.add(MISSING_MODULE.at(needed.span, f"`{name}` requires `{needed.text}`, which isn't loaded", hint))
    for needed, wanted in _ranges(document):
        if found := modules.get(needed.text.lower()):
            _check_version(name, found, wanted, report)
    for other in (*mentions(document, "requires"), *mentions(document, "overrides")):
        if name in reached([other.text.lower()], modules, "requires", "overrides"):
            message = f"`{name}` comes after `{other.text}`, which in turn comes after `{name}`"
            report.add(MODULE_CYCLE.at(other.span, message, "drop one of the two; `with` may do instead"))
    for other in mentions(document, "conflicts"):
        if rival := modules.get(other.text.lower()):
            reason = document.mapping("conflicts").text(other.text).strip()
            message = f"`{name}` can't be played with `{other.text}`" + (f": {reason}" if reason else "")
            related = [(rival.entries["module"].span, "which is loaded")]
            report.add(INCOMPATIBLE.at(other.span, message, "leave one of them out", related))
