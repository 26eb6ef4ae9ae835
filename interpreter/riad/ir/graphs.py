"""What the searches on a board mean. runtime/graphs.c follows them step for step.

A place's row in a table is its id less `first`. A row of `links` holds pairs: where a step leads, and the thing that
must be allowed for it, which is that place itself or an edge. Each search is charged for as it goes, through `spend`.
"""

from __future__ import annotations

from collections.abc import Callable

from riad.ir.values import Fault, Items

Spend = Callable[[int], None]
MAX_TRAIL = 500  # edges, which bounds the depth of the search
MAX_LENGTH = 1_000_000_000_000  # of one edge, so that no sum overflows


def reach(spend: Spend, links: Items, first: int, starts: Items, allowed: Items, steps: int) -> Items:
    """The nearest come first."""
    spend(len(starts) + len(allowed))
    return tuple(_spread(spend, links, first, dict.fromkeys(filter(None, starts), 0), set(allowed), steps))


def regions(spend: Spend, links: Items, first: int, places: Items) -> Items:
    spend(len(places))
    left, found = set(places) - {0}, []
    for place in places:
        if place in left:
            found.append(tuple(_spread(spend, links, first, {place: 0}, left, len(places))))
            left.difference_update(found[-1])
    return tuple(found)


def _spread(spend: Spend, links: Items, first: int, found: dict[int, int], allowed: set[int], steps: int) -> list[int]:
    queue = list(found)
    for place in queue:
        if found[place] >= steps:
            break
        row = links[place - first]
        spend(len(row) // 2)
        for to, via in zip(row[::2], row[1::2], strict=True):
            if via in allowed and to not in found:
                found[to] = found[place] + 1
                queue.append(to)
    return queue


def shortest_path(spend: Spend, links: Items, first: int, ends: Items, allowed: Items, lengths: Items) -> Items:
    """What is allowed along the way, in order. Without `lengths`, each step is 1 long."""
    spend(len(allowed))
    start, goal = ends
    length_of = dict(zip(allowed, map(_bounded, lengths or [1] * len(allowed)), strict=True))
    costs, ways, waiting = {start: 0}, dict[int, tuple[int, int]](), [start] * bool(start)
    while waiting:
        spend(len(waiting) if lengths else 1)
        place = min(waiting, key=costs.__getitem__) if lengths else waiting[0]
        waiting.remove(place)
        if place == goal:
            path = []
            while place != start:
                place, via = ways[place]
                path.append(via)
            return tuple(path[::-1])
        row = links[place - first]
        spend(len(row) // 2)
        for to, via in zip(row[::2], row[1::2], strict=True):
            if via in length_of and (to not in costs or costs[place] + length_of[via] < costs[to]):
                waiting += [to] * (to not in costs)
                costs[to], ways[to] = costs[place] + length_of[via], (place, via)
    return ()


def longest_trail(spend: Spend, ends: Items, first: int, edges: Items, lengths: Items, stops: Items) -> Items:
    """A row of `ends` holds an edge's two. The first of the longest is given."""
    if len(edges) > MAX_TRAIL:
        raise Fault(f"a trail can be sought among at most {MAX_TRAIL} edges")
    spend(len(edges) + len(stops))
    length_of = dict(zip(edges, map(_bounded, lengths or [1] * len(edges)), strict=True))
    halves = [(edge, *pair) for edge in length_of if edge for pair in (ends[edge - first], ends[edge - first][::-1])]
    leaving: dict[int, list[tuple[int, int]]] = {}
    for edge, start, end in halves:
        leaving.setdefault(start, []).append((edge, end))
    trail: dict[int, None] = {}
    best: tuple[int, Items] = 0, ()

    def follow(edge: int, end: int, length: int) -> None:
        nonlocal best
        trail[edge] = None
        if length > best[0]:
            spend(len(trail))
            best = length, tuple(trail)
        for other, further in () if end in stops else leaving[end]:
            spend(1)
            if other not in trail:
                follow(other, further, length + length_of[other])
        del trail[edge]

    for edge, _, end in halves:
        follow(edge, end, length_of[edge])
    return best[1]


def _bounded(length: int) -> int:
    return max(0, min(length, MAX_LENGTH))
