"""A thing's colour, shape and icon, on the table and in print."""

from __future__ import annotations

import re

from riad.model import fields
from riad.model.game import Model
from riad.model.things import Thing, bare

COLOURS = {
    "beige": "#dcc69a", "black": "#2b2b30", "blue": "#2f6fce", "brown": "#8a5a33", "gold": "#d4a62a",
    "gray": "#8d9199", "green": "#3c9a4b", "grey": "#8d9199", "orange": "#ee8a25", "pink": "#ee8fb9",
    "purple": "#8752b5", "red": "#d23b34", "silver": "#c3c7cf", "turquoise": "#26b5b8", "white": "#fcfbf7",
    "yellow": "#f3cf35",
}  # fmt: skip
SHAPES = (
    "circle",
    "square",
    "diamond",
    "triangle",
    "hexagon",
    "drop",
    "card",
    "pawn",
    "dome",
    "arch",
    "plinth",
    "house",
    "castle",
)


def hint(model: Model, thing: Thing, key: str) -> str:
    """Its own, or else that of the first thing that its fields name."""
    if own := _own(thing, key):
        return own
    named = (fields.member(model, thing, name) for name in thing.kind.fields)
    # A picture stands for one thing only, and a colour for all that goes with it.
    relatives = (other for other in named if other and (key == "colour" or not other.kind.counted))
    return next(filter(None, (_own(other, key) for other in relatives)), "")


def _own(thing: Thing, key: str) -> str:
    shared = thing.kind.node.mapping("look")
    written = thing.node.mapping("look").text(key) or shared.mapping(key).text(bare(thing.entry)) or shared.text(key)
    if key == "colour":
        return colour_code(written) or colour_code(bare(thing.entry))
    return written[:3] if key == "icon" else written.lower() if written.lower() in SHAPES else ""


def colour_code(text: str) -> str:
    """Only what is known to be a colour reaches a page's styles."""
    text = text.lower()
    if re.fullmatch("#[0-9a-f]{3}", text):
        return "#" + "".join(digit * 2 for digit in text[1:])
    return text if re.fullmatch("#[0-9a-f]{6}", text) else COLOURS.get(text, "")
