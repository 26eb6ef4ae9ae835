"""Saved games: the rules' text, the seed and the history, which together give the same game again."""

from riad.files import write_atomically
from riad.saves.files import read_save, write_save
from riad.saves.format import HUMAN, SavedGame
from riad.saves.replaying import Replay, replay, replay_under

__all__ = ["HUMAN", "Replay", "SavedGame", "read_save", "replay", "replay_under", "write_atomically", "write_save"]
