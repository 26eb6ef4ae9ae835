"""Trains bots briefly on any rules, and checks their net in C against the one in Python, and their fairness."""

from contextlib import suppress

import pytest

from riad import RulesError
from riad.bots import Lineup, bot_move, moves_by
from riad.bots.hasty import Judge
from riad.bots.minds import Style
from riad.bots.searching import Brain
from riad.bots.training import SECOND, Curriculum, Pilot, trained
from riad.bots.weights import Facts

MOST_DECISIONS = 150


def assert_judges_agree(rules):
    """Gives the number of positions that were compared."""
    curriculum, compared = Curriculum([rules]), 0
    curriculum.pilot = Pilot(Facts(spread=5, usual_decisions=30), 0)
    weights = trained(curriculum, curriculum.beginner(0), 0, SECOND // 30, lambda work: None)[-1]
    brain = Brain(rules, weights)
    judge = Judge(rules, brain.tables.inputs, weights)
    for players in rules.players:
        team = Lineup(("greedy", "mcts:10", *["easy"] * players)[:players], weights)
        with suppress(RulesError):
            game = rules.new_game(players, seed=players)
            for seat, _ in moves_by(game, team.bots(rules), limit=MOST_DECISIONS):
                if found := brain.asked(game.position, Style(), 0, 1):
                    assert found.worth == pytest.approx(judge.worth(game, seat), rel=1e-4, abs=2e-4)
                    compared += 1
                if compared % 8 == 0:
                    twins = (game.sample(seat, seed) for seed in range(2))
                    assert len({bot_move(team.bots(rules)[seat], twin, seed=1) for twin in twins}) == 1
    return compared
