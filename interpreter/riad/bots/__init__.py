"""Bots: players that need no hints from a ruleset, and see only what their seat may know. See docs/bots.md."""

from riad.bots.decision import Bot, BotError, Decision
from riad.bots.lineup import DEFAULT_BOT, Lineup, lineup
from riad.bots.playing import MAX_DECISIONS, bot_move, moves_by, play_out

__all__ = [
    "DEFAULT_BOT",
    "MAX_DECISIONS",
    "Bot",
    "BotError",
    "Decision",
    "Lineup",
    "bot_move",
    "lineup",
    "moves_by",
    "play_out",
]
