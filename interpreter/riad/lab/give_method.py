"""Finds out how a ruleset's players come by a kind of component, by trying it."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress

from riad.bots import lineup, moves_by
from riad.diagnostics import RulesError, UsageError
from riad.ir.types import Member
from riad.lab.component_counts import own_zones
from riad.lab.python_games import pieces_in
from riad.model import Site, Store, Thing
from riad.model.things import bare
from riad.reading import Scalar
from riad.rules import Rules
from riad.runtime.game import Game
from riad.runtime.staging import Stage

Way = Site | Store | None  # steps to call, a zone to put it in, or a gain
_TRIAL_GAMES = 4


def way_to_give(rules: Rules, players: int, thing: Thing, via: str | None) -> Way:
    kind = thing.kind
    takers = _takers(rules, thing)
    zones = [zone for zone in own_zones(kind) if len(zone.per) == 1]
    if via is not None:
        known: list[Site | Store] = [*takers, *zones]
        for way in sorted(known, key=lambda way: way.name != via.lower()):
            if via.lower() in (way.name, bare(way.name)):
                return way
        choices = ", ".join(way.name for way in known) or "there are none"
        raise UsageError(
            f"--via takes steps whose one parameter is of the kind {kind.name}, or a player's zone: {choices}"
        )
    if kind.counted:
        return None
    if procedure := own_way(rules, players, thing):
        return procedure
    if not zones:
        raise UsageError(f"players hold no {kind.title}; if a procedure gives one, name it with --via")
    return zones[0] if len(zones) == 1 else _usual_zone(rules, players, zones)


def own_way(rules: Rules, players: int, thing: Thing) -> Site | None:
    """The ruleset's own way of taking one brings whatever goes with that. An action would ask for the price too."""
    procedures = (site for site in _takers(rules, thing) if site.sort == "procedure")
    return next((site for site in procedures if _leaves_it_with_the_player(rules, players, thing, site)), None)


def _takers(rules: Rules, thing: Thing) -> list[Site]:
    steps = (site for site in rules.model.sites.values() if site.sort in ("procedure", "action"))
    return [site for site in steps if [each.type for each in site.parameters] == [Member(thing.kind.name)]]


def way_words(way: Way, amount: int) -> str:
    return (
        f"through `{way.name}`" if isinstance(way, Site) else f"into `{way.name}`" if way else f"as a gain of {amount}"
    )


def _leaves_it_with_the_player(rules: Rules, players: int, thing: Thing, site: Site) -> bool:
    if not thing.kind.zones:
        return False
    steps = (
        f"let members = every {bare(thing.kind.name)}\nlet item = members[{thing.kind.members.index(thing) + 1}]\n"
        f"remove item\nreveal item\n{bare(site.name)}(item)"
    )
    try:
        stage = Stage(rules.phrases, players, 0)
        stage.run(Scalar.standalone(steps, "--give"), 0)
    except RulesError:
        return False
    zone = rules.model.zones.get(rules.machine.pieces.place(stage.state, thing.id))
    return zone is not None and zone.owner == 1 and zone.store in own_zones(thing.kind)


def _usual_zone(rules: Rules, players: int, zones: list[Store]) -> Store:
    """An active one in which they stay to the end; or else the first in which they outlast their owner's turn."""
    ending: set[Store] = set()
    arrivals: Counter[Store] = Counter()
    bots = lineup(rules, "random", players).bots(rules)
    for seed in range(_TRIAL_GAMES):
        first: dict[int, Store] = {}
        with suppress(RulesError):
            game = rules.new_game(players, seed)
            for seat, _ in moves_by(game, bots):
                first = _kept(game, zones, seat + 1) | first
            ending.update(_kept(game, zones, 0).values())
        arrivals.update(first.values())
    return max(
        zones, key=lambda zone: (zone.node.flag("active") and zone in ending, arrivals[zone], zone.node.flag("active"))
    )


def _kept(game: Game, zones: list[Store], acting: int) -> dict[int, Store]:
    """Where the pieces of all but the acting player lie."""
    others = [player for player in range(1, game.players + 1) if player != acting]
    return {
        piece: zone for zone in zones for player in others for piece in pieces_in(game, zone.first_slot + player - 1)
    }
