"""How near two spellings are."""

from itertools import count


def one_slip_apart(one: str, other: str) -> bool:
    """Whether a letter is dropped, added or replaced, or two neighbours are swapped."""
    if one == other or abs(len(one) - len(other)) > 1:
        return False
    same = next(at for at in count() if one[at : at + 1] != other[at : at + 1])
    one, other = one[same:], other[same:]
    swapped = one[:2] == other[1::-1] and one[2:] == other[2:]
    return swapped or one[1:] == other or one == other[1:] or one[1:] == other[1:]
