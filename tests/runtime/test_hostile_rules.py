"""A module is a stranger's file: it is refused or stopped in a bounded number of steps, and its text never runs."""

import re

import pytest

from riad import RulesError
from riad.engines.python import linker
from tiny import fault_in_play, faults, rules_of, start

BIG = "let big = 1..9999\n"
STATE = "state: {xs: list of number, debt: cost, pal: {type: player, per: player}}"


def chain(section, first, each, length):
    """Entries v0 to vN, in which `@` stands for the one before."""
    later = "".join(f"  v{at + 1}: {each.replace('@', f'v{at}')}\n" for at in range(length))
    return f"{section}:\n  v0: {first}\n{later}"


def nested(step, depth):
    return "".join(f"{' ' * at}{step}\n" for at in range(depth)) + " " * depth + "nothing"


def copies(count, rest=""):
    return f"components: {{charm: {{ring: {{copies: {count}, {rest}}}}}}}\n"


REFUSED = {
    "long sum": ("set n to " + "+".join("n" * 1000), "", "too-complex"),
    "many nots": ("if " + "not " * 3000 + "true then nothing", "", "too-complex"),
    "many elses": ("if n is 0 then nothing\n" + "else if n is 1 then nothing\n" * 150, "", "too-complex"),
    "nested loops": (nested("repeat 2 times", 21), "", "too-complex"),
    "long text": ("add 1 to n\n" * 2000, "", "too-complex"),
    "long number": ("set n to " + "9" * 5000, "", "too-complex"),
    "deep type": ("nothing", "state: {x: " + "list of " * 1000 + "number}", "too-complex"),
    "names checked again at each level": ("let x = " + "pal[" * 25 + "me" + "]" * 25, STATE, "too-many"),
    "components": ("nothing", copies(99_999_999), "too-many"),
    "slots": ("nothing", copies(500) + "state: {x: {type: number, per: [charm, charm]}}", "too-many"),
    "starts": ("nothing", copies(400) + "state: {x: {type: number, per: [charm, charm], start: n}}", "too-many"),
    "rows": (
        "nothing",
        copies(999) + "tables: {t: {by: [charm, charm], type: number, rows: {ring: {ring: 1}}}}",
        "too-many",
    ),
    "counted things": (
        "nothing",
        f"kinds: {{c: {{counted: true}}}}\ncomponents: {{c: {list(range(2500))}}}",
        "too-many",
    ),
}
STOPPED = {
    "endless loop": ("while true do nothing", "", "runaway"),
    "endless forced moves": ("while true do choose x from [1]", "", "runaway"),
    "endless talk": ('while true do say "again"', "", "runaway"),
    "endless recursion": ("go", "procedures: {go: go}", "runaway"),
    "recursion through decisions": ("go", "procedures: {go: 'choose x from [1], go, add 1 to n'}", "runaway"),
    "loops in loops": ("repeat 9999 times repeat 9999 times repeat 9999 times add 1 to n", "", "runaway"),
    "doubling calls": ("v40", chain("procedures", "add 1 to n", "'@, @'", 40), "runaway"),
    "doubling values": ("set n to v38", chain("values", "n", "@ + @", 38), "runaway"),
    "long chain of calls": ("v1100", chain("procedures", "nothing", "'@, add 1 to n'", 1100), "too-complex"),
    "many long lists": (BIG + "set n to count((1..x) for x in big)", "", "runaway"),
    "long list filtered": (BIG + "while true do set n to count(big where it > n)", "", "runaway"),
    "long list summed": (BIG + "while true do set n to sum(big)", "", "runaway"),
    "long list subtracted": (BIG + "while true do set xs to big - reverse(big)", STATE, "runaway"),
    "many pieces moved": ("while true do move every charm to altar", copies(2000), "runaway"),
    "huge range": ("set n to count(1..1000000000)", "", "play-fault"),
    "huge choice": ("gain any 1000000000000 of fruit", "", "play-fault"),
    "doubling list": ("set xs to [1]\nrepeat 99 times add xs to xs", STATE, "play-fault"),
    "doubling nest": ("let a = [1]\n" + "let a = [a, a]\n" * 40 + "set n to count(distinct(a))", "", "play-fault"),
    "list of long lists": (BIG + "set n to count(flatten(big for x in big))", "", "play-fault"),
    "subsets": ("set n to count(subsets(1..9999, 9998))", "", "play-fault"),
    "squared number": ("set n to 2\nrepeat 99 times set n to n * n", "", "play-fault"),
    "doubled number": ("set n to 2\nrepeat 99 times add n to n", "", "play-fault"),
    "doubled stock": ("gain 1 apple\nrepeat 99 times gain my apples apples", "", "play-fault"),
    "doubled cost": ("set debt to 1 apple\nrepeat 99 times add debt to debt", STATE, "play-fault"),
}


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
