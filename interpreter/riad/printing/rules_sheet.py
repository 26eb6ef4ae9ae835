"""What modules add to a game and change in it, for the players."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from riad.documents.pages import Page, Rule, Section, word_table
from riad.ir.types import NUMBER
from riad.model import Model, Site, Thing
from riad.model.things import bare, in_words
from riad.phrasebook import capital, inflected, listed, lower, mended, say, sentence
from riad.printing.cards import authors, cards_of
from riad.rules import Rules
from riad.words.faces import Line, face_of, site_words
from riad.words.hooks import hook_words
from riad.words.values import is_term, written_words
from riad.words.voice import Voice, by_phrase, deed

_FEW_CARDS = 16  # of a kind; the words of more are left to the cards themselves
_HEAD = ("", "")
Row = list[str]


def rules_sheet(base: Rules, rules: Rules) -> Page:
    modules = [module for module in rules.composition.modules if module.name not in base.modules]
    old, new = base.model, rules.model
    added = [thing for thing in _entries(new) if thing.label not in {each.label for each in old.things.values()}]
    standing = [hook for hook in new.hooks if not hook.carrier and hook.origin and hook.origin not in base.modules]
    fresh = [site for name, site in new.sites.items() if name not in old.sites and not site.subject]
    rows = {
        "changes": [*_changes(old, new)],
        "options": [_option(new, site) for site in fresh if site.sort == "branch" and not site.offered_by],
        "steps": [_step(new, site) for site in fresh if site.sort in ("action", "procedure", "phase")],
        "terms": [*_counters(old, new), *_terms(new, fresh)],
        "components": [*_components(rules, added)],
    }
    sections = [
        Section(say("print.adds"), _counted(added)),
        Section(say("print.leaves_out"), _left_out(old, new)),
        Section(say("print.rules"), rules=[Rule(hook_words(new, hook)) for hook in standing]),
        *(Section(say(f"print.{key}"), tables=word_table(_HEAD, each)) for key, each in rows.items()),
    ]
    needs = [f"{name} {each.ranges.get(name, '')}".strip() for each in modules for name in each.requires]
    remarks = [
        say("print.for_game", game=listed([rules.title, *dict.fromkeys(needs)])),
        *(each.about for each in modules),
    ]
    credits = (each for it in modules for each in (it.edition, it.author, it.license, it.homepage))
    title = listed([capital(each.title) for each in modules]) if modules else rules.title
    kept = [each for each in sections if each.remarks or each.rules or each.tables]
    return Page(title, [*filter(None, remarks)], kept, footer=" · ".join(filter(None, credits)))


def _entries(model: Model) -> list[Thing]:
    return [thing for thing in model.things.values() if thing is thing.copies[0] and thing.kind.name != "player"]


def _counted(things: list[Thing]) -> list[str]:
    counts = Counter(thing.kind for thing in things for _ in thing.copies if thing.kind.zones)
    words = [
        f"{n} {lower(kind.title) if n == 1 else inflected('plural', lower(kind.title))}" for kind, n in counts.items()
    ]
    words += [inflected("plural", thing.short_title) for thing in things if thing.kind.counted]
    return [sentence(listed(words))] if words else []


def _left_out(old: Model, new: Model) -> list[str]:
    kept = {thing.label for thing in new.things.values()}
    gone = [thing.title for thing in _entries(old) if thing.label not in kept]
    gone += [f"“{site.title}”" for name, site in old.sites.items() if name not in new.sites and site.sort == "branch"]
    rules = {hook.traced.owner for hook in new.hooks}
    dropped = [hook_words(old, hook) for hook in old.hooks if not hook.carrier and hook.traced.owner not in rules]
    return [sentence(listed(gone))] * bool(gone) + dropped


def _changes(old: Model, new: Model) -> Iterator[Row]:
    def changed(name: str, was: str, now: str) -> list[Row]:
        return [[capital(name), say("print.was", now=sentence(now), was=sentence(was))]] * (was != now)

    if old.players != new.players:
        yield from changed(say("things.player_count"), *(f"{it.players[0]} to {it.players[-1]}" for it in (old, new)))
    before = {thing.label: thing for thing in _entries(old)}
    for thing in (thing for thing in _entries(new) if thing.label in before and authors(thing)):
        was, now = _face_lines(old, before[thing.label]), _face_lines(new, thing)
        former = {line.label: line.text for line in was if line.label}
        differing = [line for line in now if line not in was]
        if len(was) == len(now) and differing and all(line.label in former for line in differing):
            told = (
                say("print.change", label=it.label, now=it.text.rstrip("."), was=former[it.label]) for it in differing
            )
            yield [_with_kind(thing), " ".join(map(sentence, told))]
        else:
            yield from changed(_with_kind(thing), _whole_face(old, before[thing.label]), _whole_face(new, thing))
    for name, site in new.sites.items():
        if name in old.sites and not site.subject and site.sort != "field":
            yield from changed(_name(new, site), _meaning(old, old.sites[name]), _meaning(new, site))
    standing = {hook.traced.owner: hook for hook in old.hooks if not hook.carrier}
    for hook in (hook for hook in new.hooks if not hook.origin and standing.get(hook.traced.owner)):
        words = [
            " ".join(hook_words(it, each) for each in it.hooks if each.traced.owner == hook.traced.owner)
            for it in (old, new)
        ]
        yield from changed(in_words(hook.traced.owner), *words)


def _meaning(model: Model, site: Site) -> str:
    return written_words(site.node.entries["rows"], Voice(model)) if site.sort == "table" else site_words(model, site)


def _face_lines(model: Model, thing: Thing) -> list[Line]:
    face = face_of(model, thing)
    copies = [Line("", say("print.copies", count=len(thing.copies)))] * (len(thing.copies) > 1)
    return [*copies, *face.traits, *face.costs, *face.lines]


def _whole_face(model: Model, thing: Thing) -> str:
    return " ".join(sentence(str(line)) for line in _face_lines(model, thing))


def _with_kind(thing: Thing) -> str:
    is_named = thing.kind.title.lower() in thing.short_title.lower()
    name = f"{thing.kind.title} {bare(thing.entry)}" if bare(thing.entry).isdigit() else thing.short_title
    return capital(name if is_named else f"{name}, {lower(thing.kind.title)}")


def _name(model: Model, site: Site) -> str:
    is_step = site.routine.sort != "function" and site.sort != "branch"
    return capital(mended(deed(site, {}, Voice(model)) if is_step else by_phrase(site, {}, Voice(model)) or site.title))


def _option(model: Model, site: Site) -> Row:
    choice, condition = model.sites[site.name.rpartition(".")[0]], site.node.entries.get("when")
    voice = Voice(model).inside(site)
    only_if = sentence(say("steps.require", condition=written_words(condition, voice))) if condition else ""
    moment = sentence(say("print.when", deed=deed(choice, {}, Voice(model))))
    return [capital(site.title), " ".join(filter(None, (moment, only_if, site_words(model, site))))]


def _step(model: Model, site: Site) -> Row:
    return [_name(model, site), site_words(model, site)]


def _terms(model: Model, sites: list[Site]) -> Iterator[Row]:
    """Plain numbers and costs stand in the rules themselves."""
    for site in sites:
        if site.sort in ("option", "table") or (site.sort == "value" and (not site.plain or is_term(site))):
            yield [_name(model, site), sentence(_meaning(model, site))]


def _counters(old: Model, new: Model) -> Iterator[Row]:
    known = {store.name for store in old.stores}
    for store in new.stores:
        is_shown = store.sort == "variable" and not (store.is_internal or store.node.mapping("look").flag("hidden"))
        if is_shown and store.name not in known and store.type == NUMBER:
            start, name = store.node.entries.get("start"), lower(store.title)
            name = by_phrase(store, {}, Voice(new)) or say(
                "things.your" if store.per_player else "things.the", name=name
            )
            yield [capital(name), sentence(say("print.starts", value=written_words(start, Voice(new)) if start else 0))]


def _components(rules: Rules, added: list[Thing]) -> Iterator[Row]:
    cards = {card.thing for card in cards_of(rules)}
    counts = Counter(thing.kind for thing in cards)
    for thing in added:
        if (thing not in cards or counts[thing.kind] <= _FEW_CARDS) and (face := _whole_face(rules.model, thing)):
            yield [_with_kind(thing), face]
