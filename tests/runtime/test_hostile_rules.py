"""A module is a stranger's file: it is refused or stopped in a bounded number of steps, and its text never runs."""

import re

import pytest

from hostile_rules import REFUSED, STOPPED, nested
from riad import RulesError
from riad.engines.python import linker
from tiny import fault_in_play, faults, rules_of, start


@pytest.mark.parametrize("name", REFUSED)
def test_refused_on_loading(name):
    steps, sections, code = REFUSED[name]
    assert {found.code for found in faults(steps, sections)} == {code}


@pytest.mark.parametrize("name", STOPPED)
def test_stopped_in_play(name):
    steps, sections, code = STOPPED[name]
    with pytest.raises(RulesError) as caught:
        rules_of(steps, sections).new_game(seed=1)
    assert [found.code for found in caught.value.diagnostics] == [code]


def test_what_lies_just_within_the_limits_is_played():
    assert start(nested("repeat 1 times", 9) + ", choose colour").moves
    assert start(nested("if n is 0", 18) + ", choose colour").moves
    assert start("repeat 9999 times add 1 to n").value("n") == "9999"


def test_a_cycle_of_triggers_is_named_and_leaves_the_game_as_it_was():
    cycle = "rules:\n  grafting: after gain apple do gain 1 pear\n  pruning: after gain pear do gain 1 apple"
    game = start("either gain 1 apple or gain 1 plum", cycle).game
    before = game.view(None), game.history, game.log()
    with pytest.raises(RulesError) as caught:
        game.apply("gain 1 apple")
    (found,) = caught.value.diagnostics
    assert found.code == "runaway" and "`grafting`" in found.message and "`pruning`" in found.message
    assert {span.line for span in (found.span, *dict(found.related)) if span.file == "game.yaml"} == {6, 7}
    assert (game.view(None), game.history, game.log()) == before
    game.apply("gain 1 plum")
    assert game.is_over


def test_an_endless_loop_is_shown_where_it_is_written():
    assert fault_in_play("gain 1 apple\nwhile my apples > 0 do add 0 to n").span.text.startswith("while")


def test_generated_code_holds_no_text_of_the_ruleset(monkeypatch):
    sources = []

    def compiling(source, *rest):
        sources.append(source)
        return compile(source, *rest)

    monkeypatch.setattr(linker, "compile", compiling, raising=False)
    sections = """
        kinds: {zq_kind: {fields: {zq_field: effect}}}
        components: {zq_kind: {zq_thing: {title: "zq'); import os #", zq_field: gain 1 point for "zq reason"}}}
        state: {zq_state: number}
        tables: {zq_table: {by: number, type: number, rows: [1], default: 2}}
        actions:
          zq_action(zq_parameter as number): |
            require zq_table[zq_parameter] > 0 because "zq because"
            choose zq_local from 1..2 asking "zq question"
            roll zq_die from 1..6
            set zq_state to zq_local + zq_die
        rules:
          zq_rule: after zq_action do say "zq {zq_thing}"
    """
    table = start('may "zq label" zq_action(n), zq_thing.zq_field', sections).play("zq label", "zq_local 1")
    assert table.game.scores == [1, 0] and len(sources) > 10
    assert not re.search(r"""zq|["']""", "\n".join(sources))
