"""Warnings for what is legal but surely unmeant. Each is certain: where in doubt, nothing is said."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from riad.checking.wrapping import calls_original
from riad.composition.codes import NO_CHANGE
from riad.composition.finding import is_within, module_files
from riad.diagnostics import Diagnostic, RulesError
from riad.model import Kind, Model, Site, Store
from riad.model.things import bare
from riad.reading import read_source
from riad.rules import Rules
from riad.syntax import tree
from riad.workbench.codes import ANSWER_IGNORED, GAIN_REPLACED, NEVER_RUNS, NEVER_SET, NEVER_TRUE, NEVER_USED
from riad.workbench.conditions import contradiction

_ROOTS = ("setup", "play", "winners", "ranking", "players", "start_player")
_IDLE_CHANGES = {"add": 0, "subtract": 0, "multiply by": 1}
_WORD = re.compile(r"\w+")
_COMMENT = re.compile(r"(?:^|\s)#.*")


def lint(rules: Rules) -> list[Diagnostic]:
    """The warnings that need the whole checked ruleset. `rules.warnings` has the others."""
    model, library = rules.model, rules.bundle.library
    texts = [*(file.text for file in rules.bundle.files), *_other_modules(rules)]
    text = _COMMENT.sub("", "\n".join(texts)).lower()
    nodes = [node for parsed in model.trees.values() for node in tree.walk(parsed)]
    found = [
        *_never_used(model, Counter(_WORD.findall(text))),
        *_never_set(model, nodes),
        *_never_live(model),
        *dict.fromkeys(_ignored_answers(model)),
        *dict.fromkeys(_replaced_gains(model)),
        *(fault for node in nodes for fault in _in_node(model, node)),
        *(fault for parsed in model.trees.values() for block in _blocks(parsed) for fault in _in_block(block)),
    ]
    return [fault for fault in found if not (library and fault.file == library.name)]


def _other_modules(rules: Rules) -> Iterator[str]:
    """The game's modules that aren't loaded. What only they use is there for them."""
    folder = Path(rules.bundle.game.name).parent
    for name, path in module_files(folder / "modules").items():
        if name not in rules.modules and is_within(path, folder):
            with suppress(RulesError):
                yield read_source(path, name).text


def _never_used(model: Model, spelt: Counter[str]) -> Iterator[Diagnostic]:
    """A name that is written again anywhere may be used there: by `copies`, a caption, or a part that isn't loaded."""
    symbols: list[Site | Store] = [*model.sites.values(), *model.stores]
    for symbol in symbols:
        name = bare(symbol.name.rpartition(".")[2])
        hooks = len({hook.rule.span for hook in symbol.hooks}) if isinstance(symbol, Site) else 0
        if symbol.sort in ("gain", "lose", "pay", "branch", "stock", "limit", "flow") or name in (*_ROOTS, "limit"):
            continue
        is_implied = symbol in model.token_zones or symbol.name in model.automata.values()
        if symbol not in model.uses and not is_implied and spelt[name] <= 1 + hooks:
            runs = isinstance(symbol, Site) and symbol.routine.sort != "function"
            hint = "call it from a phase, an action or a hook" if runs else "use it in a rule, or take it out"
            yield NEVER_USED.at(symbol.span, f"no rule {'runs' if runs else 'uses'} the {symbol.sort} `{name}`", hint)
    for kind in model.kinds.values():
        if (
            kind.zones
            and kind.members
            and model.token_zones.isdisjoint(kind.zones)
            and not _is_handled(model, kind, spelt)
        ):
            message = f"no rule takes any {kind.title} out of the box"
            hint = f"at set-up, `move every {bare(kind.name)} to {bare(kind.zones[0].name)}`"
            yield NEVER_USED.at(kind.span, message, hint)


def _is_handled(model: Model, kind: Kind, spelt: Counter[str]) -> bool:
    return kind in model.uses or any(thing.filled or spelt[bare(thing.entry)] > 1 for thing in kind.members)


def _never_set(model: Model, nodes: list[tree.Node]) -> Iterator[Diagnostic]:
    targets = (node.target for node in nodes if isinstance(node, tree.Set | tree.Add | tree.Subtract))
    written = {bare(word.text) for target in targets for word in tree.walk(target) if isinstance(word, tree.Word)}
    for store in model.stores:
        is_read = store.sort == "variable" and store in model.uses
        if is_read and bare(store.name) not in written and "start" not in store.node.entries:
            related = [(next(iter(model.uses[store])), "read here")]
            hint = "change it with `set`, `add` or `subtract`, or make it a value"
            yield NEVER_SET.at(store.span, f"no rule changes `{bare(store.name)}`", hint, related)


def _never_live(model: Model) -> Iterator[Diagnostic]:
    for kind in model.kinds.values():
        if kind.zones and not any(zone.node.flag("active") for zone in kind.zones):
            rules = (rule for node in (kind.node, *(t.node for t in kind.members)) for rule in node.listed("rules"))
            if first := next(rules, None):
                message = f"the rules of a {kind.title} are never live, since none of its zones is active"
                yield NEVER_RUNS.at(first.span, message, "give a zone `active: true`", [(kind.zones[0].span, "a zone")])


def _replacements(site: Site) -> Iterator[tree.Instead]:
    """Those that never run what they replace."""
    rules = (hook.rule for hook in site.hooks)
    return (rule for rule in rules if isinstance(rule, tree.Instead) and not calls_original(rule.body))


def _ignored_answers(model: Model) -> Iterator[Diagnostic]:
    for choice in (site for site in model.sites.values() if len(site.branches) > 1):
        for rule in _replacements(next(iter(choice.branches.values()))):
            if isinstance(rule.target, tree.NamedTarget) and rule.target.part is None:
                name = rule.target.word.text
                message = f"the player still picks an option of `{name}`, and then this runs in its place"
                hint = f"to skip the question too, write `instead of choosing {name}`"
                yield ANSWER_IGNORED.at(rule.target.span, message, hint)


def _replaced_gains(model: Model) -> Iterator[Diagnostic]:
    for site in (site for site in model.sites.values() if site.sort == "gain"):
        assert site.subject
        name, triggers = (
            bare(site.subject.entry),
            [hook.rule for hook in site.hooks if isinstance(hook.rule, tree.Trigger)],
        )
        for rule in _replacements(site):
            gains = [step.amounts for step in rule.body if isinstance(step, tree.Gain)]
            words = {word.text for word in tree.walk(tuple(gains)) if isinstance(word, tree.Word)}
            hint = f"write `modify {rule.target.span.text} to {' and '.join(each.span.text for each in gains)}`"
            if words & {name, f"{name}s", "what"} and not rule.when:
                yield GAIN_REPLACED.at(rule.target.span, "this gains what it replaces, and so sets itself off", hint)
            elif gains and triggers:
                message, related = f"triggers still take this for a gain of {name}", [(triggers[0].span, "one of them")]
                yield GAIN_REPLACED.at(rule.target.span, message, hint, related)


def _in_node(model: Model, node: tree.Node) -> Iterator[Diagnostic]:
    for name in ("condition", "when", "trailing_when"):
        condition = getattr(node, name, None)
        if condition and (reason := contradiction(model, condition)):
            yield NEVER_TRUE.at(condition.span, f"this never holds: {reason}")
    match node:
        case tree.Change(operation=word, operand=tree.Number(value=value)) if _IDLE_CHANGES.get(word.text) == value:
            yield NO_CHANGE.at(node.span, f"`{node.span.text}` leaves the value as it was")


def _in_block(block: tuple[tree.Node, ...]) -> Iterator[Diagnostic]:
    for step, following in pairwise(block):
        if isinstance(step, tree.EndGame):
            yield NEVER_RUNS.at(following.span, "the game has ended before this step", "put it before `end game`")
        elif isinstance(step, tree.EndWith):
            yield NEVER_RUNS.at(
                following.span, "the result has been given before this step", "put it before `end with`"
            )
    for at, step in enumerate(block):
        if isinstance(step, tree.Let):
            later = (word.text for word in tree.walk(block[at + 1 :]) if isinstance(word, tree.Word))
            if step.word.text not in later:
                hint = "`let` names a value for the rest of its block; `set` changes a variable"
                yield NEVER_USED.at(step.word.span, f"no later step uses `{step.word.text}`", hint)


def _blocks(parsed: object) -> Iterator[tuple[tree.Node, ...]]:
    """The lists of steps inside it. One in a YAML list or in parentheses may go on beyond its end, so isn't judged."""
    for node in tree.walk(parsed):
        for name in ("body", "otherwise") if not isinstance(node, tree.Group) else ():
            if isinstance(block := getattr(node, name, None), tuple):
                yield block
    if isinstance(parsed, tuple) and len(parsed) > 1:
        yield parsed
