"""How near two spellings are."""

import re
from itertools import count

ARTICLES = ("the", "a", "an")  # English that slips into rules, and is no misspelling
_MOST_SLIPS = 3


def one_slip_apart(one: str, other: str) -> bool:
    """Whether a letter is dropped, added or replaced, or two neighbours are swapped."""
    return one != other and abs(len(one) - len(other)) <= 1 and _within(one, other, 1)


def is_near(written: str, name: str) -> bool:
    """Whether the name may well be meant: it is a few slips away, or one is the other's start or some of its words."""
    shorter, longer = sorted((written, name), key=len)
    if len(shorter) > 3 and longer.startswith(shorter):
        return True
    words, other_words = (set(re.findall(r"[^\W_]+", each)) for each in (shorter, longer))
    if words and words <= other_words:
        return True
    slips = min(len(longer) // 3, _MOST_SLIPS)
    return _within(written, name, slips) or _within(written.removesuffix("s"), name.removesuffix("s"), slips)


def _within(one: str, other: str, slips: int) -> bool:
    if one == other or not slips:
        return one == other
    same = next(at for at in count() if one[at : at + 1] != other[at : at + 1])
    one, other = one[same:], other[same:]
    rests = [(one[1:], other), (one, other[1:]), (one[1:], other[1:])]
    if one[:2] == other[1::-1]:
        rests.append((one[2:], other[2:]))
    return any(_within(*rest, slips - 1) for rest in rests)
