"""What a seat is told of hidden components: in the log, scores, questions, explanations and undo."""

import numpy as np
import pytest

from riad import IllegalMove, UsageError
from riad.explain.why_not import as_lines, blocked_moves, explained_log, why_not
from riad.saves import HUMAN
from riad.terminal.enquiries import Enquiry
from riad.terminal.match import Match
from tiny import blamed, rules_of

SHUFFLED = "move every card to deck, shuffle deck\n"
PAUSE = "\nchoose colour"
DRAWN = "state: {drawn: {type: list of card, per: player, visible: owner}}"
# Player 2 has the ring or the dud, and only they know which.
SLEEVED = "move every charm to bag, shuffle bag, draw 1 from bag to player2.sleeve\n"


def charms(rule):
    return f"""
        components: {{charm: {{ring: {{rules: '{rule}'}}, dud: {{}}}}}}
        zones: {{bag: {{of: charm, visible: nobody}}, sleeve: {{of: charm, per: player, visible: owner, active: true}}}}
        procedures: {{go: nothing, ringing: gain 1 point}}
        choices: {{turn: {{options: {{attack: gain 1 pear, wait: nothing, rest: nothing}}}}}}
    """


def holding(rules, charm):
    games = (rules.new_game(seed=seed, log=True) for seed in range(50))
    return next(game for game in games if game.view(None)["seats"][1]["sleeve"] == [charm])


def texts(game, seat):
    return [line.text for line in game.log(seat)]


def reasons(game, **how):
    return [(each.reason, each.points) for each in game.points(1, **how)]


def test_a_card_that_is_chosen_from_a_variable_is_named_only_to_the_chooser():
    steps = SHUFFLED + "set my drawn to top(deck, 2), look at my drawn, choose card from my drawn" + PAUSE
    rules = rules_of(steps, DRAWN)
    game = rules.new_game(seed=1, log=True)
    game.apply(move := game.legal_moves()[0])
    assert texts(game, 0)[-1] == f"Player 1 chooses card: {move.option}"
    assert (texts(game, 1)[-1], rules.warnings) == ("Player 1 looks at 2 × hidden card", [])


@pytest.mark.parametrize(
    ("steps", "own", "other"),
    [
        ('say "{first(my hand).rank}"', "3", "?"),
        ('say "{king in my hand}, {count(my hand)}"', "yes, 1", "?, 1"),
        ('let rank = first(my hand).rank, say "{rank}"', "3", "?"),
        ('reveal top(deck), say "{bottom(deck).rank}"', "?", "?"),
        ('reveal my hand, say "{first(my hand).rank}"', "3", "3"),
        ('for each card in my hand do gain 1 point for "a {card.rank}"', "1 point (a 3)", "1 point (a ?)"),
    ],
)
def test_what_is_worked_out_from_a_hidden_card_is_said_only_to_those_who_know_it(steps, own, other):
    game = rules_of(SHUFFLED + f"move king to my hand\n{steps}" + PAUSE).new_game(seed=1, log=True)
    assert [texts(game, seat)[-1].removeprefix("Player 1 gains ") for seat in (0, 1)] == [own, other]


@pytest.mark.parametrize("log", [False, True])
def test_a_question_holds_only_what_the_player_has_seen(log):
    ask = 'choose colour asking "{top(deck).rank}"\n'
    game = rules_of(SHUFFLED + f"move king to top of deck\n{ask}look at top(deck)\n{ask}").new_game(seed=1, log=log)
    assert game.prompt == "?"
    game.apply("colour red")
    assert game.prompt == "3"


@pytest.mark.parametrize(
    ("steps", "reason"), [("gain 1 point", "ring"), ('gain 1 point for "gold"', "gold"), ("ringing", "ringing")]
)
def test_a_reason_is_hidden_until_its_component_is_shown_or_the_game_ends(steps, reason):
    play = SLEEVED + "as player2 do go\neither (reveal player2.sleeve) or nothing" + PAUSE
    game = holding(rules_of(play, charms(f"after go do {steps}")), "ring")
    assert reasons(game) == reasons(game, reader=1) == [(reason, 1)]
    assert reasons(game, reader=0) == [("hidden charm", 1)]
    assert reasons(game.sample(0, 1)) == [("hidden", 1)]
    shown = game.clone()
    shown.apply(shown.legal_moves()[0])
    game.apply("nothing")
    assert (reasons(shown, reader=0), reasons(game, reader=0)) == ([(reason, 1)], [("hidden charm", 1)])
    game.apply("colour red")
    assert reasons(game, reader=0) == [(reason, 1)]


def test_a_component_that_is_shown_after_a_shuffle_is_not_known_to_be_the_one_that_scored():
    play = SLEEVED + "as player2 do go" + PAUSE + "\nmove player2.sleeve to bag, shuffle bag, reveal bag" + PAUSE
    game = holding(rules_of(play, charms("after go do gain 1 point")), "ring")
    game.apply("colour red")
    assert reasons(game, reader=0) == [("hidden charm", 1)]


def test_the_terminal_gives_the_score_as_the_seat_knows_it():
    rules = rules_of(SLEEVED + "as player2 do go" + PAUSE, charms("after go do gain 1 point"))
    match = Match(rules, (HUMAN, HUMAN), {}, [holding(rules, "ring")])
    assert [[line.text for line in Enquiry(match, seat).score("")][1] for seat in (0, 1)] == [
        "hidden charm 1",
        "ring 1",
    ]


def test_a_hidden_rule_that_does_nothing_leaves_no_trace():
    rules = rules_of(SLEEVED + "as player2 do go" + PAUSE, charms("after go do try pay 9 plums"))
    assert explained_log(holding(rules, "ring"), 0) == explained_log(holding(rules, "dud"), 0)


def test_an_option_of_a_hidden_component_is_not_named():
    rules = rules_of(SLEEVED + "as player2 do turn" + PAUSE, charms('offer rub "Rub it" in turn do gain 1 plum'))
    game = holding(rules, "ring")
    game.apply("rub")
    assert texts(game, 0)[-2:] == ["Player 2 chooses: an option of a hidden charm", "Player 2 gains 1 plum"]
    assert "Player 2 chooses: Rub it (ring)" in texts(game, 1)


def test_nor_is_it_named_as_what_set_a_rule_off():
    sections = charms("offer rub in turn do nothing") + "    rules: {echo: after turn do gain 1 plum}"
    game = holding(rules_of(SLEEVED + "as player2 do turn" + PAUSE, sections), "ring")
    game.apply("rub")
    assert ["turn.rub" in str(as_lines(explained_log(game, seat)[-1][1])) for seat in (0, 1)] == [False, True]


def test_a_sample_does_not_name_a_hidden_card_as_a_reason():
    steps = SHUFFLED + 'move king to my hand, gain 1 point for "holding {first(my hand)}"' + PAUSE
    game = rules_of(steps).new_game(seed=1)
    assert [game.sample(seat, 1).points(0)[0].reason for seat in (0, 1)] == ["holding king", "hidden"]


def test_a_player_is_asked_even_where_no_hidden_component_adds_a_second_option():
    sections = charms("offer rub in turn do nothing").replace(", wait: nothing, rest: nothing", "")
    assert holding(rules_of(SLEEVED + "as player2 do turn" + PAUSE, sections), "dud").legal_moves() == ["attack"]


def test_a_question_from_a_hidden_component_does_not_name_it():
    rule = "after anyone go do as actor do either gain 1 pear or gain 1 plum"
    game = holding(rules_of(SLEEVED + "go", charms(rule)), "ring")
    assert (game.prompt, why_not(game, "skip", 0)[0].span) == ("Hidden charm: gain 1 pear or gain 1 plum?", None)


def test_a_hidden_rule_that_bars_a_move_gets_a_warning_and_is_not_shown():
    rules = rules_of(SLEEVED + "turn", charms("before anyone turn.attack do require actor is me"))
    assert [blamed(each) for each in rules.warnings] == [("secret-offer", "turn")]
    game = holding(rules, "ring")
    (remark,) = blocked_moves(game, 0)["attack"]
    assert (remark.text, remark.span.text) == ("something hidden stands in the way", "turn")
    with pytest.raises(IllegalMove, match="something hidden"):
        game.apply("attack")
    assert "actor is me" in as_lines(why_not(game, "attack", None))[0]


@pytest.mark.parametrize(
    "steps",
    [
        "choose x from 1..top(deck).rank",
        "let card = top(deck)\nmay require card is king",
        "set my drawn to top(deck, 2), choose card from my drawn",
        "may require holder(king) is player2",
        "look at top(deck), shuffle deck, choose x from 1..top(deck).rank",
        "look at top(deck), as player2 do choose x from 1..top(deck).rank",
    ],
)
def test_an_offer_that_depends_on_a_hidden_card_gets_a_warning(steps):
    assert [each.code for each in rules_of(SHUFFLED + steps, DRAWN).warnings] == ["secret-offer"]


@pytest.mark.parametrize(
    "steps",
    [
        "choose x from 0..count(deck)",
        "may require king in my hand",
        "choose card where holder(it) is me",
        "look at top(deck), choose x from 1..top(deck).rank",
        "let card = top(deck), move card to row\nmay pay card.rank plums",
        "may gain top(deck).rank points",
    ],
)
def test_one_that_depends_on_what_the_player_knows_gets_none(steps):
    assert rules_of(SHUFFLED + steps, DRAWN).warnings == []


@pytest.mark.parametrize(
    ("steps", "informed"),
    [
        ("gain top(deck).rank points", [0, 1]),
        ("if bottom(deck) is ace then gain 1 point", [0, 1]),
        ("if king in my hand then gain 1 point", [1]),
        ("try require king in my hand", [1]),
        ("gain count(deck) points", []),
        ("for each card do gain card.rank points", []),
        ("move top(deck) to deck", []),
    ],
)
def test_undo_stops_for_those_from_whom_something_that_was_read_is_hidden(steps, informed):
    rules = rules_of(SHUFFLED + "draw 1 from deck to my hand" + PAUSE + f"\n{steps}" + PAUSE)
    match = Match(rules, (HUMAN, "random"), {}, [rules.new_game(seed=1, log=True)])
    match.play("colour red")
    assert match.game.informed == informed
    assert match.undo().startswith("Undo stops") == (0 in informed)


def test_numpy_integers_serve_as_seats_seeds_and_player_counts():
    rules, one = rules_of(SHUFFLED + PAUSE), np.int64(1)
    game, same = rules.new_game(np.int32(2), one, log=True), rules.new_game(2, 1, log=True)
    assert repr((game.view(one), game.log(one), game.points(one))) == repr((same.view(1), same.log(1), same.points(1)))
    assert game.sample(one, one).view(None) == same.sample(1, 1).view(None)


@pytest.mark.parametrize("arguments", [("2",), (2, "lucky")])
def test_a_text_is_no_number(arguments):
    with pytest.raises(UsageError, match=f"must be a whole number, and '{arguments[-1]}' isn't one"):
        rules_of(PAUSE).new_game(*arguments)
