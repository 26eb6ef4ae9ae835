import re
from pathlib import Path

import pytest

from riad.diagnostics import RulesError
from riad.scenarios import read_scenarios, run_scenario, validate_scenarios

SHOP = "given: {table: [bead, bell, horn]}\nrun: turn\n"
ONE_BEAD = "given: {table: [bead]}\nrun: turn\n"
TWICE = "run: |\n  choose a from [coin]\n  gain 1 a\n  choose b from every good\n  gain 5 b\n"


@pytest.mark.parametrize(
    "body",
    [
        SHOP + "moves: [buy, charm bead]\nchange: {my coins: -1}",
        SHOP + "moves: [BUY, Bead, tip]\nexpect: {My Coins: 0, my pocket: bead}",
        SHOP + "moves: [buy, bead, skip]\nexpect: {coins: 1}\nto_move: none",
        SHOP + "moves: [buy]\noffered: [bell, bead]\nillegal: horn\nlegal: bell\nto_move: me",
        ONE_BEAD + "moves: [buy, tip]\nexpect: {coins: 0}",
        ONE_BEAD + "moves: [buy, bead, tip]\nexpect: {coins: 0}",
        ONE_BEAD + "moves: [buy, {expect: {coins: 1}}, tip]",
        ONE_BEAD + "moves: [buy, {expect: {coins: 2}, offered: bead}, bead]",
        "given: {table: [bead]}\nmoves: [buy, work]\nexpect: {player1.coins: 1, player2.coins: 4}",
        TWICE + "moves: [coin]\nchange: {coins: +6}",
        TWICE + "moves: [coin, fig]\nchange: {coins: 1, figs: 5}",
        TWICE + "moves: [coin, coin]\nchange: {coins: 6}",
        "given: {my pocket: [bell]}\nas: player2\nrun: turn\nmoves: work\nchange: {player2.coins: 3, player1.coins: 0}",
        "given: {top of bag: [horn, bell]}\nrun: draw 1 from bag to table\nexpect: {table: horn, count(bag): 4}",
        "given: [{do: gain 1 fig}, {do: gain 2 figs}]\nexpect: {figs: 3}\nchange: {figs: 0}",
        "given: {table: [bead, bell]}\nexpect: {table: [bell, bead#1]}",
        "given:\n  table: [bead, bead]\n  scratches[bead#2]: 4\nexpect:\n  scratches[c] for c in table: [0, 4]",
        "chance: {die: [6, 1]}\nmoves: [gamble, gamble]\nexpect: {player1.points: 6, player2.points: 1}",
        "chance: {die: 5}\nmoves: [gamble, gamble, gamble]\nexpect: {player1.points: 10}",
        "run: setup\nchance: {shuffle bag: [bead, horn, bead, bell]}\nexpect: {bag: [bead, horn, bead, bell, bead]}",
        "run: setup\nplayers: 1\nchange: {coins: 2, count(bag): 5}",
        "set: {values.wage: 7}\nmoves: [work]\nchange: {coins: 7}",
        "given: {my pocket: [horn]}\nsees: {player1: my pocket, player2: my coins}\ncannot_see: {player2: horn}",
    ],
)
def test_passes(run, body):
    assert run(body).failures == []


@pytest.mark.parametrize(
    ("body", "code", "place", "words"),
    [
        ("moves: [work]", "nothing-expected", "one", "expects nothing"),
        ("expect: {}", "nothing-expected", "one", "expects nothing"),
        ("expect: {coins: 3}", "unexpected", "3", "expected 3, and it is 2"),
        ("moves: [work]\nchange: {coins: +1}", "unexpected", "+1", "changed by +2, from 2 to 4"),
        ("given: {bag: [bell, horn]}\nexpect: {bag: [horn, bell]}", "unexpected", "[horn, bell]", "it is [bell, horn]"),
        ("given: {table: [bead]}\nexpect: {table: [bead#2]}", "unexpected", "[bead#2]", "it is [bead#1]"),
        ("given: {table: [bead, bell]}\nexpect: {table: [bead, bead]}", "unexpected", "[bead, bead]", "[bead, bell]"),
        (SHOP + "moves: [buy, horn]\nto_move: none", "not-offered", "horn", "charm bead, charm bell"),
        ("legal: buy", "not-offered", "buy", "work, gamble"),
        ("illegal: work", "unexpected", "work", "shouldn't be"),
        (ONE_BEAD + "moves: [buy]\nillegal: bead", "unexpected", "bead", "shouldn't be"),
        ("illegal: wrok", "bad-scenario", "wrok", "could never be legal"),
        ("offered: [work]", "unexpected", "offered", "also offered to player1: gamble"),
        ("offered: []", "unexpected", "offered", "work, gamble"),
        ("offered: [work, gamble, buy]", "unexpected", "offered", "not offered: buy"),
        ("to_move: player2", "unexpected", "player2", "player1 is offered"),
        ("sees: {player1: bag}", "unexpected", "bag", "can't see"),
        ("cannot_see: {player2: my coins}", "unexpected", "my coins", "can see"),
        ("cannot_see: {player2: my pocket}", "unexpected", "my pocket", "is empty"),
        ("chance: {dice: 6}\nmoves: [gamble]\nto_move: player2", "unexpected", "dice", "never left to chance"),
        ("chance: {die: [6, 2]}\nmoves: [gamble]\nto_move: player2", "unexpected", "2", "only 1 came about"),
        ("chance: {die: 7}\nmoves: [gamble]\nto_move: player2", "unexpected", "7", "can't come out as 7"),
        ("given: {wage: 3}\nto_move: me", "wrong-type", "wage", "can't be set"),
        ("given: {top of bga: horn}\nto_move: me", "unknown-name", "bga", "bga"),
        ("given: {top of coins: 3}\nto_move: me", "wrong-type", "coins", "has no top"),
        ("given: {table: [bell, bell]}\nto_move: me", "too-many", "bell", "twice"),
        ("given: {table: [bead, bead, bead, bead]}\nto_move: me", "too-many", "bead", "only 3"),
        ("change: {table: 1}", "wrong-type", "table", "for numbers"),
        ("players: 3\nto_move: me", "bad-scenario", "3", "1 to 2 players"),
        ("players: 1\nas: player2\nto_move: me", "bad-scenario", "player2", "isn't one of"),
        ("modules: [nope]\nto_move: me", "bad-scenario", "nope", "can't be found"),
        ("modules: [../../x.yaml]\nto_move: me", "bad-scenario", "../../x.yaml", "outside the folder"),
        ("run: gain 50 points\ninvariants: true\nto_move: none", "broken-invariant", "my points < 50", "modest"),
    ],
)
def test_fails_at_its_place(run, body, code, place, words):
    (failure,) = run(body).failures
    assert (failure.code, failure.span.text) == (code, place)
    assert words in failure.message


def test_a_move_that_is_not_offered_comes_with_its_reason_and_the_log(run):
    result = run(SHOP + "moves: [buy, horn]\nto_move: none")
    assert [span.text for span, _ in result.failures[0].related] == ["pay charm.price"]
    assert "buy" in result.log[0]


def test_a_scenario_adds_to_the_files_given_and_replaces_its_other_keys(run):
    head = "players: 1\nrun: gain 9 figs\ngiven: {coins: 5, table: [bead, bead, bead]}"
    body = "players: 2\nrun: nothing\ngiven: {table: [bead]}\nexpect: {coins: 5, figs: 0, table: bead, player_count: 2}"
    assert run(body, head).failures == []


def test_steps_that_need_no_acting_player_set_off_everybodys_tiles(stall, run):
    (stall / "modules" / "dusk.yaml").write_text(
        "format: 1\nmodule: dusk\ngame: stall\nphases: {dusk: nothing}\n"
        "components: {charm: {lamp: {price: nothing, rules: after dusk do gain 1 fig}}}"
    )
    assert run("modules: dusk\ngiven: {player2.pocket: [lamp]}\nrun: dusk\nexpect: {player2.figs: 1}").failures == []


@pytest.mark.parametrize(("folder", "name"), [("scenarios", "rich"), ("scenarios", "rich.yaml"), ("modules", "rich")])
def test_a_module_is_found_nearby(stall, run, folder, name):
    (stall / folder / "rich.yaml").write_text("format: 1\nmodule: rich\ngame: stall\npatch: {values.wage: 9}")
    assert run(f"modules: [{name}]\nexpect: {{wage: 9}}").failures == []


def test_a_misspelt_key_is_refused(write):
    with pytest.raises(RulesError) as caught:
        read_scenarios(write("expcet: {coins: 2}"))
    assert [(each.code, each.hint) for each in caught.value.diagnostics] == [("unknown-key", "did you mean `expect`?")]


def test_validating_finds_slips_but_not_unmet_expectations(write):
    assert [each.span.text for each in validate_scenarios(write("expect: {coins: 99, wgae: 1}"))] == ["wgae"]


def test_validating_names_the_scenario_that_meets_a_fault_in_the_rules(tmp_path):
    body = "{run: buy_luxury, change: {my points: 0}}"
    (path := tmp_path / "poor.yaml").write_text(f"format: 1\ngame: marrakesh\nscenarios:\n  no goods: {body}\n")
    (fault,) = validate_scenarios(path)
    assert (fault.code, fault.related[0][0].text) == ("stuck", "no goods")


def test_the_manuals_examples_pass(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "scenarios.md").read_text(encoding="utf-8")
    examples = re.findall(r"```yaml\n(format:.*?)```", manual, re.DOTALL)
    assert len(examples) == 2
    for text in examples:
        (path := tmp_path / "example.yaml").write_text(text)
        assert [run_scenario(each).failures for each in read_scenarios(path)] == [[]]
