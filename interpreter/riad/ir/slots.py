"""The fixed slots at the front of a state. The pieces' places, the stores and the masks of live rules follow them.

Both engines number their slots alike. In Python a state is one list of integers and tuples, so a shallow copy is an
independent one.
"""

from typing import Any

State = list[Any]

# About the game, but no part of the position. The history, the log and the ledger are linked lists: (entry, older).
BUDGET = 0  # the steps left in this move, shared with the copies that look-ahead makes
HISTORY = 1  # decisions and outcomes of chance
LOG = 2  # events, if the game keeps a log
LEDGER = 3  # points: (player, amount, reason)
SEED = 4
STREAM_USES = 5  # uses of each source of chance, by name; replaced, never changed
SCRIPT = 6  # outcomes of chance that a scenario has fixed
TOGETHER = 7  # where a round of secret choices began
LEARNED = 8  # the players to whom the last move showed something, as bits
LOTS = 9  # each time that pieces were mixed: which lots went in, and who knew which of the other pieces
WATCH = 10  # None, or whether the invariants are being checked yet
ASKS_ALL = 11  # whether a game that keeps a log stops at forced decisions too
ANSWERS = 12  # left by a routine that stops at a decision: those that its tests allow
ROUNDS = 13  # in the lab: which rounds to note, how often they were met, and the standings so far

# The position starts here.
HEAD = 14  # how many unfinished heads enclose the running step, plus the marks below
QUEUE = 15  # the `after` triggers that wait for the head's end
PLAYERS = 16  # the players in this game; their ids count from 1
FIXED = 17

NEVER_RELEASED = 1 << 9  # in HEAD, in a test: no head ends here, so no trigger runs
DEPENDENT = 1 << 10  # in HEAD: a caller's later requirements read what the running step writes
SECRET = 1 << 20  # in HEAD: and those requirements read a secret

DECLINED = -(1 << 62)  # the answer that turns down an optional decision
MAX_PLAYERS = 16
MOST_ROUNDS = 1000  # that are noted of one game
LIVE_BITS = 60  # in one mask of the components whose rules are live

# A piece's slot packs the players who know where it is, the slot of its zone (0 for the box), and its lot.
PLACE_SHIFT = MAX_PLAYERS + 1
LOT_SHIFT = PLACE_SHIFT + 20
KNOWN = (1 << PLACE_SHIFT) - 1
PLACE = (1 << 20) - 1
