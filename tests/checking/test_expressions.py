"""Every form of expression and every built-in function, with values worked out from the reference."""

from pathlib import Path

import pytest

from riad.checking.builtins import BUILTINS
from tiny import blamed, fault, fault_in_play, start

SECTIONS = """
    kinds:
      scroll: {fields: {worth: {type: number, default: 1}, "bonus(times as number)": {type: number, default: times}}}
      tier: {}
    components:
      scroll: {20: {worth: 5, bonus: times * this.worth}, 21: {copies: 2}}
      tier: [red, gold]
    zones:
      shelf: {of: scroll, per: [player, tier]}
    state:
      steps: {type: number, per: [player, colour], start: "player.number * 10 + position(colour, every colour)"}
      paint: {type: colour, per: card}
      seen: list of card
      lit: flag
      debt: cost
      leader: player
    options:
      rounds: {default: 3, min: 1, max: 5}
      short: {default: yes, type: flag}
    values:
      wealth: my apples + 1
      twice(x as number): 2 * x
      worth_of(card): card.rank * 10
      total_rank(cards as zone of card): sum(c.rank for c in cards)
      favourites: {type: list of colour, is: [blue, red]}
    tables:
      hand_size: {by: player_count, type: number, rows: {3: 8}}
      ladder: {by: number, type: number, rows: [1, 3, n + 6], default: 99}
      price: {by: [colour, fruit], type: cost, rows: {green: {pear: 2 plums}}, default: nothing}
      distance: {by: [tier, tier], type: number, rows: [[0, 1], [2, 3]]}
"""
STEPS = """
    move [king, jack, ace] to row
    move queen to player2.hand
    move scroll.20 to player2.shelf[gold]
    gain 2 apples
    set start_player to player2
"""
VALUES = {
    "1 + 2 * 3 - -4": "11",
    "10 - 3 - 2": "5",
    "[7 / 2 rounded down, 7 / 2 rounded up, -7 / 2 rounded down, -7 / 2 rounded up]": "[3, 4, -4, -3]",
    "[7 mod 3, -1 mod 3]": "[1, 2]",
    "[1 is 1, 1 is not 1, 1 == 2, 1 != 2]": "[true, false, false, true]",
    "[1 < 1, 1 <= 1, 2 > 1, 1 >= 2]": "[false, true, true, false]",
    "[[2, 1] > [1, 9], [1, 2] < [1, 3]]": "[true, true]",
    "true or false and false": "true",
    "not true or true": "true",
    "false and 1 / 0 rounded down is 1": "false",
    "if n > 0 then 1 else if n is 0 then 2 else 3": "2",
    "[king in row, queen not in row, row is empty, my hand is empty]": "[true, true, false, true]",
    "[1..3, 3..1]": "[[1, 2, 3], []]",
    "[1, 2, 1] - [1] + 5": "[2, 1, 5]",
    "row[2]": "jack",
    "row where it.rank > 1": "[king, ace]",
    "row sorted by it.rank": "[jack, king, ace]",
    "every card sorted by it.rank mod 2 descending": "[jack, king, queen, ace]",
    "every card with highest it.rank mod 2": "[jack, king]",
    "row with lowest it.rank": "[jack]",
    "c.rank for c in row where c is not jack": "[3, 4]",
    "count(card)": "4",
    "[scroll.20.worth, scroll.20.bonus(2), scroll.21.bonus(2)]": "[5, 10, 2]",
    "count(every scroll.21)": "2",
    "count(every scroll where it is scroll.21)": "2",
    "[tier.red is first(every tier), first(favourites - blue) is red]": "[true, true]",
    "[my apples, my apple, me[apple], player2.apples]": "[2, 2, 2, 0]",
    "[wealth, my wealth, player2.wealth]": "[3, 3, 1]",
    "[twice(4), worth_of(king), king.worth_of, total_rank(row)]": "[8, 30, 30, 8]",
    "[my steps[green], steps[blue], player3.steps[green], green.steps]": "[12, 13, 32, 12]",
    "player2.shelf[gold]": "[scroll.20]",
    "[paint[king] is none, seen is empty, not lit, debt is nothing, leader is none]": "[true, true, true, true, true]",
    "[rounds, number(short), hand_size[player_count]]": "[3, 1, 8]",
    "[ladder[2], ladder[3], ladder[4], ladder[n]]": "[3, 6, 99, 99]",
    "[price[green, pear], price[blue, pear]]": "[2 plum, nothing]",
    "distance[gold, red]": "2",
    "players": "[player2, player3, player1]",
    "[player_count, me.number, player3.number]": "[3, 1, 3]",
    "ranking": "[0]",
    "2 apples and 1 pear and 1 apple": "3 apple and 1 pear",
    "(2 apples and 1 pear) * 2 - 5 pears": "4 apple",
    "price[green, pear] + 1 plum": "3 plum",
    "count(row) pears": "3 pear",
    "any 2 of fruit": "any 2 of [apple, pear, plum]",
    "[can pay 2 apples, can pay 3 apples, can (pay 1 apple, pay 2 apples)]": "[true, false, false]",
    "[majority_share([5], [[5], [3], [1]], 9, 4), majority_share([3], [[5], [3], [1]], 9, 4)]": "[9, 4]",
    "[majority_share([5], [[5], [5], [1]], 9, 4), majority_share([1], [[5], [5], [1]], 9, 4)]": "[7, 0]",
    "majority_share([3], [[5], [3], [3]], 9, 5)": "3",
    "[count(row), count([1, 2, 1], 1), sum([1, 2]), abs(-3), number(false)]": "[3, 2, 3, 3, 0]",
    "sum([1 apple, 2 apples])": "3 apple",
    "[any(row), any(my hand), any([false])]": "[true, false, false]",
    "[all(c.rank > 1 for c in row), all(false for c in my hand)]": "[false, true]",
    "[count((1..100) - (2..99)), count((1..100) + 5 - (2..100))]": "[2, 2]",
    "[min(3, 1, 2), max(3, 4), min([5, 2]), max(c.rank for c in my hand)]": "[1, 4, 2, 0]",
    "max([[1, 2], [1, 3]])": "[1, 3]",
    "[first(row), top(row), last(row), bottom(row), first(my hand)]": "[king, king, ace, ace, none]",
    "[first(row, 2), last(row, 1), top(row, 9), bottom(row, 0)]": "[[king, jack], [ace], [king, jack, ace], []]",
    "[reverse([1, 2]), distinct([2, 1, 2]), flatten([[1], [2, 3]])]": "[[2, 1], [2, 1], [1, 2, 3]]",
    "[position(ace, row), position(queen, row)]": "[3, 0]",
    "[next(ace, row), previous(king, row), step(king, row, -2)]": "[king, ace, jack]",
    "[names(every scroll.21), [name_of(last(every scroll))]] is [[scroll.21, scroll.21], [scroll.21]]": "true",
    "rotate(row, jack)": "[jack, ace, king]",
    "subsets(1..3, 2)": "[[1, 2], [1, 3], [2, 3]]",
    "[amount(2 apples and any 1 of fruit, apple), total(2 apples and any 1 of fruit)]": "[2, 3]",
    "[holder(queen), holder(king)]": "[player2, none]",
    "[face_up(king), face_up(queen)]": "[true, true]",
    "[in_box(scroll.21), in_box(scroll.20), in_box(first(my hand))]": "[true, false, false]",
}


@pytest.fixture(scope="module")
def table():
    return start(STEPS, SECTIONS, players=3)


@pytest.mark.parametrize("expression", VALUES)
def test_value(table, expression):
    assert table.value(expression) == VALUES[expression]


def test_every_built_in_has_an_example():
    elsewhere = (Path(__file__).with_name(f"test_{name}.py") for name in ("boards", "supply_and_trade"))
    examples = " ".join([*VALUES, *(path.read_text(encoding="utf-8") for path in elsewhere)])
    assert [name for name in BUILTINS if f"{name}(" not in examples and f".{name}" not in examples] == []


@pytest.mark.parametrize(
    ("steps", "code", "place", "words"),
    [
        ("set n to true", "wrong-type", "true", "expected a number"),
        ("set n to apple", "wrong-type", "apple", "`my apple`"),
        ("set n to row", "wrong-type", "row", "`count(row)`"),
        ("if n then nothing", "wrong-type", "n", "`n > 0`"),
        ("gain 3", "wrong-type", "3", "say of what"),
        ("gain apple", "wrong-type", "apple", "`1 apple`"),
        ("gain 2 king", "wrong-type", "king", "counted"),
        ("gain 2 aples", "unknown-name", "aples", "`apple`"),
        ("set n to 7 / 2", "syntax", "2", "rounded down"),
        ("set n to king.rnak", "unknown-name", "rnak", "`rank`"),
        ("set n to row.rank", "wrong-type", "rank", "for x in"),
        ("set n to it.rank", "unknown-name", "it", "`where`"),
        ("set n to twice(1, 2)", "wrong-arguments", "twice(1, 2)", "takes a number"),
        ("set n to twice", "wrong-arguments", "twice", "none"),
        ("set n to twice(king)", "wrong-type", "king", "a card"),
        ("set n to abs(1, 2)", "wrong-arguments", "abs(1, 2)", "abs(number)"),
        ("set n to sum(row)", "wrong-type", "row", "list of number"),
        ("set n to cuont(row)", "unknown-name", "cuont", "`count`"),
        ("set n to scroll.22.worth", "unknown-name", "22", "scroll"),
        ("set n to play", "wrong-type", "play", "is a step"),
        ("let x = red", "ambiguous-name", "red", "`colour.red`"),
        ("let x = [1, king]", "wrong-type", "king", "a number"),
        ("let x = king is green", "wrong-type", "green", "a card"),
        ("let x = king < ace", "wrong-type", "king", "a number"),
        ("let x = row sorted by it", "wrong-type", "it", "a number"),
        ("let x = if lit then 1 else king", "wrong-type", "king", "a number"),
        ("wealth", "wrong-type", "wealth", "a step is needed"),
        ("set wealth to 1", "wrong-type", "wealth", "`state`"),
        ("set my apples to 1", "wrong-type", "my apples", "`gain`"),
        ("add king to row", "wrong-type", "row", "`move`"),
        ("add 1 to lit", "wrong-type", "1", "a number"),
        ("move scroll.20 to row", "wrong-type", "scroll.20", "a card"),
        ("move king to seen", "wrong-type", "seen", "a zone"),
        ("reveal green", "wrong-type", "green", "no zone holds"),
        ("draw 1 from deck to my worn", "wrong-type", "deck", "zone of charm"),
        ("for each card at once do nothing", "misplaced-step", "at once", "for each player"),
        ("let me = player2", "name-clash", "me", "word of the language"),
        ("original", "misplaced-step", "original", "`instead of`"),
        ("pay 1 apple", "misplaced-step", "pay 1 apple", "`may` or `try`"),
        ("(let x = 1), set n to x", "unknown-name", "x", "`x`"),
        ("try once per fortnight", "unknown-name", "fortnight", "phase"),
    ],
)
def test_a_wrong_name_type_or_argument_is_found_on_loading(steps, code, place, words):
    found = fault(steps, SECTIONS, players=3)
    assert blamed(found) == (code, place)
    assert words in f"{found.message} {found.hint}"


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ("set n to 1 / n rounded down", "divides by 0"),
        ("set n to 1 mod n", "divides by 0"),
        ("set n to first(row).rank", "`none`"),
        ("set paint[first(row)] to green", "`none`"),
        ("set n to row[1].rank", "no item 1"),
        ("set n to hand_size[n + 7]", "no row for 7"),
        ("set n to leader.apples", "`none`"),
        ("as leader do nothing", "`none`"),
        ("set n to leader.wealth", "`none`"),
        ("gain 1 first(every fruit where false)", "`none`"),
        ("set n to next(1, [2])", "isn't in this list"),
        ("deal 1 from deck to row", "runs short"),
        ("roll x from row", "nothing to roll"),
        ("with chance 1 in n do nothing", "means nothing"),
    ],
)
def test_the_impossible_is_a_fault_with_its_place(steps, words):
    found = fault_in_play(steps, SECTIONS, players=3)
    assert found.code == "play-fault" and words in found.message
    assert found.file == "steps.yaml" and found.span.text in steps


def test_a_later_for_runs_inside_the_earlier():
    assert start("nothing").value("10 * a + b for a in 1..3 where a is not 2 for b in a..3") == "[11, 12, 13, 33]"
