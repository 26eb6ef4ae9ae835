"""Holds Catan against catanatron, and measures `greedy` in it, for docs/bots.md.

python tools/measure_catan.py [agreement] [catanatron] [scripted]
"""

import sys
from collections import Counter
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "support"))

from catanatron import Action, ActionType
from catanatron.players.search import VictoryPointPlayer
from catanatron.players.weighted_random import WeightedRandomPlayer
from measure_bots import mean

import riad
from catan_mirror import RESOURCES, Mirror, agreed_game
from riad.bots import bot_move, lineup
from riad.bots.population import MEMBERS

PRICES = {
    ActionType.BUILD_CITY: Counter(WHEAT=2, ORE=3),
    ActionType.BUILD_SETTLEMENT: Counter(WOOD=1, BRICK=1, SHEEP=1, WHEAT=1),
    ActionType.BUILD_ROAD: Counter(WOOD=1, BRICK=1),
    ActionType.BUY_DEVELOPMENT_CARD: Counter(SHEEP=1, WHEAT=1, ORE=1),
}


class Producer:
    """Builds where most is produced, lays roads toward such places, trades for what it lacks, and robs the leader."""

    def __init__(self, colour):
        self.color = colour

    def decide(self, game, offered):
        self._state, self._board = game.state, game.state.board
        seat = game.state.color_to_index[self.color]
        self._own = lambda key: game.state.player_state[f"P{seat}_{key}"]
        self._hand = Counter({each: self._own(f"{each}_IN_HAND") for each in RESOURCES})
        self._mine = [node for node, (colour, _) in self._board.buildings.items() if colour == self.color]
        self._can_settle = self._own("SETTLEMENTS_AVAILABLE") and self._board.buildable_node_ids(self.color)
        return max(offered, key=self._worth)

    def _yield(self, node):
        """In chances in 36, with a little more for a resource that it doesn't produce yet."""
        production = self._board.map.node_production
        known = {resource for each in self._mine for resource in production[each]}
        return sum(36 * chance + (resource not in known) for resource, chance in production[node].items())

    def _prospect(self, edge):
        ways = [(node, 1) for node in edge]
        ways += [(sum(it) - node, 0.6) for node in edge for it in self._edges_at(node) if it not in self._board.roads]
        return max(
            (share * self._yield(node) for node, share in ways if node in self._board.board_buildable_ids), default=0
        )

    def _edges_at(self, node):
        return {edge for tile in self._board.map.adjacent_tiles[node] for edge in tile.edges.values() if node in edge}

    def _lack(self, hand):
        """How many cards are missing for the nearest thing that it wants."""
        wanted = [ActionType.BUILD_SETTLEMENT if self._can_settle else ActionType.BUILD_ROAD]
        if self._own("CITIES_AVAILABLE") and self._own("SETTLEMENTS_AVAILABLE") < 5:
            wanted.append(ActionType.BUILD_CITY)
        return min((PRICES[each] - hand).total() for each in wanted)

    def _harm(self, spot, victim):
        tile, state = self._board.map.land_tiles[spot], self._state
        built = [self._board.buildings[node] for node in tile.nodes.values() if node in self._board.buildings]
        points = {it: state.player_state[f"P{seat}_VICTORY_POINTS"] for it, seat in state.color_to_index.items()}
        weights = ((1 + (sort == "CITY")) * (-20 if colour == self.color else points[colour]) for colour, sort in built)
        return sum(weights) * (6 - abs(7 - (tile.number or 1))) + points.get(victim, 0)

    def _worth(self, action):
        value, lack = action.value, self._lack(self._hand)
        match action.action_type:
            case ActionType.BUILD_CITY | ActionType.BUILD_SETTLEMENT:
                return 100 + self._yield(value)
            case ActionType.BUILD_ROAD:
                return self._prospect(value) - 50 * bool(self._can_settle and self._hand.total() < 8) + 0.1
            case ActionType.BUY_DEVELOPMENT_CARD:
                return 20 if lack > 1 or self._hand.total() > 7 else -1
            case ActionType.MARITIME_TRADE:
                after = self._hand - Counter(filter(None, value[:-1])) + Counter(value[-1:])
                return 30 if self._lack(after) < lack else -1
            case ActionType.MOVE_ROBBER:
                return self._harm(*value[:2])
            case ActionType.PLAY_YEAR_OF_PLENTY:
                return 50 - self._lack(self._hand + Counter(value))
            case ActionType.PLAY_MONOPOLY:
                return 40 - self._lack(self._hand + Counter({value: 3}))
            case ActionType.PLAY_KNIGHT_CARD | ActionType.PLAY_ROAD_BUILDING:
                return 60
        return 0


def against(sort, games):
    """One `greedy`, in each seat in turn, against three of a sort. Those discard at random, as in catanatron."""
    rules, won = riad.load("catan"), []
    bots = [lineup(rules, fit=member).bots(rules)[0] for member in range(MEMBERS)]
    for seed in range(games):
        game, random, plan = rules.new_game(4, seed), Random(seed), ()
        mirror = Mirror(game)
        while not game.is_over:
            if game.current_player == seed % 4:
                move = bot_move(bots[seed // 4 % MEMBERS], game)
            elif len(game.legal_moves()) == 1 or not mirror.runs:
                move = random.choice(game.legal_moves())
            else:
                runs: dict[Action, tuple[str, ...]] = {
                    action: run for run, action in mirror.runs.items() if run[: len(mirror.begun)] == mirror.begun
                }
                if not (mirror.begun and plan in runs.values()):
                    mirror.state.playable_actions = list(runs)  # its own list is for the seating that it began with
                    plan = runs[sort(mirror.state.current_color()).decide(mirror.peer, list(runs))]
                move = plan[len(mirror.begun)]
            game.apply(move)
            mirror.follow(game)
        won.append(game.winners == [seed % 4])
    print(f"greedy against three {sort.__name__}: won {mean(won, 100)}% of {games}")


def agreement():
    rules, departures = riad.load("catan"), Counter()
    print(f"{sum(agreed_game(rules, seed, departures) for seed in range(200)):,} decisions agree, in 200 games")
    print(*(f"{count:>7,} {rule}" for rule, count in departures.most_common()), sep="\n")


def catanatron():
    against(VictoryPointPlayer, 96)
    against(WeightedRandomPlayer, 96)


def scripted():
    against(Producer, 192)


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    for name in sys.argv[1:] or ("agreement", "catanatron", "scripted"):
        {"agreement": agreement, "catanatron": catanatron, "scripted": scripted}[name]()
