"""What a word can stand for: how it is offered, what is said about it, and where it is declared."""

from __future__ import annotations

from dataclasses import dataclass
from textwrap import fill

from riad.checking.sites import is_step
from riad.composition.paths import Path, dotted, node_at
from riad.diagnostics import Span
from riad.ir.types import Type
from riad.lsp.analysis import Knowledge
from riad.model import Kind, Site, Store, Thing
from riad.model.things import bare
from riad.reading import Mapping, Scalar
from riad.words.faces import face_of, site_words
from riad.words.hooks import hook_words
from riad.workbench.hookpoints import hook_points
from riad.workbench.listing import listing
from riad.workbench.places import Places, path_of

_MOST_LINES = 30
_MOST_LISTED = 8
_WIDTH = 80


@dataclass(frozen=True)
class Term:
    """`path` is its entry in the composed rules, if it has one. `insert` is what to type, if not just the name."""

    name: str
    sort: str
    detail: str = ""
    about: str = ""
    span: Span | None = None
    path: Path = ()
    insert: str = ""
    type: Type | None = None


def term_for(symbol: Kind | Thing | Store | Site) -> Term:
    about = symbol.node.text("about").strip()
    if isinstance(symbol, Thing):
        name, kind = bare(symbol.entry), symbol.kind
        detail = bare(kind.name) + (f": {symbol.title}" if symbol.node.text("title") else "")
        entry = symbol.span.text.lower() if symbol.filled else symbol.entry
        return Term(name, "member", detail, about, symbol.span, ("components", kind.name, entry))
    name = bare(symbol.name.rpartition(".")[2])
    if isinstance(symbol, Kind):
        detail = f"{'counted ' * symbol.counted}kind, with {len(symbol.members)} members"
        return Term(name, "kind", detail, about, symbol.span, path_of(symbol))
    if isinstance(symbol, Store):
        per = f", per {' and '.join(bare(kind.name) for kind in symbol.per)}" if symbol.per else ""
        return Term(name, symbol.sort, f"{symbol.sort}: {symbol.type}{per}", about, symbol.span, path_of(symbol))
    parameters = ", ".join(f"{each.name}: {each.type}" for each in symbol.parameters[symbol.sort == "field" :])
    sort = "option of a choice" if symbol.sort == "branch" else symbol.sort
    detail = sort + (f" ({parameters})" if parameters else "") + (f": {symbol.result}" if symbol.result else "")
    shown = "field" if symbol.sort == "field" else "step" if is_step(symbol) else "value"
    return Term(name, shown, detail, about, symbol.span, path_of(symbol), type=symbol.result)


def term_at(knowledge: Knowledge, path: Path) -> Term:
    """An entry of the composed rules, as the last key of a path."""
    above, node = node_at(knowledge.composition.tree, path[:-1]), node_at(knowledge.composition.tree, path)
    key = above.keys.get(path[-1]) if isinstance(above, Mapping) else node
    about = node.text("about").strip() if isinstance(node, Mapping) else ""
    if isinstance(node, Mapping):
        node = next((found for main in ("is", "default", "title") if (found := node.scalar(main))), None)
    now = node.text.strip().partition("\n")[0][:80] if isinstance(node, Scalar) else ""
    name = bare(path[-1])
    return Term(name, "key", now, about, key.span if key else None, path, dotted((name,)))


def described(term: Term, knowledge: Knowledge | None, *, markdown: bool) -> str:
    """In Markdown, a ruleset's text stands only in code blocks, where it can't be taken for a link or an image."""

    def block(text: str, language: str = "text") -> str:
        return _fenced(text, language) if markdown else text

    head = f"{term.name}    {term.detail}".rstrip()
    if not (knowledge and term.path and node_at(knowledge.composition.tree, term.path)):
        is_own_text = term.span is None
        return "\n\n".join(filter(None, (block(head), term.about if is_own_text else block(term.about))))
    blocks = [block(head), block(fill(_words(knowledge, term.path), _WIDTH))]
    if len(term.path) > 1:
        lines = list(listing(knowledge.composition, [term.path]))
        blocks.append(block("\n".join(_first(lines, _MOST_LINES)), "yaml"))
        blocks.append(block("\n".join(_hook_lines(knowledge, term.path))))
    return "\n\n".join(filter(None, blocks))


def _words(knowledge: Knowledge, path: Path) -> str:
    """As players would read it. Rules with faults have no words."""
    model = knowledge.context.model
    if knowledge.context.report.has_errors or not knowledge.context.finished:
        return ""
    if path[0] == "rules":
        return " ".join(hook_words(model, hook) for hook in model.hooks if (hook.traced.owner,) == path[1:])
    if path[0] == "components" and len(path) == 3 and path[1] in model.kinds:
        things = (thing for thing in model.kinds[path[1]].members if thing.entry == path[2])
        return next((face_of(model, thing).text for thing in things), "")
    return next((site_words(model, site) for site in model.sites.values() if path_of(site) == path), "")


def _hook_lines(knowledge: Knowledge, path: Path) -> list[str]:
    model = knowledge.context.model
    points = hook_points(model, Places(knowledge.composition.tree), [path])
    points = [point for point in points if path_of(point.site) == path]
    hooks = {hook.rule.span: hook.traced.owner for point in points for hook in point.hooks}
    labelled = {
        "hook it with": [form for point in points for form in point.forms],
        "hooked by": list(dict.fromkeys(hooks.values())),
        "used by": list(dict.fromkeys(dotted(user) for point in points for user in point.users)),
    }
    return [f"{label}: {', '.join(_first(items, _MOST_LISTED))}" for label, items in labelled.items() if items]


def _first(items: list[str], most: int) -> list[str]:
    return items if len(items) <= most else [*items[:most], f"… and {len(items) - most} more"]


def _fenced(text: str, language: str) -> str:
    fence = "```"
    while fence in text:
        fence += "`"
    return f"{fence}{language}\n{text}\n{fence}" if text else ""
