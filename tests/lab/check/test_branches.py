"""Native playouts, gifts of limited stocks, and pairs of components that nobody can hold."""

from pathlib import Path

import pytest
import yaml

import riad
from riad.engines.native import build
from riad.lab.check.gifts import Gifts, plain_stocks, with_gifts
from riad.lab.check.searching import search
from shipped import load
from tiny import rules_of

PLANTED = Path(__file__).parents[3] / "tools" / "planted" / "faults"
# As in Marrakesh's closed madrasa: printed spells serve whoever has the monks, and the spell tiles stay in the box.
CLOISTER = """
    kinds:
      monk: {counted: true, fields: {limit: number}}
      spell: {fields: {effect: {type: effect, default: nothing}}}
    components:
      monk: {novice: {limit: 4}}
      spell:
        rain: {effect: gain 1 apple}
        sun: {effect: gain 1 pear}
        frost: {effect: "%s"}
        old_1: {rules: after turn do gain 1 plum}
        old_2: {rules: after turn do gain 2 plums}
        old_3: {rules: after turn do gain 3 plums}
    zones: {wall: {of: spell, active: true}, spells: {of: spell, per: player, active: true}}
    state: {sunny: {type: flag, per: player}}
    rules: {shine: after spell.effect when spell is sun do set my sunny to true}
    phases: {setup: "move [rain, sun, frost] to wall", play: repeat 4 times for each player do turn}
    choices:
      turn:
        options:
          rest: nothing
          wander: nothing
          cast: require my novice >= 4, choose spell from wall, spell.effect
    invariants: {tiles_stay_boxed: my spells is empty, room: my novice <= 4}
"""
# Only a player who has cast `sun` before can meet it, and then seldom.
FROSTBITE = "if my sunny then (choose depth from 1..60, gain (1 / (depth - 47) rounded down) points)"


def cloister(frost="gain 1 point"):
    return rules_of(None, CLOISTER % frost)


def test_components_that_serve_everybody_make_pairs_and_boxed_ones_make_one_warning():
    found = search(cloister(), games=60)
    assert (len(found.seen.pairs), found.possible_pairs, found.seen.faults) == (3, 3, [])
    assert [each.message for each in found.warnings if "spell" in each.message] == [
        "`spell.old_1` and 2 more of the kind `spell` in this file never left the box in 60 games"
    ]


def test_playouts_find_a_fault_of_such_a_pair_whatever_the_number_of_jobs():
    rules = cloister(FROSTBITE)
    assert not search(rules, games=99).seen.faults
    seen = search(rules, games=200).seen
    assert [fault.diagnostic.message for fault in seen.faults] == ["this divides by 0"] and seen.playouts > 5_000
    shared = search(rules, games=200, jobs=2).seen
    assert (shared.playout_decisions, shared.pairs) == (seen.playout_decisions, seen.pairs)
    assert [(each.number, each.history) for each in shared.faults] == [(seen.faults[0].number, seen.faults[0].history)]


def test_if_the_build_fails_the_steered_games_go_on(monkeypatch):
    monkeypatch.setattr(build, "_FOR_RULES", ("--no-such-flag",))
    found = search(cloister("gain 2 points"), games=100)
    assert (found.seen.games, found.seen.playouts, len(found.seen.pairs)) == (100, 0, 3)


def test_a_game_whose_choices_are_all_secret_has_playouts_that_check_the_invariants():
    sections = """
        state: {bid: {type: number, per: player}}
        procedures: {auction: "for each player at once do choose offer from 1..30, set my bid to offer"}
        phases: {play: auction}
        invariants: {no_double_top: player1.bid + player2.bid < 60}
    """
    seen = search(rules_of(None, sections), games=100).seen
    assert [fault.diagnostic.message for fault in seen.faults] == ["`no_double_top` doesn't hold"]
    assert seen.playouts > 3_000


def test_playouts_leave_the_invariants_alone_until_the_set_up_has_ended():
    sections = """
        procedures: {borrow: "(either nothing or gain 1 apple), set n to 1", repay: set n to 0}
        phases: {setup: "as player1 do (borrow, repay)", play: nothing}
        invariants: {repaid: n is 0}
    """
    seen = search(rules_of(None, sections), games=100).seen
    assert not seen.faults and seen.playout_decisions == seen.playouts > 0  # one that fails counts no decision


def test_a_windfall_stops_at_a_limit_and_a_gift_that_breaks_an_invariant_is_refused():
    rules, refused = cloister(), set()
    ids = {thing.label: thing.id for thing in rules.model.things.values()}
    gifts = Gifts(((ids["spell.old_1"],), ()), (ids["monk.novice"],), 30)
    game = with_gifts(rules.new_game(2, 0), gifts, refused)
    assert [each.name for each in game.history if each.sort == "gift"] == ["4 monk.novice"] * 2
    assert refused == {ids["spell.old_1"]}


def test_stocks_with_steps_of_their_own_are_not_handed_out():
    labels = {thing.label for thing in plain_stocks(load("marrakesh", ()).model)}
    assert {"resource.date", "keshi.grey"} <= labels and "keshi.pink" not in labels


def test_two_printed_scrolls_of_the_closed_madrasa_taken_by_turns():
    rules = riad.load("marrakesh", [PLANTED / "endless-turn_pair_closed-taking-turns.yaml"])
    seen = search(rules, players=2, games=3).seen
    assert [fault.diagnostic.code for fault in seen.faults] == ["endless-turn"]
    assert {"scroll closed-madrasa/08", "scroll closed-madrasa/09"} <= set(seen.faults[0].cycle)


@pytest.mark.parametrize("code", ["stuck", "runaway", "broken-invariant", "play-fault", "endless-turn", "endless-game"])
def test_each_code_has_planted_faults_that_say_what_they_are(code):
    modules = {file.stem: yaml.safe_load(file.read_text(encoding="utf-8")) for file in PLANTED.glob(f"{code}_*")}
    assert len(modules) >= 4 and all(each["module"] == name and each["about"] for name, each in modules.items())
