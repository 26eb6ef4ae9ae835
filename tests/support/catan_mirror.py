"""Follows a game of Catan in catanatron, which says what is legal and what comes of it.

Where catanatron departs from the printed rules, the mirror holds it to them, and counts that in `departures`.
"""

from collections import Counter
from itertools import permutations
from random import Random

from catanatron import Action, ActionType, Color, Game, RandomPlayer
from catanatron.models import actions
from catanatron.models.enums import ActionPrompt
from catanatron.models.map import BASE_MAP_TEMPLATE, CatanMap, Port
from catanatron.state import yield_resources

from riad.reading import Scalar
from riad.runtime.game import records_since

RESOURCES = {"WOOD": "lumber", "BRICK": "brick", "SHEEP": "wool", "WHEAT": "grain", "ORE": "ore"}
THEIRS = {ours: theirs for theirs, ours in RESOURCES.items()}
CORNERS = {"NORTH": "n", "NORTHEAST": "ne", "SOUTHEAST": "se", "SOUTH": "s", "SOUTHWEST": "sw", "NORTHWEST": "nw"}
COLOURS = list(Color)


class Mirror:
    """One of catanatron's actions is a run of moves. `runs` has the legal ones, and `begun` the moves so far."""

    def __init__(self, game, departures=None):
        self.departures = Counter() if departures is None else departures
        self._rules, self._start, self._read = game.machine._owner, game.position.state, game.clone()
        self.peer = Game([RandomPlayer(colour) for colour in COLOURS[: game.players]], catan_map=self._island())
        self.state = state = self.peer.state
        state.colors = tuple(COLOURS[: game.players])
        state.color_to_index = {colour: seat for seat, colour in enumerate(state.colors)}
        state.development_listdeck = [card.partition("#")[0].upper() for card in self._value("reverse(deck)")]
        self.begun, self._bought, self._free_roads, self._holder = (), Counter(), 0, None
        self.runs = self._runs()

    def follow(self, game):
        """Checks each move since the last call, and then the position."""
        records, self._read = records_since(game, self._read), game.clone()
        for record, following in zip(records, [*records[1:], None], strict=True):
            if record.sort != "chance":
                assert record.seat == self.seat and record.name in self.moves, (record, self.moves)
                assert record.sort == "move" or self.moves == {record.name}, (record, self.moves)
                self._make(record.name, following)
            elif record.source.startswith("throw_dice"):
                self._throw(int(record.name.rpartition(".")[2]))
        if not game.is_over:
            assert (game.current_player, set(game.legal_moves())) == (self.seat, self.moves)
        if not self.begun:
            self._compare(game)

    @property
    def seat(self):
        return self.state.current_player_index

    @property
    def moves(self):
        """The names of the moves that may come next."""
        if self.state.current_prompt is ActionPrompt.DISCARD:
            held = (theirs for theirs in RESOURCES if self._own(f"{theirs}_IN_HAND") > self.begun.count(theirs))
            return {f"lose {RESOURCES[theirs]}" for theirs in held}
        return {run[len(self.begun)] for run in self.runs if run[: len(self.begun)] == self.begun}

    def _own(self, key, seat=None):
        return self.state.player_state[f"P{self.seat if seat is None else seat}_{key}"]

    def _value(self, expression):
        value, _ = self._rules.phrases.value(Scalar.standalone(expression, "mirror"), self._start, 0)
        things = self._rules.model.things
        return [things[each].entry for each in value] if isinstance(value, tuple) else value and things[value].entry

    def _island(self):
        tiles = CatanMap.from_template(BASE_MAP_TEMPLATE).tiles
        self._hexes, self._corners, self._paths = {}, {}, {}
        for spot, tile in CatanMap.from_tiles(tiles).land_tiles.items():
            name = self._hexes[spot] = f"{'abcde'[spot[0] + 2]}{spot[2] + 3}"
            tile.resource, tile.number = (
                THEIRS.get(self._value(f"yield({name})")),
                int(self._value(f"chit[{name}]")) or None,
            )
            for way, node in tile.nodes.items():
                self._corners[node] = self._value(f"corner.{name}_{CORNERS[way.name]}")
        nodes = {corner: node for node, corner in self._corners.items()}
        for path in self._value("every path"):
            self._paths[tuple(sorted(nodes[end] for end in self._value(f"ends(path.{path})")))] = path
        docks = self._value("every path where dock[it] is not empty")
        for port in (tile for tile in tiles.values() if isinstance(tile, Port)):
            (path,) = (it for ends, it in self._paths.items() if it in docks and set(ends) <= {*port.nodes.values()})
            port.resource = THEIRS.get(self._value(f"top(dock[path.{path}]).takes_only"))
        return CatanMap.from_tiles(tiles)

    def _runs(self):
        state, colour = self.state, self.state.current_color()
        if self._free_roads and self._own("ROADS_AVAILABLE") and (edges := state.board.buildable_edges(colour)):
            if not actions.road_building_possibilities(state, colour):
                self.departures["free roads need no resources in hand"] += 1
            return {(self._path(edge),): Action(colour, ActionType.BUILD_ROAD, edge) for edge in edges}
        self._free_roads, state.is_road_building = 0, False
        offered = actions.generate_playable_actions(state)
        if state.current_prompt is ActionPrompt.PLAY_TURN:
            cards = self._card_plays(colour)
            self.departures["a card can't be played in the turn that it was bought"] += any(
                each.action_type.name.startswith("PLAY") and each not in cards for each in offered
            )
            self.departures["any card may be played before the throw, or with no use"] += bool({*cards} - {*offered})
            offered = [each for each in offered if not each.action_type.name.startswith("PLAY")] + cards
        return {run: action for action in offered for run in self._spellings(action)}

    def _card_plays(self, colour):
        plays = {
            "KNIGHT": [Action(colour, ActionType.PLAY_KNIGHT_CARD, None)],
            "ROAD_BUILDING": [Action(colour, ActionType.PLAY_ROAD_BUILDING, None)],
            "MONOPOLY": actions.monopoly_possibilities(colour),
            "YEAR_OF_PLENTY": actions.year_of_plenty_possibilities(colour, self.state.resource_freqdeck),
        }
        plays["YEAR_OF_PLENTY"] = [each for each in plays["YEAR_OF_PLENTY"] if len(each.value) == 2]
        if self._own("HAS_PLAYED_DEVELOPMENT_CARD_IN_TURN"):
            return []
        return [each for card in plays if self._own(f"{card}_IN_HAND") > self._bought[card] for each in plays[card]]

    def _path(self, edge):
        return f"path {self._paths[tuple(sorted(edge))]}"

    def _spellings(self, action):
        value, in_turn = action.value, not self.state.is_initial_build_phase
        match action.action_type.name.lower().removeprefix("play_").removesuffix("_card"):
            case "roll":
                return [("skip play_card",)]
            case "end_turn":
                return [("skip next_move",)]
            case "build_road":
                return [("road",) * in_turn + (self._path(value),)]
            case "build_settlement" | "build_city" as sort:
                return [(sort.removeprefix("build_"),) * in_turn + (f"corner {self._corners[value]}",)]
            case "buy_development":
                return [("buy",)]
            case "maritime_trade":
                return [("exchange", f"goods {RESOURCES[value[0]]}", f"resource {RESOURCES[value[-1]]}")]
            case "move_robber":
                victim = (f"victim player{COLOURS.index(value[1]) + 1}",) if value[1] else ()
                return [(f"hex {self._hexes[value[0]]}", *victim)]
            case "year_of_plenty":
                gains = permutations(f"gain {RESOURCES[each]}" for each in value)
                return [("play_card", "card year_of_plenty", *each) for each in gains]
            case "monopoly":
                return [("play_card", "card monopoly", f"resource {RESOURCES[value]}")]
            case "knight" | "road_building" as card:
                return [("play_card", f"card {card}")]
        return []

    def _make(self, move, following):
        if self.state.current_prompt is ActionPrompt.DISCARD:
            self.begun += (THEIRS[move.split()[1]],)
            if len(self.begun) == sum(self._own(f"{each}_IN_HAND") for each in RESOURCES) // 2:
                self._execute(Action(self.state.current_color(), ActionType.DISCARD, list(self.begun)))
            return
        self.begun += (move,)
        action = self.runs.get(self.begun)
        if move.startswith("victim") and following and following.source.startswith("shuffle"):
            stolen = THEIRS[following.name.lstrip("[").partition("_")[0]]
            action = action._replace(value=(*action.value[:2], stolen))
        if action and action.action_type is not ActionType.ROLL:
            self._execute(action)

    def _throw(self, total):
        state = self.state
        owed = yield_resources(state.board, [99] * 5, total)[0]
        for at, resource in enumerate(RESOURCES):
            takers, left = [colour for colour in owed if owed[colour][at]], state.resource_freqdeck[at]
            if len(takers) == 1 and 0 < left < owed[takers[0]][at]:
                self.departures["the only player who is owed a resource takes what is left"] += 1
                state.player_state[f"P{COLOURS.index(takers[0])}_{resource}_IN_HAND"] += left
                state.resource_freqdeck[at] = 0
        self._execute(Action(state.current_color(), ActionType.ROLL, (total // 2, total - total // 2)))

    def _execute(self, action):
        sort, state = action.action_type, self.state
        if self._free_roads:
            state.is_road_building, state.free_roads_available = True, 2
            self._free_roads -= 1
        done = self.peer.execute(action, validate_action=False)
        if sort is ActionType.BUY_DEVELOPMENT_CARD:
            self._bought[done.value] += 1
        elif sort is ActionType.END_TURN:
            self._bought.clear()
        elif sort is ActionType.PLAY_ROAD_BUILDING:
            self._free_roads = 2
        elif sort in (ActionType.BUILD_ROAD, ActionType.BUILD_SETTLEMENT):
            self._measure_roads()
        self.begun, self.runs = (), self._runs()

    def _measure_roads(self):
        """catanatron leaves out a road that ends at a rival's settlement, and doesn't set the card aside on a tie."""
        board = self.state.board

        def onward(colour, node, left):
            ways = (edge for edge in left if node in edge)
            ends = ((sum(edge) - node, left - {edge}) for edge in ways)
            return max(
                (1 + (not board.is_enemy_node(end, colour) and onward(colour, end, rest)) for end, rest in ends),
                default=0,
            )

        self._lengths = []
        for seat, colour in enumerate(self.state.colors):
            roads = frozenset(edge for edge in self._paths if board.roads.get(edge) == colour)
            nodes = {node for edge in roads for node in edge}
            self._lengths.append(max((onward(colour, node, roads) for node in nodes), default=0))
            # It first measures after the two roads of the start.
            if self._lengths[-1] > 2 and self._lengths[-1] != self._own("LONGEST_ROAD_LENGTH", seat):
                assert any(board.is_enemy_node(node, colour) for node in nodes)
                self.departures["a road counts up to a rival's settlement"] += 1
        leaders = [seat for seat, length in enumerate(self._lengths) if length == max(5, *self._lengths)]
        if self._holder not in leaders:
            self._holder = leaders[0] if len(leaders) == 1 else None

    def points(self, seat):
        return self._own("ACTUAL_VICTORY_POINTS", seat) + 2 * ((self._holder == seat) - self._own("HAS_ROAD", seat))

    def _compare(self, game):
        state, model = game.position.state, self._rules.model
        slots = {store.name: store.first_slot for store in model.stores}
        for seat in range(game.players):
            assert all(state[slots[it] + seat] == self._own(f"{THEIRS[it]}_IN_HAND", seat) for it in THEIRS)
            cards = state[slots["cards"] + seat] + state[slots["new_cards"] + seat]
            hidden = sum(model.things[card].entry == "victory_point" for card in cards)
            assert game.scores[seat] + hidden == self.points(seat)
        if game.is_over:
            assert game.winners == [self.seat] and self.points(self.seat) >= 10
        elif "skip next_move" in self.moves:
            assert self.points(self.state.current_turn_index) < 10


def agreed_game(rules, seed, departures=None):
    """Plays a random game on both. Gives the number of decisions."""
    game, random, made = rules.new_game(3 + seed % 2, seed), Random(seed), 0
    mirror = Mirror(game, departures)
    while not game.is_over:
        game.apply(random.choice(game.legal_moves()))
        mirror.follow(game)
        made += 1
    return made
