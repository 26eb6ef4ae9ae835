"""In Chromium: boards are drawn from the rules, and pieces are seen to move."""

import re
from pathlib import Path

import pytest

from browsing import AGAINST_A_BOT, YOUR_TURN, expect, fits, next_turn

GAMES = Path(__file__).parents[1] / "games"
FLIGHTS = """() => {
    window.flights = 0;
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...given) { window.flights += 1; return animate.apply(this, given); };
}"""


def test_catan_has_its_hexes_paths_and_corners(serve, visit):
    page = visit(serve("catan", seats=("human", "random", "random")))
    counts = [page.locator(f".map .{part}-place").count() for part in ("cell", "edge", "corner")]
    assert counts == [19, 72, 54] and fits(page)


@pytest.mark.parametrize("game", ["connect-four", GAMES / "fields", GAMES / "rails"])
def test_a_board_with_no_hints_is_played_by_clicking_it(serve, visit, game):
    served = serve(game, seats=AGAINST_A_BOT)
    page = visit(served)
    version, clicks = next_turn(page), 0
    for _ in range(4):
        places = page.locator(".map .offered")
        clicks += bool(places.count())
        (places if places.count() else page.locator(".move")).first.dispatch_event("click")
        version = next_turn(page, version)
    assert clicks and page.locator(".map").first.bounding_box()["width"] > 300 and fits(page)


def test_lists_of_places_and_a_cell_s_nature_are_drawn_on_the_map(serve, visit, house):
    house(
        "enums: {breed: [goat, yak], land: [sand, wood]}\n"
        "kinds: {plot: {fields: {land: {type: land, default: sand}}, board: {grid: hex, radius: 1}}}\n"
        "components: {plot: {b2: {land: wood}}}\n"
        "state: {herd: {type: list of plot, per: [breed, player], start: '[b1, c1]'}}"
    )
    page = visit(serve(seats=AGAINST_A_BOT))
    expect(page.locator(".map [data-ref$='b2']")).to_have_text("Wood")
    expect(page.locator(".map [data-ref$='c1'] .token")).to_have_text(["Goa", "Yak", "Goa", "Yak"])


def test_a_shape_is_laid_by_clicking_its_squares(serve, visit):
    served = serve(GAMES / "quilt")
    served.play("block")
    page = visit(served)
    for square, open_squares in (("b2", 9), ("b2", 16), ("b2", 9), ("c3", 0)):
        page.locator(f".board[data-seat='0'] .offered[data-ref='square.{square}']").click()
        expect(page.locator(".map .offered")).to_have_count(open_squares)
    covered = served.table.game.view(None)["seats"][0]["covered"]
    assert {square for square in covered if covered[square]} == {"b2", "c2", "b3", "c3"}


def test_marrakesh_s_figures_show_their_rewards(serve, visit):
    page = visit(serve("marrakesh", ["all"], AGAINST_A_BOT))
    page.wait_for_selector(YOUR_TURN)
    expect(page.locator(".board[data-seat='0'] .graph .node")).to_have_count(13)
    expect(page.locator(".board[data-seat='0'] .disc")).to_be_attached()
    expect(page.locator("#shared [data-group=stairs]")).to_contain_text("point")
    expect(page.locator(".board[data-seat='0'] .stocks").first).to_be_in_viewport()


def test_asara_s_markets_show_their_prices(serve, visit):
    page = visit(serve("asara", seats=AGAINST_A_BOT))
    expect(page.locator("#shared .price").first).to_contain_text("asari")


def test_a_move_that_would_do_nothing_says_so(serve, visit, house):
    house(
        "choices: {turn: {options: {sell: for each charm in my worn do gain 3 coins}}}\n"
        "procedures: {long_turn: repeat 3 times turn}\npatch: {phases.play: for each player do long_turn}"
    )
    page = visit(serve(seats=AGAINST_A_BOT))
    expect(page.locator(".move:has(.idle)")).to_have_text([re.compile("Sell")])


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_pieces_move_unless_the_browser_asks_for_calm(serve, visit, motion):
    page = visit(serve(seats=AGAINST_A_BOT), motion)
    version = next_turn(page)
    page.evaluate(FLIGHTS)
    page.locator(".move", has_text="Dig").click()
    next_turn(page, version)
    assert bool(page.evaluate("flights")) == (motion != "reduce")
    expect(page.locator("#log .since")).to_have_count(1)


def test_a_hint_marks_the_winning_move(serve, visit):
    served = serve("tic-tac-toe")
    served.play("a1", "b1", "a2", "b2")
    page = visit(served)
    page.keyboard.press("h")
    expect(page.locator(".move.advised")).to_have_attribute("data-move", "square a3", timeout=120_000)
