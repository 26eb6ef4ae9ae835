"""From a game's files and its modules to one tree of rules, in which every value still knows its place."""

from riad.composition.bundle import Bundle, RulesFile
from riad.composition.composer import Composition, compose, compose_bundle
from riad.composition.finding import GameInfo, catalogue, file_sort, game_folder, game_info, home_game
from riad.composition.gathering import gather
from riad.composition.headers import ModuleInfo
from riad.composition.marks import Mark

__all__ = [
    "Bundle",
    "Composition",
    "GameInfo",
    "Mark",
    "ModuleInfo",
    "RulesFile",
    "catalogue",
    "compose",
    "compose_bundle",
    "file_sort",
    "game_folder",
    "game_info",
    "gather",
    "home_game",
]
