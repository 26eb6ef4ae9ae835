from functools import cache
from random import Random

import riad
from riad.explain.descriptions import Describer, things_called

load = cache(riad.load)


def test_the_set_up_leaves_no_moves_in_the_log():
    log = load("asara").new_game(2, 1, log=True).log(0)
    assert not [line for line in log if "the box" in line.text]
    assert "Player 1 gains 20 asari" in map(str, log)


def test_a_log_only_grows():
    game, random, told = load("asara").new_game(3, 1, log=True), Random(1), []
    for _ in range(120):
        game.apply(random.choice(game.legal_moves()))
        log = game.log(1)
        assert log[: len(told)] == told
        told = log


def test_a_run_of_moves_is_one_line(tmp_path):
    (tmp_path / "game.yaml").write_text("""
format: 1
game: run
players: 1
kinds: {stone: {}}
components: {stone: {pebble: {copies: 3}}}
zones: {heap: {of: stone}}
phases:
  setup: nothing
  play: for each stone do move stone to heap
""")
    assert [line.text for line in riad.load(tmp_path).new_game(log=True).log()] == ["3 × pebble: the box → heap"]


def test_the_move_that_leads_up_to_secret_choices_informs():
    game = load("goofspiel").new_game(seed=1)
    game.apply("bid 1")
    assert game.informed == []
    game.apply("bid 2")
    assert game.informed == [0, 1]


def test_facts_that_rest_on_a_secret_are_not_worked_out(tmp_path):
    (tmp_path / "game.yaml").write_text("""
format: 1
game: peek
players: 1
kinds:
  card: {fields: {rank: number}}
  charm: {fields: {open: number, shut: number}}
enums: {tens: [a, b, c, d, e, f, g, h]}
components:
  card: {one: {rank: 1}, two: {rank: 2}, three: {rank: 3}, four: {rank: 4}, five: {rank: 5}, six: {rank: 6}}
  charm: {eye: {open: count(deck), shut: "(deck[1].rank)"}}
zones: {deck: {of: card, visible: nobody, ordered: true}}
phases:
  setup: move every card to deck, shuffle deck
  play: for each player do choose tens from every tens
""")
    game = riad.load(tmp_path).new_game(seed=1)
    (eye,) = things_called(game, "Eye")
    assert Describer(game, 0).facts(eye) == [
        ("open", "the number of cards in the deck (now 6)"),
        ("shut", "the rank of number 1 of the deck"),
    ]


def test_a_name_takes_a_plural_only_if_the_rules_give_it_one():
    model = load("marrakesh").model
    units = {thing.name: thing.id for thing in model.things.values() if thing.stock}
    amounts = [("dinar", 1), ("dinar", 2), ("water", 2), ("points", 1), ("points", 0)]
    words = [model.unit_words(units[name], count) for name, count in amounts]
    assert words == ["dinar", "dinars", "water", "point", "points"]
