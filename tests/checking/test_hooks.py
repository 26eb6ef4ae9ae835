"""Modifiers, replacements, triggers and offers: what they do, for whom, and in which order."""

from itertools import permutations

import pytest

from tiny import blamed, fault, fault_in_play, start

GO = """
procedures:
  go(x as number): say "go {x}"
"""


def named(*hooks):
    return "rules:\n" + "".join(f"  r{at}: |\n    {hook}\n" for at, hook in enumerate(hooks))


def charms(**hooks):
    return "components:\n  charm:\n" + "".join(f"    {name}:\n      rules: {hook}\n" for name, hook in hooks.items())


@pytest.mark.parametrize("changes", list(permutations(["to 5", "add 2", "multiply by 3", "at most 20"]))[::5])
def test_modifiers_apply_in_stages_whatever_their_order(changes):
    sections = "values: {size: 1}\n" + named(*(f"modify size {change}" for change in changes))
    assert start("nothing", sections).value("size") == "20"
    assert start("nothing", sections.replace("at most 20", "at least 0")).value("size") == "21"


@pytest.mark.parametrize(
    ("hook", "expression", "value"),
    [
        ("modify size subtract 5 at least 0", "size", "0"),
        ("modify size add value + 1", "size", "7"),
        ("modify size when n > 0 add 1", "size", "3"),
        ("modify size add 1 when me is player2", "[size, player2.size]", "[3, 4]"),
        ("modify double when x is 1 to 0", "[double(1), double(2)]", "[0, 4]"),
        ("modify rounds add 1", "rounds", "3"),
        ("modify worth when colour is red add 10", "[worth[red], worth[blue]]", "[11, 3]"),
        ("modify card.rank when card is ace to 0", "[ace.rank, king.rank]", "[0, 3]"),
        ("modify shades keep it is not red add blue", "shades", "[green, blue]"),
        ("modify fee subtract 5 apples multiply by 2", "fee", "2 pear"),
        ("modify open to true", "open", "true"),
        ("modify players to reverse(value)", "players", "[player2, player1]"),
    ],
)
def test_every_named_value_can_be_modified(hook, expression, value):
    sections = """
values: {size: 3, double(x as number): 2 * x, shades: [red, green], fee: 2 apples and 1 pear, open: false}
options: {rounds: {default: 2}}
tables: {worth: {by: colour, type: number, rows: [1, 2, 3]}}
"""
    assert start("nothing", sections + named(hook)).value(expression) == value


def test_a_modifiers_condition_is_judged_anew_at_each_stage():
    sections = "values: {size: 3}\n" + named("modify size when value < 5 add 4 multiply by 2")
    assert start("nothing", sections).value("size") == "7"


def test_the_list_of_a_choose_can_be_modified():
    sections = "actions:\n  take(low as number): choose card where card.rank > low\n"
    table = start("take(2)", sections + named("modify take.card add jack keep it.rank is not low + 1"))
    assert table.moves == ["card ace", "card jack"]


@pytest.mark.parametrize("hook", ["modify size add 1 when size > 2", "modify size add other"])
def test_a_modifier_that_reads_its_own_target_is_refused(hook):
    assert fault("nothing", "values: {size: 1, other: size + 1}\n" + named(hook)).code == "circular-value"


@pytest.mark.parametrize(
    "sections",
    [
        named("modify card.rank add 1 when card.rank > 2"),
        "values: {size: 1}\nactions: {buy: pay size apples}\n" + named("modify size add 1 when can buy"),
        "actions: {buy: pay 1 apple}\n" + named("modify cost of buy add 1 pear when can buy"),
    ],
)
def test_so_is_one_that_reads_it_by_a_field_or_by_can(sections):
    assert fault("nothing", sections).code == "circular-value"


def test_triggers_fire_once_around_all_the_replacements():
    hooks = named(
        'after go do say "after {x}"',
        'instead of go do say "inner", original(x + 1), original',
        'instead of go do say "outer", original(x * 10)',
        'before go do say "before {x}"',
    )
    assert start("go(1)", GO + hooks).said == ["before 1", "outer", "inner", "go 11", "go 10", "after 1"]


def test_any_other_call_starts_from_the_outside_again():
    hooks = named("instead of go when x > 0 do go(x - 1)", 'before go do say "before {x}"')
    assert start("go(1)", GO + hooks).said == ["before 1", "before 0", "go 0"]


def test_a_replacement_of_an_action_is_part_of_its_head():
    sections = "actions: {buy: pay 2 apples}\n"
    assert start('gain 1 pear, try buy else say "no"', sections).said == ["no"]
    cheap = start("gain 1 pear, try buy", sections + named("instead of buy do try original else pay 1 pear"))
    assert cheap.fruit() == (0, 0, 0)


def test_hooks_run_in_the_documented_order():
    def saying(text):
        return f'after go do say "{text}"'

    sections = f"""{GO}
rules:
  b: {saying("b")}
  a: |
    {saying("a first")}
    {saying("a second")}
  z: {{rule: '{saying("early")}', order: -1}}
  c: {{rule: '{saying("late")}', order: 1}}
kinds: {{amulet: {{}}}}
components:
  charm: {{10: {{rules: '{saying("10")}'}}, 9: {{rules: '{saying("9")}'}}}}
  amulet: {{z: {{rules: '{saying("amulet")}'}}}}
"""
    modules = {name: f"rules:\n  a: {saying(name)}\n" for name in ("ant", "bee", "cat")}
    modules["bee"] += "requires: [cat]"
    expected = ["go 0", "early", "a first", "a second", "b", "amulet", "9", "10", "ant", "cat", "bee", "late"]
    for order in (modules, dict(reversed(modules.items()))):
        assert start("move every charm to my worn, go(0)", sections, modules=order).said == expected


def test_a_components_rules_are_live_for_its_holder_and_move_with_it():
    steps = """
        say "{size} {player2.size}"
        for each place in 1..5
          if place is 1 then move ring to my pocket
          if place is 2 then move ring to my worn
          if place is 3 then move ring to player2.worn
          if place is 4 then move ring to altar
          if place is 5 then remove ring
          say "{size} {player2.size}"
    """
    said = start(steps, "values: {size: 0}\n" + charms(ring="modify size add 1")).said
    assert said == ["0 0", "0 0", "1 0", "0 1", "1 1", "0 0"]


def test_each_copy_and_each_member_of_a_kind_carries_the_rules():
    sections = """
        values: {size: 0}
        kinds: {gem: {fields: {worth: number}, rules: modify size add this.worth}}
        components: {gem: {ruby: {worth: 10, copies: 30}, opal: {worth: 1}}}
        zones: {crown: {of: gem, per: player, active: true}}
    """
    assert start("move last(every gem, 15) to my crown", sections).value("size") == "141"


def test_anyone_tells_the_holder_from_the_actor():
    sections = GO + charms(ear='after anyone go do say "{me} hears {actor}"', nose='after go do say "{me} smells"')
    said = start("move every charm to player2.worn, go(1), as player2 do go(2)", sections).said
    assert said == ["go 1", "Player 2 hears Player 1", "go 2", "Player 2 hears Player 2", "Player 2 smells"]


def test_a_hook_applies_to_its_holder_when_nobody_is_acting():
    sections = "phases:\n  setup: as player2 do move ring to my worn\n  play: nothing\n"
    assert start(None, sections + charms(ring="after play do gain 2 points")).game.scores == [0, 2]


def test_a_shared_components_hook_runs_once_and_for_nobody_when_nobody_is_acting():
    sections = """
        kinds: {event: {}}
        zones: {news: {of: event, active: true}}
        phases: {setup: move feast to news, play: nothing}
        components: {event: {feast: {rules: after play do for each player do gain 2 points}}}
    """
    assert start(None, sections).game.scores == [2, 2]
    assert fault(None, sections.replace("for each player do ", "")).code == "no-player"


def test_a_component_that_players_can_hold_needs_somebody_to_apply_to():
    sections = "phases:\n  setup: move ring to altar\n  play: nothing\n"
    assert "a player is needed" in fault_in_play(None, sections + charms(ring="after play do gain 2 points")).message


def test_a_trigger_that_cannot_be_done_lapses_whole():
    table = start("gain 1 apple, go(1)", GO + named("after go do pay 1 apple, pay 1 pear, gain 1 plum"))
    assert table.fruit() == (1, 0, 0)


def test_a_gain_is_modified_then_limited_then_seen_by_triggers():
    sections = "kinds: {coin: {counted: true, fields: {limit: number}}}\ncomponents: {coin: {gold: {limit: 5}}}\n"
    hooks = named("modify gain gold multiply by 2", 'after gain coin do say "{amount} {what}"')
    assert start("repeat 3 times gain 2 gold", sections + hooks).said == ["4 gold", "1 gold"]


def test_a_gain_can_be_replaced_and_losses_and_payments_are_told_apart():
    hooks = named(
        "instead of gain plum do original(1), gain amount pears",
        'after lose fruit do say "lost {amount} {what}"',
        'before pay pear do say "paying {amount} of {my pears}"',
    )
    table = start("gain 3 plums, (try pay 2 pears), lose 5 pears, lose 1 apple", hooks)
    assert (table.fruit(), table.said) == ((0, 0, 1), ["paying 2 of 3", "lost 1 pear"])


TURN = "choices:\n  turn:\n    options: {rest: nothing, work: gain 1 apple}\n"


def test_triggers_on_a_choice_and_on_one_option():
    sections = TURN + named('after turn do say "any"', 'after turn.work do say "work"')
    assert start("turn, turn", sections).play("rest", "work").said == ["any", "any", "work"]


def test_an_offer_adds_an_option_while_it_is_live():
    sections = TURN + charms(ring='offer wish "Make a wish" in turn when n is 0 do gain 1 plum')
    table = start("turn, move ring to my worn, turn, set n to 1, turn", sections)
    assert table.moves == ["rest", "work"]
    assert [move.words for move in table.play("rest").moves] == ["rest", "work", "Make a wish (ring)"]
    assert (table.play("wish").moves, table.fruit()) == (["rest", "work"], (0, 0, 1))


def test_a_modules_offer_has_its_name_and_can_be_hooked():
    module = named('after turn.pray do say "amen"', "offer pray in turn do nothing")
    assert start("turn", TURN, modules={"faith": module}).play("faith/pray").said == ["amen"]


def test_a_field_of_steps_can_be_hooked():
    sections = "kinds: {tree: {fields: {harvest: effect}}}\ncomponents: {tree: {oak: {harvest: gain 1 pear}}}\n"
    hooks = named("instead of tree.harvest do original, original", 'after tree.harvest do say "{tree} {my pears}"')
    assert start("oak.harvest", sections + hooks).said == ["oak 2"]


def test_rival_replacements_are_refused_unless_one_module_wins():
    one, two = (named(f'instead of go do say "{name}"') for name in ("one", "two"))
    found = fault("go(1)", GO, modules={"a": one, "b": two})
    assert (found.code, {found.file, found.related[0][0].file}) == ("rival-replacements", {"a.yaml", "b.yaml"})
    for claim in ("overrides: [b]\n", "requires: [b]\n"):
        assert start("go(1)", GO, modules={"a": claim + one, "b": two}).said == ["one"]
    assert start("go(1)", GO, modules={"a": one, "b": named("instead of go do original")}).said == ["one"]


@pytest.mark.parametrize(
    ("hook", "code", "place"),
    [
        ("modify go add 1", "bad-hook", "go"),
        ("modify pay apple add 1", "bad-hook", "pay apple"),
        ("after players do nothing", "bad-hook", "players"),
        ("after cost do nothing", "bad-hook", "cost"),
        ("modify players at least 1", "bad-hook", "at least"),
        ("modify card.rank to red", "wrong-type", "red"),
        ("offer x in go do nothing", "bad-hook", "go"),
        ("offer rest in turn do nothing", "name-clash", "rest"),
        ("modify cost of go to nothing", "bad-hook", "modify cost of go to nothing"),
        ("modify go.card keep true", "unknown-name", "modify go.card keep true"),
        ("after og do nothing", "unknown-name", "og"),
        ("after turn.wrok do nothing", "unknown-name", "wrok"),
        ("after gain king do nothing", "unknown-name", "king"),
        ("instead of go do original(1, 2)", "wrong-arguments", "original(1, 2)"),
        ("instead of go do pay 1 apple", "misplaced-step", "pay 1 apple"),
        ("after go do original", "misplaced-step", "original"),
    ],
)
def test_a_hook_that_does_not_fit(hook, code, place):
    assert blamed(fault("nothing", GO + TURN + named(hook))) == (code, place)
