"""Choosing several things at once, and paying with components."""

from itertools import combinations

import pytest

from tiny import blamed, fault, start

DEALT = "move every card to my hand\n"
COINS = "components: {charm: {copper: {copies: 2}, silver: {copies: 2}, gold: {}}}"


def endings(steps, sections="", prefix=()):
    """What is said at the end of each way to play."""
    table = start(steps, sections).play(*prefix)
    if table.game.is_over:
        return {table.said[-1]}
    return set().union(*(endings(steps, sections, (*prefix, move)) for move in table.moves))


@pytest.mark.parametrize(
    ("choice", "found"),
    [
        ("2 xs from 1..3", {"1, 2", "1, 3", "2, 3"}),
        ("2 xs from [3, 1, 3]", {"3, 1", "3, 3"}),
        ("2 different xs from [3, 1, 3]", {"3, 1"}),
        ("2 xs from 1..2 with repeats", {"1, 1", "1, 2", "2, 2"}),
        ("up to 2 xs from 1..2", {"nothing", "1", "2", "1, 2"}),
        ("up to 5 different xs from [7, 7]", {"nothing", "7"}),
        ("(n + 1) xs from 1..4 where it > 2", {"3", "4"}),
        ("n xs from 1..2", {"nothing"}),
        ("2 different xs from every charm", {"copper, silver", "copper, gold", "silver, gold"}),
    ],
)
def test_every_set_of_picks_can_be_made_and_no_other(choice, found):
    assert endings(f'choose {choice}\nsay "{{xs}}"', COINS) == found


def test_only_picks_that_can_meet_a_later_requirement_are_offered():
    steps = DEALT + 'try (choose 2 cards from my hand, require sum(c.rank for c in cards) >= 6, say "{cards}")'
    ranks = {"jack": 1, "queen": 2, "king": 3, "ace": 4}
    assert start(steps).moves == ["card queen", "card king", "card ace"]
    assert endings(steps) == {f"{a}, {b}" for a, b in combinations(ranks, 2) if ranks[a] + ranks[b] >= 6}


@pytest.mark.parametrize(
    ("choice", "possible"),
    [
        ("4 xs from my hand", True),
        ("5 xs from my hand", False),
        ("up to 5 xs from row", True),
        ("1 xs from row with repeats", False),
        ("4 different xs from every charm", False),
        ("5 xs from every charm", True),
    ],
)
def test_it_can_be_done_if_there_are_enough(choice, possible):
    assert start(DEALT + f'say "{{can (choose {choice})}}"', COINS).said == ["yes" if possible else "no"]


def test_the_question_counts_the_picks():
    table = start('choose up to 2 colours from every colour asking "Which dye?"').play("colour blue")
    assert (table.game.prompt, table.moves) == (
        "Which dye? (2 of up to 2)",
        ["colour red", "colour green", "skip colour"],
    )


def test_cards_that_were_looked_at_can_be_chosen():
    steps = (
        "move every card to deck, look at top(deck, 3)\ntry (choose 2 cards from top(deck, 3), move cards to my hand)"
    )
    assert start(steps).play("card king", "card jack").value("my hand") == "[jack, king]"


def test_paying_with_cards_moves_and_names_them():
    steps = (
        DEALT
        + 'may repeat "buy" (pay 2 xs from my hand where it is not ace to row, gain sum(c.rank for c in xs) points)'
    )
    table = start(steps).play("buy")
    assert table.moves == ["pay jack", "pay queen", "pay king"]
    table.play("pay king", "pay jack")
    assert (table.value("row"), table.game.scores[0], table.moves) == ("[jack, king]", 4, ["skip buy"])


def test_the_others_dont_see_which_cards_were_picked():
    table = start(DEALT + "choose 2 cards from my hand\nmove cards to deck").play("card king", "card jack")
    assert ["king" in table.log(seat).partition("\n")[2] for seat in (0, 1)] == [True, False]


def test_a_modifier_narrows_the_list():
    sections = "actions: {dye: choose 2 shades from every colour}\nrules: {pale: modify dye.shades keep it is not red}"
    assert start("dye", sections).moves == ["colour green", "colour blue"]


@pytest.mark.parametrize(
    ("steps", "found"),
    [
        ("choose 2 different xs from 1..3 with repeats", ("wrong-type", "with repeats")),
        ("choose red xs from 1..3", ("wrong-type", "red")),
        ("try pay 2 from my hand to row", ("wrong-type", "2")),
        ("try pay 2 xs from 1..3 to row", ("wrong-type", "1..3")),
        ("pay 2 cards from my hand to row", ("misplaced-step", "pay 2 cards from my hand to row")),
    ],
)
def test_faults(steps, found):
    assert blamed(fault(steps)) == found


@pytest.mark.parametrize("name", ["up", "different", "repeats", "revealed", "choosing", "loop"])
def test_no_name_has_become_a_keyword(name):
    sections = f"""
procedures: {{{name}: nothing}}
rules: {{echo: after {name} do say "after"}}
"""
    steps = f'{name}\nchoose {name} from [7]\nif {name} is 7 then gain {name} apples\nsay "{{{name}}}"'
    assert start(steps, sections).said == ["after", "7"]
