"""Boards, against their known geometry and against networkx."""

import re
from itertools import pairwise
from pathlib import Path
from random import Random

import networkx as nx
import pytest

import riad
from both_engines import assert_engines_agree, assert_same_outcomes
from riad.workbench.lints import lint
from tiny import Table, blamed, fault, fault_in_play, rules_of, start

GAMES = Path(__file__).parents[1] / "games"
MANUAL = (Path(__file__).parents[2] / "docs" / "boards.md").read_text(encoding="utf-8")
SQUARES = """
    kinds:
      cell: {board: {grid: square, columns: 5, rows: 4}}
      wall: {board: {edges: cell}}
      post: {board: {corners: cell}}
      way: {board: {directions: cell, diagonals: true}}
"""
ISLAND = """
    kinds:
      hex: {board: {grid: hex, radius: 2}}
      path: {board: {edges: hex}}
      crossing: {board: {corners: hex}}
      way: {board: {directions: hex}}
"""
PICTURE = """
    enums: {land: [plain, wood]}
    kinds:
      cell:
        fields: {land: {type: land, default: plain}, height: {type: number, default: 0}}
        board:
          grid: %s
          key: {W: {land: wood}}
          shape: |
            %s
"""
MAP = """
    kinds:
      city: {board: {links: {paris: [lyon, lille], lyon: [nice, paris], rome: []}}}
      road: {board: {edges: city}, fields: {length: {type: number, default: 1}}}
    components: {road: {lyon_paris: {length: 4}}}
"""


def on(sections, **rest):
    return start("nothing", sections, **rest)


def listed(text):
    return text.strip("[]").split(", ") if text != "[]" else []


def pictured(grid, *rows):
    return PICTURE % (grid, ("\n" + " " * 12).join(rows))


@pytest.mark.parametrize(
    ("sections", "expression", "expected"),
    [
        (SQUARES, "[count(every cell), count(every wall), count(every post)]", "[20, 49, 30]"),
        (SQUARES, "[neighbours(a1), b2.neighbours, around(a1)]", "[[b1, a2], [b1, a2, c2, b3], [b1, a2, b2]]"),
        (SQUARES, "neighbours([a1, b1])", "[a2, c1, b2]"),
        (SQUARES, "[column(c2), c2.row, distance(a1, e4), distance(a1_nw, e4_se)]", "[3, 2, 7, 9]"),
        (SQUARES, "[beside(b2, north_east), b2.beside(west), beside(a1, north)]", "[c1, a2, none]"),
        (SQUARES, "beside(b2, it) for it in every way", "[b1, c1, c2, c3, b3, a3, a2, a1]"),
        (SQUARES, "[line(b2, south_east), line(b1, north)]", "[[c3, d4], []]"),
        (SQUARES, "[opposite(north_east), step(north, every way, 2)]", "[south_west, east]"),
        (SQUARES, "lines(a1, 4)", "[[a1, b1, c1, d1], [a1, b2, c3, d4], [a1, a2, a3, a4]]"),
        (SQUARES, "edges(b2)", "[b1_s, b2_e, b2_s, a2_e]"),
        (SQUARES, "[edge_of(b2, north) is b2_n, edge_of(b2, north_east) is none]", "[true, true]"),
        (SQUARES, "[cells(b2_w), cells(a1_n), cells(b2_nw)]", "[[a2, b2], [a1], [a1, b1, a2, b2]]"),
        (SQUARES, "[ends(a1_e), b2.corners]", "[[a1_ne, a1_se], [b1_se, b2_se, a2_se, a1_se]]"),
        (SQUARES, "[count(neighbours(b2_e)), count(edges(a1_nw)), count(a1.neighbours[1].neighbours)]", "[6, 2, 3]"),
        (ISLAND, "[count(every hex), count(every path), count(every crossing)]", "[19, 72, 54]"),
        (ISLAND, "count(every crossing where count(it.cells) is n) for n in 1..3", "[18, 12, 24]"),
        (ISLAND, "count(every crossing where count(it.neighbours) is n) for n in 2..3", "[18, 36]"),
        (ISLAND, "[top(every hex, 4), neighbours(c3)]", "[[c1, d1, e1, b2], [c2, d2, b3, d3, b4, c4]]"),
        (ISLAND, "count(every hex where distance(c3, it) is n) for n in 0..2", "[1, 6, 12]"),
        (ISLAND, "[crossing.c3_n is crossing.c2_se, edge_of(c3, east) is path.d3_w]", "[true, true]"),
        (ISLAND, "all(ends(path) - corners(c3) is empty for path in edges(c3))", "true"),
        (ISLAND, "[count(longest_trail(edges(c3))), count(longest_trail(edges(c3), [c3_n, c3_s]))]", "[6, 3]"),
        (ISLAND, "[count(lines(c3, 5)), count(flipped_placements([c1, d1, c2]))]", "[3, 24]"),
        (
            pictured("square", "x x w", "x . x"),
            "[every cell, every cell where it.land is wood]",
            "[[a1, b1, c1, a2, c2], [c1]]",
        ),
        (pictured("square", "xxW", "x.x"), "[distance(a2, c2), count(every cell where it.land is wood)]", "[4, 1]"),
        (
            pictured("hex", ". x x", " x w x", ". x x"),
            "neighbours(first(every cell where it.land is wood))",
            "[b1, c1, a2, c2, a3, b3]",
        ),
        (
            "kinds: {cell: {board: {grid: square, grows: 3}}}",
            "[neighbours(centre), [s2w3]]",
            "[[n1, w1, e1, s1], [s2w3]]",
        ),
        ("kinds: {cell: {board: {grid: square, columns: 28, rows: 1}}}", "last(every cell, 3)", "[z1, aa1, ab1]"),
        (MAP, "[neighbours(paris), ends(nice_lyon)]", "[[lyon, lille], [lyon, nice]]"),
        (MAP, "[every road, edges(lyon)]", "[[paris_lyon, paris_lille, lyon_nice], [paris_lyon, lyon_nice]]"),
        (MAP, "[sum(it.length for it in shortest_path(lille, nice, every road)), distance(paris, rome)]", "[6, 0]"),
        (MAP, "[reach(nice, [lyon_nice]), reach(nice, every city, 2)]", "[[nice, lyon], [nice, lyon, paris]]"),
    ],
)
def test_the_geometry(sections, expression, expected):
    assert on(sections).value(expression) == expected


PENTOMINOES = (
    "b1 c1 a2 b2 b3; a1 a2 a3 a4 a5; a1 a2 a3 a4 b4; b1 b2 a3 b3 a4; a1 b1 a2 b2 a3; a1 b1 c1 b2 b3; a1 c1 a2 b2 c2; "
    "a1 a2 a3 b3 c3; a1 a2 b2 b3 c3; b1 a2 b2 c2 b3; b1 a2 b2 b3 b4; a1 b1 b2 b3 c3"
)


def test_the_twelve_pentominoes_lie_in_63_ways():
    """Far from the border, each way covers a given cell with each of its five squares."""
    shapes = ", ".join(f"p{at}: {{shape: [{', '.join(it.split())}]}}" for at, it in enumerate(PENTOMINOES.split(";")))
    table = on(
        "kinds: {cell: {board: {grid: square, columns: 9, rows: 9}}, piece: {fields: {shape: list of cell}}}\n"
        f"components: {{piece: {{{shapes}}}}}"
    )
    for function, ways in (("placements", 12), ("turned_placements", 41), ("flipped_placements", 63)):
        assert table.value(f"sum(count({function}(it.shape, e5)) for it in every piece)") == str(5 * ways)
    assert table.value("count(turned_placements(p1.shape))") == str(2 * 9 * 5)


@pytest.mark.parametrize("seed", range(12))
def test_the_searches_agree_with_networkx(seed):
    random = Random(seed)
    graph = nx.relabel_nodes(nx.gnm_random_graph(9, 13, seed=seed), lambda node: f"c{node}")
    lengths = {edge: random.randint(1, 9) for edge in graph.edges}
    nx.set_edge_attributes(graph, lengths, "length")
    roads = {f"{a}_{b}": (a, b) for a, b in graph.edges}
    written = ", ".join(f"{name}: {{ends: [{a}, {b}], length: {lengths[a, b]}}}" for name, (a, b) in roads.items())
    table = on(
        "kinds: {city: {board: map}, road: {board: {edges: city}, fields: {ends: list of city, length: number}}}\n"
        f"components: {{city: [{', '.join(graph)}], road: {{{written}}}}}"
    )
    cities, own = random.sample(sorted(graph), 6), random.sample(sorted(roads), 7)
    among, built = graph.subgraph(cities), graph.edge_subgraph(roads[name] for name in own)
    places, edges, home = f"[{', '.join(cities)}]", f"[{', '.join(own)}]", next(iter(built))

    regions = table.value(f"regions({places})")[1:-1].split("], ")
    assert {frozenset(listed(each)) for each in regions} == set(map(frozenset, nx.connected_components(among)))
    near = nx.single_source_shortest_path_length(among, cities[0], 2)
    assert sorted(listed(table.value(f"reach({cities[0]}, {places}, 2)"))) == sorted(near)
    assert set(listed(table.value(f"reach({home}, {edges})"))) == nx.node_connected_component(built, home)
    for goal, length in nx.single_source_dijkstra_path_length(built, home, weight="length").items():
        assert table.value(f"sum(it.length for it in shortest_path({home}, {goal}, {edges}))") == str(length)
    for goal, steps in nx.single_source_shortest_path_length(among, cities[0]).items():
        path = [cities[0], *listed(table.value(f"shortest_path({cities[0]}, {goal}, {places})"))]
        assert (len(path) - 1, path[-1]) == (steps, goal) and all(among.has_edge(*step) for step in pairwise(path))

    def is_trail(chosen):
        part = built.edge_subgraph(chosen)
        return nx.is_connected(part) and nx.has_eulerian_path(part)

    subsets = ([edge for at, edge in enumerate(built.edges) if mask >> at & 1] for mask in range(1, 1 << len(own)))
    longest = max(sum(graph.edges[edge]["length"] for edge in each) for each in subsets if is_trail(each))
    assert table.value(f"sum(it.length for it in longest_trail({edges}))") == str(longest)


def test_a_module_resizes_a_board_and_marks_its_places():
    game = pictured("square", "xxx") + "    tables: {toll: {by: cell, type: number, rows: [5, 6], default: 0}}"
    module = "patch: {kinds.cell.board.shape: wxxx}\ncomponents: {cell: {b1: {height: 2}, a1: {height: 1}}}"
    table = on(game, modules={"hills": module})
    assert (
        table.value("[(it.height for it in every cell), (toll[it] for it in every cell)]")
        == "[[1, 2, 0, 0], [5, 6, 0, 0]]"
    )
    assert table.value("a1.land") == "wood"


def test_a_rulesets_own_names_win_over_the_functions():
    table = on(SQUARES + "    values: {neighbours(cell): 7, line: 8}\n    state: {reach: number}")
    assert table.value("[neighbours(a1), a1.neighbours, line, reach, count(a1.line(east))]") == "[7, 7, 8, 0, 4]"


@pytest.mark.parametrize(
    ("sections", "code", "text"),
    [
        ("kinds: {cell: {board: {grid: square, columns: 3}}}", "bad-declaration", "grid"),
        ("kinds: {cell: {board: {grid: square, radius: 0}}}", "bad-declaration", "0"),
        ("kinds: {cell: {board: {grid: square, radius: n}}}", "wrong-type", "n"),
        ("kinds: {cell: {board: {grid: hex, radius: 1, links: {a: b}}}}", "bad-declaration", "links"),
        ("kinds: {cell: {board: {grid: hex, radius: 1}, counted: true}}", "bad-declaration", "counted"),
        ("kinds: {cell: {board: {}}}", "bad-declaration", "board"),
        ("kinds: {wall: {board: {edges: card}}}", "bad-declaration", "card"),
        ("kinds: {wall: {board: {edges: wall}}}", "bad-declaration", "wall"),
        (MAP + "    zones: {bag: {of: city}}", "bad-declaration", "city"),
        (pictured("hex", "w x", "x x"), "bad-declaration", "x"),
        (pictured("square", "x x"), "bad-declaration", "W"),
        (SQUARES + "    components: {cell: {f1: {}}}", "unknown-name", "f1"),
        (SQUARES + "    components: {cell: {a1: {copies: 2}}}", "bad-declaration", "copies"),
        (SQUARES + "      fence: {board: {edges: cell}}", "bad-declaration", "fence"),
        ("kinds: {city: {board: {links: {paris: lyons}}}}\ncomponents: {city: [paris, lyon]}", "unknown-name", "lyons"),
        ("kinds: {city: {board: {links: {paris: paris}}}}", "bad-declaration", "paris"),
        (
            "kinds: {city: {board: map}, road: {board: {edges: city}}}\ncomponents: {road: [a1]}",
            "bad-declaration",
            "a1",
        ),
    ],
)
def test_a_faulty_board_is_refused(sections, code, text):
    assert blamed(fault("nothing", sections)) == (code, text)


def test_a_huge_board_is_refused_at_once():
    assert fault("nothing", "kinds: {cell: {board: {grid: square, grows: 999999}}}").code == "too-many"


@pytest.mark.parametrize(
    ("sections", "expression", "words"),
    [
        (MAP, "column(paris)", "`column` can't take a city"),
        (SQUARES, "neighbours(3)", "`neighbours` can't take a number"),
        (SQUARES, "distance(a1, a1_n)", "can't take a cell and a wall"),
        (SQUARES, "regions()", "can't take 0 arguments"),
        (SQUARES, "lines(a1, n)", "is a constant"),
        (SQUARES, "placements(every cell where it.row is n)", "a shape is a constant"),
        (pictured("square", "w"), "corners(a1)", "has no corners"),
    ],
)
def test_a_faulty_call_is_refused(sections, expression, words):
    assert words in fault(f"let x = {expression}", sections).message


def test_searches_are_charged_for_and_none_has_no_neighbours():
    rules = rules_of("set n to count(longest_trail(every wall))", SQUARES)
    assert assert_engines_agree(rules, 2, 0) == (0, True)
    assert "`none`" in fault_in_play("set n to count(neighbours(beside(a1, north)))", SQUARES).message


@pytest.mark.parametrize("name", ["fields", "rails", "quilt"])
def test_the_core_of_a_game_is_short_and_the_same_on_both_engines(name):
    rules = riad.load(GAMES / name)
    assert len((GAMES / name / "game.yaml").read_text().splitlines()) < 60 and not [*rules.warnings, *lint(rules)]
    for seed in range(5):
        made, failed = assert_engines_agree(rules, 2, seed, samples=0.2)
        assert made > 5 and not failed
    assert assert_same_outcomes(rules, range(5)).finished.all()


def test_a_route_game_scores_tickets_and_the_longest_line():
    """Player 1 builds ash, birch, cedar, elm and fir in a row, which is 7 long and joins either ticket's cities."""
    table = Table(riad.load(GAMES / "rails"))
    own, other = ["ash_birch", "birch_cedar", "cedar_elm", "elm_fir"], ["birch_fir", "second_cedar_elm", "ash_cedar"]
    table.play(*["mine"] * 8)
    for track in [each for pair in zip(own, [*other, None], strict=True) for each in pair][:5]:
        table.play("claim", f"track {track}")
    table.play("claim", "track ash_cedar", "claim")
    assert table.game.is_over and table.value("[player1.line, player2.line]") == "[7, 5]"
    assert table.game.scores[0] == 4 + 3


def test_a_patch_is_offered_in_each_way_that_fits():
    table = Table(riad.load(GAMES / "quilt")).play("patch block")
    assert len(table.moves) == 9
    table.play("place b2+c2+b3+c3", "patch bar", "place a1+b1+c1")
    assert table.moves == ["patch bar", "patch elbow"]
    assert len(table.play("patch elbow").moves) == 8 and table.value("count(holes)") == "1"


def test_a_tile_goes_beside_its_own_terrain():
    table = Table(riad.load(GAMES / "fields"))
    assert table.moves == ["plot n1", "plot w1", "plot e1", "plot s1"]
    while not table.game.is_over:
        table.play(table.moves[0])
    assert table.value("[count(layout), count(regions(layout))]") == "[18, 1]" and sum(table.game.scores) > 0


@pytest.mark.parametrize("sections", re.findall(r"```yaml\n(.*?)```", MANUAL, re.DOTALL))
def test_an_example_in_the_manual_has_places_with_neighbours(sections):
    kind = re.search(r"kinds:\n  (\w+):", sections)[1]
    assert on(sections).value(f"all(neighbours(it) is not empty for it in every {kind})") == "true"
