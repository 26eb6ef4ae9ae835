"""Warns of the rules and components that never took effect."""

from __future__ import annotations

from riad.diagnostics import Diagnostic, Span
from riad.lab.check.codes import NO_EFFECT
from riad.lab.check.sightings import Sightings
from riad.model import Kind, Model, Thing
from riad.rules import Rules

Entry = tuple[str, Span]  # a name, and where it is written


def idle_entries(model: Model, seen: Sightings) -> dict[Entry, list[Thing]]:
    """Each with the components that it is on. Copies count as one, and one with rules is named by those."""
    entries = [((rule.owner, rule.span), rule.thing, index in seen.applied) for index, rule in enumerate(model.traced)]
    with_rules = {rule.thing for rule in model.traced}
    plain = (thing for thing in model.pieces if thing.kind.fields and thing not in with_rules)
    entries += [((thing.label, thing.span), thing, thing.id in seen.used) for thing in plain]
    effective = {entry for entry, _, took_effect in entries if took_effect}
    idle: dict[Entry, list[Thing]] = {}
    for entry, thing, _ in entries:
        if entry not in effective:
            idle.setdefault(entry, []).extend([thing] if thing else [])
    return idle


def without_effect(rules: Rules, seen: Sightings) -> list[Diagnostic]:
    """Components that never left the box have one cause, so those of one kind and file get one warning."""
    library, games = rules.bundle.library, f"{seen.games:,} game{'s' * (seen.games != 1)}"
    warnings = []
    boxed: dict[tuple[Kind, str], dict[str, Span]] = {}
    for (name, span), things in idle_entries(rules.model, seen).items():
        if library and span.file == library.name:
            continue
        if things and all(thing.kind.zones and thing.id not in seen.in_play for thing in things):
            for thing in things:
                boxed.setdefault((thing.kind, span.file), {}).setdefault(thing.label, span)
        else:
            warnings.append(NO_EFFECT.at(span, f"`{name}` never took effect in {games}"))
    for (kind, _), spans in boxed.items():
        first, *others = sorted(spans, key=lambda label: spans[label].start)
        more = f" and {len(others)} more of the kind `{kind.name}` in this file" if others else ""
        warnings.append(NO_EFFECT.at(spans[first], f"`{first}`{more} never left the box in {games}"))
    return sorted(warnings, key=lambda warning: (warning.span.file, warning.span.start))
