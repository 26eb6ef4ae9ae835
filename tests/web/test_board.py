"""How declarations and hints are laid out."""

import pytest

import riad
from riad.composition import catalogue
from riad.web.looks import Looks
from riad.web.picture import picture

MAP = """\
enums:
  town: [ash, elm, oak]
kinds:
  road: {fields: {ends: list of town}}
components:
  road:
    north: {ends: [ash, elm]}
    south: {ends: [elm, oak]}
state:
  visited: {type: list of town, per: player, start: "[elm]"}
  pace: {type: number, per: player, start: me.number, look: {show: track, to: wage + 5}}
  tally: {type: number, start: 8, look: {hidden: true}}
"""


def blocks(panels):
    return {block["title"]: block for panel in panels for block in panel["blocks"]}


def test_a_strangers_module_appears_with_its_graph_and_track(serve, house):
    house(MAP)
    table = serve()
    board = table("picture")["board"]
    graph = blocks(board["seats"][0]["panels"])["visited"]
    assert graph["show"] == "graph" and [node["count"] for node in graph["rows"][0]] == [0, 1, 0]
    assert [[end[-3:] for end in link["ends"]] for link in graph["links"]] == [["ash", "elm"], ["elm", "oak"]]
    (lane,) = blocks(board["panels"])["pace"]["lanes"]
    assert (lane["to"], lane["pawns"]) == (6, [1, 2])
    assert "tally" not in blocks(board["panels"])
    assert blocks(table("analyse", on=True)["board"]["panels"])["tally"]["items"][0]["text"] == "8"


def test_a_tile_carries_its_rule_text(serve):
    lamp = serve()("picture")["faces"]["charm.lamp"]
    assert lamp["tile"] and lamp["rules"] == [["Price", "2 coins"], ["", "Add 2 to the wage."]]


def test_a_modules_areas_get_panels_from_the_games_hints(serve):
    panels = {panel["title"]: panel for panel in picture(serve("asara", ["all"], ("random",)).table)["board"]["panels"]}
    (spaces,) = panels["Recruiting"]["blocks"]
    assert [cell["keys"][0].rpartition("/")[2] for cell in spaces["cells"]] == ["recruiting_cheap", "recruiting_dear"]


@pytest.mark.parametrize(
    ("sections", "message"),
    [
        ("state: {n: {type: number, look: {hiden: true}}}", "did you mean `hidden`"),
        ("state: {n: {type: number, look: {show: trak}}}", "did you mean `track`"),
        ("state: {n: {type: number, look: {show: track}}}", "is for a number that is `per` player"),
        ("state: {n: {type: flag, look: {show: ring}}}", "is for a variable that is a list"),
        ("state: {n: {type: number, per: player, look: {show: track, to: wgae}}}", "wgae"),
        ("state: {n: {type: number, per: player, look: {show: track, marks: charm.prize}}}", "`charm.price`"),
        ("state: {n: {type: list of card, look: {links: charm.price}}}", "isn't a list of card"),
        ("state: {n: {type: list of card, look: {show: ring, note: wage}}}", "one parameter"),
        (
            "state: {n: {type: list of card, per: player, look: {show: slots, note: held}}}\n"
            "values: {held(card): card in my hand}",
            "rests on something hidden",
        ),
        ("state: {n: {type: number, look: {show: [track]}}}", "takes one value"),
        ("zones: {bin: {of: charm, look: {sort: size}}}", "no field `size`"),
        ("components: {card: {koi: {look: {colour: 'red; background: url(x)'}}}}", "is no colour"),
        ("components: {card: {koi: {look: {shape: blob}}}}", "is no shape"),
        ("enums: {suit: {members: [sun], look: {colour: {snu: red}}}}", "did you mean `sun`"),
    ],
)
def test_a_senseless_hint_is_a_warning_with_its_place(serve, house, sections, message):
    house(sections)
    (warning,) = [text for text in serve()("picture")["news"]["warnings"] if "[bad-hint]" in text]
    assert "house.yaml:4:" in warning and message in warning


@pytest.mark.parametrize("game", [game.name for game in catalogue()])
def test_the_shipped_hints_are_sound(game):
    assert Looks(riad.load(game, ["all"])).faults == []
