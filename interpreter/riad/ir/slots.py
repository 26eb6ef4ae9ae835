"""The fixed slots at the front of a state. Stocks, variables, zones and the pieces' places follow them.

A state is one list of integers and tuples, so a shallow copy is an independent one.
"""

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any

State = list[Any]

# About the game, but no part of the position. The log and the ledger are linked lists: (entry, older).
BUDGET = 0  # a one-item list of the steps left in this move, shared with the copies that look-ahead makes
HISTORY = 1  # decisions and chance outcomes, in pages
LOG = 2  # events, if the game keeps a log
LEDGER = 3  # points: (player, amount, reason)
SEED = 4
STREAM_USES = 5  # uses of each source of chance, by name; replaced, never changed
SCRIPT = 6  # outcomes of chance that a scenario has fixed
TOGETHER = 7  # where a round of secret choices began
LEARNED = 8  # the players to whom the last move showed something, as bits
GROUPS = 9  # how many groups of shuffled pieces there have been
WATCH = 10  # None, or whether the invariants are being checked yet
ANSWERS = 11  # left by a routine that stops at a decision: those that its tests allow

# The position starts here.
HEAD = 12  # how many unfinished heads enclose the running step, plus the marks below
QUEUE = 13  # the `after` triggers that wait for the head's end
PLAYERS = 14  # the players in this game; their ids count from 1
LIVE = 15  # at LIVE + player, a bit for each component whose rules are live; at LIVE itself, live for anyone

DEPENDENT = 1 << 10  # in HEAD: a caller's later requirements read what the running step writes
SECRET = 1 << 20  # in HEAD: and those requirements read a secret

DECLINED = -(1 << 62)  # the answer that turns down an optional decision
MAX_PLAYERS = 16


def reader(slots: Sequence[int]) -> Callable[[State], Sequence[Any]]:
    """Gives the contents of these slots at one go. `itemgetter` alone gives no sequence for fewer than two."""
    if len(slots) > 1:
        return itemgetter(*slots)
    return itemgetter(slice(slots[0], slots[0] + 1) if slots else slice(0))
