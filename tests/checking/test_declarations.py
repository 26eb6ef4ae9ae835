"""Kinds, components, zones, state, tables and options."""

import pytest

from riad import RulesError, UsageError
from tiny import Table, blamed, fault, faults, rules_of, start

TILE = "kinds: {tile: {fields: {size: number}}}\n"


@pytest.mark.parametrize(
    ("sections", "code", "place"),
    [
        (TILE + "components: {tile: {a: {szie: 1}}}", "unknown-field", "szie"),
        (TILE + "components: {tile: {a: {}}}", "missing-field", "a"),
        (TILE + "components: {tile: {a: {size: red}}}", "wrong-type", "red"),
        (TILE + "components: {tile: {a: {size: 1, copies: n}}}", "wrong-type", "n"),
        (TILE + "components: {tile: {'{colour}_a': {size: 1}}}", "bad-declaration", "{colour}_a"),
        (TILE + "components: {tile: {a: {size: 1, for_each: [colour]}}}", "name-clash", "a"),
        ("kinds: {tile: {fields: {size: nubmer}}}", "unknown-name", "nubmer"),
        ("kinds: {coin: {counted: true, fields: {limit: flag}}}", "bad-declaration", "limit"),
        ("kinds: {coin: {counted: true}}\ncomponents: {coin: {gold: {copies: 2}}}", "bad-declaration", "gold"),
        ("kinds: {player: {}}", "name-clash", "player"),
        ("zones: {bowl: {of: fruit}}", "bad-declaration", "fruit"),
        ("zones: {bag: {of: card, visible: owner}}", "bad-declaration", "owner"),
        ("zones: {bag: {of: crad}}", "unknown-name", "crad"),
        ("state: {todo: effect}", "wrong-type", "effect"),
        ("state: {x: {type: number, reset: nowhen}}", "unknown-name", "nowhen"),
        ("state: {x: {type: number, start: red}}", "wrong-type", "red"),
        ("values: {me: 1}", "name-clash", "me"),
        ("procedures: {draw: nothing}", "name-clash", "draw"),
        ("values: {go: 1}\nprocedures: {go: nothing}", "name-clash", "go"),
        ("values: {f(x): 1}", "unknown-name", "x"),
        ("values: {'f(x as number, x as number)': 1}", "name-clash", "x"),
        ("values: {'f(me as number)': 1}", "name-clash", "me"),
        ("values: {a: b + 1, b: a}", "circular-value", "a"),
        ("values: {a: {is: a + 1, type: number}}", "circular-value", "a"),
        ("values: {winners: 1}", "bad-declaration", "winners"),
        ("options: {x: {default: 9, max: 5}}", "wrong-type", "9"),
        ("tables: {t: {by: colour, type: number, rows: {red: 1, green: 2}}}", "missing-row", "{red: 1, green: 2}"),
        ("tables: {t: {by: player_count, type: number, rows: {3: 1}}}", "missing-row", "{3: 1}"),
        ("tables: {t: {by: number, type: number, rows: {one: 1}}}", "wrong-type", "one"),
    ],
)
def test_a_faulty_declaration(sections, code, place):
    assert blamed(fault("nothing", sections)) == (code, place)


def test_a_game_needs_play():
    assert "`play`" in fault().message


@pytest.mark.parametrize("steps", ["gain 1 apple", "choose card", "move jack to my hand", "set n to my apples", "go"])
def test_setup_and_play_begin_with_no_acting_player(steps):
    assert blamed(fault(None, f"phases:\n  play: {steps}\nprocedures:\n  go: gain 1 pear")) == ("no-player", steps)


def test_copies_and_patterns():
    sections = """
        kinds: {tile: {fields: {colour: {type: colour, default: none}, size: {type: number, default: 0}}}}
        values: {spares: 2}
        components:
          tile:
            plain: {copies: spares}
            never: {copies: 0}
            "{colour}_tile": {for_each: [colour], size: "position(colour, every colour)", title: "A {colour} one"}
    """
    table = start('say "{green_tile}"', sections)
    assert table.value("every tile") == "[plain#1, plain#2, red_tile, green_tile, blue_tile]"
    assert [table.value(each) for each in ("plain", "blue_tile.colour", "blue_tile.size")] == ["plain#1", "blue", "3"]
    assert table.said == ["A green one"]


STALLS = """
    enums: {area: [red_market, green_market, blue_market]}
    kinds: {stall: {fields: {area: area, near: list of area, use: effect}}}
    components:
      stall:
        "{colour}_stall":
          for_each: [colour]
          area: "{colour}_market"
          near: ["{colour}_market", red_market]
          use: say "{colour} is at", visit({colour}_market)
          rules: before play when {colour}_market is blue_market do say "{this}"
    procedures:
      visit(area): say "{area}"
"""


def test_a_pattern_is_filled_in_fields_and_rules_too():
    table = start("green_stall.use", STALLS)
    assert table.said == ["blue stall", "green is at", "green market"]
    assert table.value("[blue_stall.area] + blue_stall.near") == "[blue_market, blue_market, red_market]"


def test_a_fault_in_a_filled_pattern_is_shown_at_the_pattern():
    found = faults("nothing", STALLS.replace("green_market, ", ""))
    assert {blamed(each) for each in found} == {("unknown-name", "{colour}_market")}
    assert all("`green_market`" in each.message for each in found)


def test_a_field_is_worked_out_whenever_it_is_read():
    sections = TILE + "components: {tile: {a: {size: n + my apples}}}"
    assert start('say "{a.size}", set n to 2, gain 1 apple, say "{a.size}"', sections).said == ["0", "3"]


def test_a_variable_starts_over_when_its_period_begins():
    sections = """
        state: {stamina: {type: number, per: player, start: 2 + player.number, reset: day}}
        procedures:
          day: say "{my stamina} {player2.stamina}", subtract 1 from my stamina, set player2.stamina to 0
    """
    assert start('day, day, say "{my stamina}"', sections).said == ["3 4", "3 4", "2"]


def test_steps_that_change_variables_and_zones():
    steps = """
        set n to 5, add 2 to n, subtract 4 from n
        add king to seen, add [ace, jack] to seen, subtract ace from seen
        add 2 apples to debt
        move [jack, queen] to row, move king to top of row, move none to row, move jack to row
        say "{row}"
        remove queen
        draw 9 from row to my hand
        for each card in my hand do move every card to row
    """
    table = start(steps, "state: {seen: list of card, debt: cost}")
    assert table.said == ["king, queen, jack"]
    assert [table.value(each) for each in ("n", "seen", "debt", "my hand")] == ["3", "[king, jack]", "2 apple", "[]"]


def test_loops_and_the_acting_player():
    steps = """
        repeat 2 times add 1 to n
        repeat -1 times add 100 to n
        while n < 5 do add 2 to n
        set start_player to player3
        for each player do say "{me.number}"
        for each player where it is not me do say "{me.number}"
        for each player in [player2] do say "{me.number}"
        for each colour where colour is not red do say "{colour}"
        say "{n} {me.number}"
        end game
        say "never"
    """
    assert start(steps, players=3).said == ["3", "1", "2", "3", "2", "2", "green", "blue", "6 1"]


def test_procedures_may_recurse():
    sections = """
        procedures:
          down(x as number): if x > 0 then down(x - 1), say "{x}"
    """
    assert start("down(3)", sections).said == ["1", "2", "3"]


def test_the_ranking_breaks_ties_and_equals_share_the_win():
    steps = "for each player do gain 1 point\nas player3 do gain 1 apple"
    assert start(steps, players=3).game.winners == [0, 1, 2]
    assert start(steps, "values: {ranking: [my points, my apples]}", players=3).game.winners == [2]


def test_an_absent_player_is_a_fault_and_a_wrong_count_is_refused():
    rules = rules_of("as player3 do gain 1 point", players="{min: 2, max: 3}")
    assert Table(rules).game.scores == [0, 0, 1]
    (found,) = rules.try_setups()
    assert found.message == "with 2 players: this player isn't in the game"
    with pytest.raises(UsageError, match="2 to 3 players"):
        rules.new_game(4)


def test_a_set_up_that_runs_short_is_found_for_the_counts_that_it_fails():
    sections = """
        phases:
          setup: move every card to deck, for each player do deal 2 from deck to my hand
          play: nothing
    """
    (found,) = rules_of(None, sections, players="{min: 1, max: 4}").try_setups()
    assert found.message.startswith("with 3 players: `deck` runs short")


def test_an_invariant_that_speaks_of_me_holds_for_each_player_between_turns():
    sections = """
        invariants: {modest: my apples < 2}
        procedures:
          binge: gain 5 apples, lose 4 apples
    """
    start("as player2 do binge", sections)
    with pytest.raises(RulesError, match="`modest` doesn't hold for Player 2"):
        start("as player2 do binge, binge", sections)


def test_a_removed_tile_that_another_module_uses_is_refused_with_both_places():
    modules = {"cull": "remove: [components.card.ace]", "fan": "rules: {r: after play do move ace to row}"}
    found = fault("nothing", modules=modules)
    assert (blamed(found), found.file) == (("removed-name", "ace"), "fan.yaml")
    assert [span.file for span, _ in found.related] == ["cull.yaml"]


def test_ids_belong_to_their_module_and_the_game_sees_none():
    adding = "components: {card: {9: {rank: %d}}}\nrules: {r: 'after play do say \"{card.9.rank}\"'}"
    table = start("choose card where card.rank > 4", modules={"b": adding % 6, "a": adding % 5})
    assert table.moves == ["card a/9", "card b/9"]
    assert table.play("card a/9").said == ["5", "6"]
    assert blamed(fault("set n to card.9.rank", modules={"a": adding % 5})) == ("unknown-name", "9")


def test_a_table_must_have_a_row_for_a_member_that_a_module_adds():
    table = "tables: {t: {by: colour, type: number, rows: [1, 2, 3]}}"
    assert "pink" in fault("nothing", table, modules={"more": "enums: {colour: [pink]}"}).message


SUITS = """
values: {highest: 3}
kinds: {pip: {reason: "pips of {this.colour}", fields: {colour: colour, rank: number, prize: effect}}}
components:
  pip:
    "{colour}_{rank}":
      title: "{colour} {rank}"
      for_each: [colour, rank in 2..highest]
      prize: gain {rank} * rank points
"""


def test_for_each_ranges_over_numbers():
    table = start('say "{last(every pip)}"', SUITS)
    assert (table.value("p.rank for p in every pip"), table.said) == ("[2, 3, 2, 3, 2, 3]", ["blue 3"])


def test_a_kind_gives_its_members_points_a_reason():
    assert "pips of red" in start("red_3.prize", SUITS).log()


@pytest.mark.parametrize(
    ("written", "code"),
    [
        ("2..3", "bad-declaration"),
        ("rank in 3..2", "bad-declaration"),
        ("rank in 1..many", "wrong-type"),
        ("rank in 1..999999999", "too-many"),
    ],
)
def test_a_bad_range_in_for_each(written, code):
    assert fault("nothing", SUITS.replace("rank in 2..highest", written)).code == code


LIKENED = """
kinds:
  ware: {fields: {price: cost, bulk: {type: number, default: 1}}, rules: after go do add this.bulk to n}
  tool: {like: ware, fields: {bulk: {type: number, default: 10}}}
  spade: {like: tool, fields: {depth: number}, rules: after go do add 100 to n}
components:
  tool: {saw: {price: 1 apple}}
  spade: {trowel: {price: 2 pears, depth: 3}}
procedures: {go: nothing}
"""


def test_a_kind_has_the_fields_and_rules_of_those_that_it_is_like():
    table = start("go", LIKENED)
    assert (table.value("[n, trowel.depth, count(every ware)]"), table.value("trowel.price")) == (
        "[120, 3, 0]",
        "2 pear",
    )


def test_a_change_to_a_kind_reaches_those_like_it():
    modules = {"more": "kinds: {ware: {fields: {shine: {type: number, default: 7}}}}"}
    assert start("nothing", LIKENED, modules=modules).value("trowel.shine") == "7"


@pytest.mark.parametrize("like", ["wear", "spade"])
def test_a_kind_is_like_a_known_other(like):
    assert {found.code for found in faults("go", LIKENED.replace("like: ware", f"like: {like}"))} == {"bad-path"}


def test_one_note_marks_a_list_of_paths():
    marked = "values: {a: 1, b: 2, c: 3}\nassumed: {A Guess.: [values.a, values.c], values.b: Another.}"
    marks = {mark.path: mark.note for mark in rules_of("nothing", marked).composition.marks}
    assert marks == {"values.a": "A Guess.", "values.b": "Another.", "values.c": "A Guess."}
    assert blamed(fault("nothing", marked.replace("values.c]", "values.d]"))) == ("bad-path", "d")
