"""Whole games in Chromium, played by clicking the board wherever it has something to click."""

import random
import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import pytest

from browsing import expect, fits, next_turn

# An outline is in view if its middle is, with nothing drawn over it.
OUTLINES = """() => [...document.querySelectorAll(".offered")].map((element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    const [x, y] = [left + width / 2, top + height / 2];
    const { makes, ref, at } = element.dataset;
    const isInView = document.elementFromPoint(x, y)?.closest(".offered") === element;
    const board = element.closest(".board")?.dataset.seat;
    return [makes, ref, at, board ? Number(board) : null, element.matches(".shortcut"), isInView && [x, y]];
})"""
MOVES = "() => [...document.querySelectorAll('.move > span:last-child')].map((words) => words.textContent)"


class Outline(NamedTuple):
    makes: str
    ref: str
    at: str
    board: int | None
    is_shortcut: bool
    middle: list[float] | bool


@lru_cache(maxsize=2)
def view_of(game):
    return game.view(None)


def holdings(game, thing):
    """How many of the thing and its copies each store holds, by the store's name and the seat, as the API shows it."""

    def count(store, value, is_keyed):
        if isinstance(value, dict):
            return sum(count(store, inner, is_keyed or key == thing.name) for key, inner in value.items())
        if isinstance(value, list):
            return sum(isinstance(each, str) and each.partition("#")[0] == name for each in value)
        return value if type(value) is int and is_keyed else 0

    view, name, found = view_of(game), thing.name.partition("#")[0], Counter()
    stores = {store.name: store for store in game.machine.model.stores}
    for seat, table in [(None, view["shared"]), *enumerate(view["seats"])]:
        for key, value in table.items():
            store = stores.get(key)
            if thing.stock and key in (thing.label, thing.stock.name):
                found["stocks", seat] = value
            elif store and (thing.kind in store.per or thing.kind.name in str(store.type).split()):
                found[key, seat] = count(store, value, False)
    return found


def store_of(outline, model):
    name, _, number = outline.at.partition(" ")
    if name == "slot":
        name = max((each for each in model.stores if each.first_slot <= int(number)), key=first_slot).name
    return name


def first_slot(store):
    return store.first_slot


def check(game, outline):
    """The outline is on what the move names. If that leaves some place, it is drawn in that very place."""
    model, where = game.machine.model, f"{game.prompt} {outline}"
    (option,) = [move.option for move in game.legal_moves() if move == outline.makes]
    if outline.ref.startswith("number "):
        assert outline.ref == f"number {option}", where
        return False
    kind, _, name = outline.ref.partition(".")
    thing = next(each for each in model.kinds[kind].members if each.name.partition("#")[0] == name.partition("#")[0])
    assert re.split("[./]", option.partition("#")[0])[-1] == re.split("[./]", thing.label)[-1], where
    if thing.kind.board:
        return False
    before, drawn_in = holdings(game, thing), (store_of(outline, model), outline.board)
    if outline.board not in (None, game.current_player):
        assert before[drawn_in], where
    if not before[drawn_in]:
        return False
    (after := game.clone()).apply(outline.makes)
    left = before - holdings(after, thing)
    if not left or after.current_player != game.current_player:
        return False
    assert drawn_in[0] in {store for store, _ in left}, f"{where} left {left}"
    return True


def play_by_the_board(served, page):
    """Gives how many prompts there were, how many had outlines, how many were in view, and how many things moved."""
    chooser, seen, version = random.Random(1), Counter(), next_turn(page)
    while not (game := served.table.game).is_over:
        outlines = [Outline(*each) for each in page.evaluate(OUTLINES)]
        in_view = [each for each in outlines if each.middle]
        seen.update(prompts=1, outlined=bool(outlines), in_view=bool(outlines) and in_view == outlines)
        seen["moved"] += sum(check(game, each) for each in outlines if not each.is_shortcut)
        listed = page.evaluate(MOVES)
        assert len(set(listed)) == len(listed) > 1, game.prompt
        if sectors := {move for move in game.legal_moves() if move.startswith("sector ")}:
            assert {each.makes for each in outlines if each.board == 0} == sectors, game.prompt
        if in_view:
            outline = chooser.choice(in_view)
            page.mouse.click(*outline.middle)
        else:
            page.locator(".move").evaluate_all("(all, at) => all[at % all.length].click()", chooser.randrange(840))
        version = next_turn(page, version)
        if in_view:
            start = served.table.games.index(game)
            made = [served.table.step(at).name for at in range(start, len(served.table.games) - 1)][:2]
            assert outline.makes in made or outline.is_shortcut
    return seen


@pytest.mark.parametrize(
    ("game", "modules", "bots", "settings"),
    [
        ("marrakesh", ["all"], ["random"], {}),
        ("asara", [], ["random"], {}),
        ("catan", [], ["hasty"] * 2, {"goal": "4"}),
    ],
)
def test_each_outline_is_on_the_thing_that_moves(serve, visit, game, modules, bots, settings):
    served = serve(game, modules, ("human", *bots), seed=11, settings=settings)
    page = visit(served)
    seen = play_by_the_board(served, page)
    assert seen["moved"] > 10 or game == "catan"  # there the outlines are on places
    assert seen["outlined"] > seen["prompts"] / 4 and seen["in_view"] > seen["outlined"] * 0.8
    ended = served.table.game
    expect(page.locator("#decision h2")).to_contain_text(f"Player {ended.winners[0] + 1}")
    expect(page.locator("#decision .total td")).to_have_text([str(score) for score in ended.scores])
    expect(page.locator("#decision .total")).to_be_in_viewport()
    expect(page.locator("#decision h2")).to_be_focused()
    assert fits(page)
