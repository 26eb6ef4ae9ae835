from dataclasses import replace

import pytest

import riad
from old_saves import old_save, old_scores, old_text
from riad.composition import gather
from riad.saves import SavedGame, replay, replay_under
from shipped import kept

WHOLE_GAMES = ["base-finished", "base-unfinished", "all-finished", "all-unfinished"]


def todays_marrakesh(saved):
    """With the save's modules: the shipped ones as they are today, and its own as they were."""
    own = tuple(file for file in saved.bundle.modules if file.name == "early.yaml")
    names = [file.name.rpartition("/")[2].removesuffix(".yaml") for file in saved.bundle.modules if file not in own]
    bundle = gather("marrakesh", names)
    return kept(replace(bundle, modules=bundle.modules + own))


def river_tiles(history):
    return [record.name for record in history if record.source == "lay_river_tile.tile"]


@pytest.mark.parametrize("name", [*WHOLE_GAMES, "scroll-62-declined", "unconcerned"])
def test_under_its_own_rules_an_old_save_opens_whole(name):
    saved = old_save(name)
    done = replay(saved, kept(saved.bundle), log=False)
    assert done.is_exact and done.game.scores == old_scores(name)
    assert done.game.is_over == name.endswith("-finished")


@pytest.mark.parametrize("name", [*WHOLE_GAMES, "scroll-62-taken", "town-12"])
def test_under_todays_rules_too_if_no_player_did_what_they_now_rule_out(name):
    saved = old_save(name)
    done = replay_under(todays_marrakesh(saved), saved, log=False)
    assert done.is_exact and done.game.scores == old_scores(name)
    assert done.game.is_over == name.endswith("-finished")
    drawn = river_tiles(saved.history)
    assert river_tiles(done.games[0].history)[: len(drawn)] == drawn


@pytest.mark.parametrize(
    ("name", "last", "words"),
    [("scroll-62-declined", "provision 09", "Scroll 62 claims 3 oases"), ("no-goods", "provision 09", "0 keshis")],
)
def test_otherwise_it_stops_there_and_names_the_erratum(name, last, words):
    saved = old_save(name)
    done = replay_under(todays_marrakesh(saved), saved, log=False)
    assert (len(done.moves), done.moves[-1]) == (8, last)
    assert "move 9" in done.mismatch and words in done.correction


def test_a_stop_elsewhere_is_not_put_down_to_an_erratum():
    saved = old_save("base-unfinished")
    done = replay_under(todays_marrakesh(saved), replace(saved, seed=saved.seed + 1), log=False)
    assert done.mismatch and not done.correction


def test_a_save_that_has_the_erratum_does_not_predate_it():
    old = old_save("no-goods")
    rules = todays_marrakesh(old)
    assert not replay_under(rules, replace(old, bundle=rules.bundle), log=False).correction


@pytest.mark.parametrize(
    ("name", "moves", "words"),
    [
        ("over-limit", ["work"], "over its limit (shop/game.yaml:8)"),  # the second `work` gave a fourth gem
        ("underpaid", ["work"], "paid in full"),
        ("subtract-any", ["work"], "the payer picks"),
        ("overflow", ["work", "buy"], "10^15"),
    ],
)
def test_an_old_save_plays_up_to_the_move_that_met_a_corrected_fault(name, moves, words):
    done = replay(old_save(name))
    assert done.moves == moves and words in done.correction and not done.is_exact
    again = SavedGame.from_text(SavedGame.of(done.rules, done.game).to_text())
    assert replay(again).is_exact


def test_an_old_save_opens_whole_if_it_could_have_met_one_but_did_not():
    """Its tax came before its coupon. With both on one action, the coupon came first and was cut short."""
    done = replay(old_save("floor"))
    assert done.is_exact and done.game.scores == old_scores("floor")
    done = replay(SavedGame.from_text(old_text("floor").replace("cost subtract", "cost of turn.buy subtract")))
    assert done.moves == ["work"] and "summed before the floor at nothing (shop/game.yaml:8)" in done.correction


def test_an_old_save_may_lack_a_forced_decision_but_a_new_one_may_not():
    game = riad.load("tic-tac-toe").new_game(seed=1)
    for square in ("a1", "b1", "c1", "b2", "a2", "c2", "b3", "a3"):
        game.apply(f"square {square}")
    saved = SavedGame.of(riad.load("tic-tac-toe"), game)
    assert saved.history[-1].sort == "forced"
    lacking = replace(saved, history=(*saved.history[:-1], saved.history[0]))
    assert len(replay(lacking).moves) == 7 and len(replay(replace(lacking, revision=0)).moves) == 8


def test_an_old_save_is_written_as_it_was():
    assert old_save("floor").to_text() == old_text("floor")
