"""Keeps a game going when an author renames a component. Shuffles go by names, so a new name would be a new deal."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace

from riad.composition import Bundle
from riad.model import Model, Thing
from riad.saves import SavedGame

_KEY = ".formerly"


def lost_and_found(old: Model, new: Model) -> dict[str, list[str]]:
    """Each component that is gone, with the new ones of its kind. All go by their labels."""
    before, now = ({thing.label: thing for thing in model.pieces} for model in (old, new))
    fresh = [thing for label, thing in now.items() if label not in before]
    gone = (thing for label, thing in before.items() if label not in now)
    return {thing.label: [each.label for each in fresh if each.kind.name == thing.kind.name] for thing in gone}


def former_names(bundle: Bundle) -> dict[str, str]:
    return {path: name for path, name in bundle.settings if path.endswith(_KEY)}


def former_name(old: Thing, label: str) -> dict[str, str]:
    """The setting that has a component shuffled as it was."""
    return {f"components.{label}{_KEY}": old.chance_name.partition("#")[0]}


def still_there(names: Mapping[str, str], labels: set[str]) -> dict[str, str]:
    return {path: name for path, name in names.items() if path.removeprefix("components.").removesuffix(_KEY) in labels}


def with_former_names(bundle: Bundle, names: Mapping[str, str]) -> Bundle:
    return replace(bundle, settings=tuple((dict(bundle.settings) | dict(names)).items()))


def renamed(saved: SavedGame, old: Thing, label: str) -> SavedGame:
    name = re.compile(rf"(?<![\w/-]){re.escape(old.entry)}(?![\w/-])")
    entry = label.removeprefix(f"{old.kind.name}.")
    return replace(saved, history=tuple(each._replace(name=name.sub(entry, each.name)) for each in saved.history))
