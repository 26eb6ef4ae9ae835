"""Training, its cache, and the weights that a ruleset starts from."""

import pytest

import riad
from links import link
from riad.bots import lineup, play_out, population, training
from riad.bots.fingerprints import has_practised
from riad.bots.lineup import lineups
from riad.bots.weights import packed, read_population
from riad.composition import catalogue
from riad.engines.native import build
from riad.locations import cache_dir, rulesets_dir
from shipped import load
from tiny import rules_of

STEPS = """
    repeat 2 times for each player do either gain 1 apple or gain 1 point
    for each player do gain my apples * 2 points
"""
PIPS = {"pips": "state: {pips: {type: number, per: player}}\nrules: {pips: after gain apple do add 1 to my pips}"}


@pytest.fixture(autouse=True)
def _short_training(monkeypatch, tmp_path):
    """Each test has a cache of its own, but for what is compiled."""
    monkeypatch.setattr(training, "_MOST_GAMES", 1000)
    for shelf in ("zig", "libraries", "images"):
        (cache_dir() / shelf).mkdir(parents=True, exist_ok=True)
        link(tmp_path / shelf, cache_dir() / shelf)
    monkeypatch.setenv("RIAD_CACHE_DIR", str(tmp_path))


@pytest.fixture
def lessons(monkeypatch):
    """The weights from which each lesson began that was really played."""
    begun, real = [], training._Lesson
    monkeypatch.setattr(training, "_Lesson", lambda *given: begun.append(given[1]) or real(*given))
    return begun


def test_weights_are_kept_and_depend_on_the_member_and_the_rules(lessons):
    weights = lineup(rules_of(STEPS)).weights
    assert lineup(rules_of(STEPS)).weights == weights and len(lessons) == 1
    assert lineup(rules_of(STEPS), fit=1).weights != weights
    assert lineup(rules_of(STEPS.replace("* 2", "* 3"))).weights != weights


def test_a_damaged_cache_is_trained_again_to_the_same_weights(lessons):
    weights = lineup(rules_of(STEPS)).weights
    (file,) = (cache_dir() / "lessons").iterdir()
    file.write_bytes(file.read_bytes()[:400])
    assert lineup(rules_of(STEPS)).weights == weights and len(lessons) == 2


def test_an_interrupted_training_goes_on_from_its_last_lesson(lessons, monkeypatch):
    monkeypatch.setattr(training, "_LESSON", 10**7)
    curriculum = training.Curriculum([rules_of(STEPS)])
    start = curriculum.beginner(0)

    def interrupt_the_third(work):
        if len(lessons) == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        training.trained(curriculum, start, 0, 4 * 10**7, interrupt_the_third)
    resumed = training.trained(curriculum, start, 0, 4 * 10**7, lambda work: None)
    assert len(lessons) == 5
    monkeypatch.setattr(training, "recall", lambda *key: None)
    assert training.trained(curriculum, start, 0, 4 * 10**7, lambda work: None) == resumed


def test_the_number_of_jobs_changes_nothing(monkeypatch):
    monkeypatch.setattr(training, "recall", lambda *key: None)
    alone, together = (lineups(rules_of(STEPS), "greedy", 2, range(3), [], jobs, None, None) for jobs in (1, 2))
    assert alone == together and len(set(alone)) == 3


def test_one_net_learns_what_only_a_variant_has():
    assert "pips/pips" not in lineup(rules_of(STEPS)).weights.names
    both = lineup(rules_of(STEPS), variants=[rules_of(STEPS, modules=PIPS)]).weights
    assert {"stock of apple", "pips/pips"} <= set(both.names)


def test_stored_weights_serve_as_they_are_and_a_variant_starts_from_them(lessons, tmp_path):
    stored, file = lineup(rules_of(STEPS)).weights, tmp_path / "tiny.bots"
    file.write_bytes(packed([stored]))
    assert lineup(rules_of(STEPS, "about: Words for people change nothing."), weights=file).weights == stored
    adapted = lineup(rules_of(STEPS, modules=PIPS), weights=file).weights
    assert lessons[1:] == [stored] and "pips/pips" in adapted.names
    assert stored.facts.work < adapted.facts.work < 1.5 * stored.facts.work
    assert lineup(rules_of(STEPS), fit=1, weights=file).weights != stored


def test_a_variant_that_changes_what_wins_is_played_to_win(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "_MOST_GAMES", 40_000)
    steps = 'repeat 2 times for each player do either "more" gain 2 points or "less" gain 1 point'
    (file := tmp_path / "tiny.bots").write_bytes(packed([lineup(rules_of(steps)).weights]))
    misere = rules_of(steps, "values: {ranking: {type: list of number, is: [0 - my points]}}")
    play_out(game := misere.new_game(seed=1), lineup(misere, weights=file).bots(misere))
    assert game.scores == [2, 2]


def test_the_file_of_another_game_is_refused():
    with pytest.raises(riad.UsageError, match="quite other rules"):
        lineup(rules_of(STEPS), weights=rulesets_dir() / "asara" / "asara.bots")


def test_random_needs_no_weights():
    assert lineup(rules_of(STEPS), "random").weights is None


def test_rules_that_always_fail_still_give_a_bot():
    rules = rules_of("either nothing or gain 1 pear\ngain (1 / n rounded down) points")
    assert len(lineup(rules).bots(rules)) == 2


def test_without_a_compiler_the_hasty_bot_plays_and_is_named(monkeypatch):
    monkeypatch.setattr(build, "_FOR_RULES", ("--no-such-flag",))
    rules = rules_of("repeat 3 times for each player do either gain 1 point or gain 7 points")
    team = lineup(rules, ["greedy", "mcts"])
    assert team.names == ["hasty", "hasty"] and "no-such-flag" in team.remark
    play_out(game := rules.new_game(), team.bots(rules))
    assert game.scores == [21, 21]


@pytest.mark.parametrize(
    ("game", "modules"),
    [
        *((game.name, ()) for game in catalogue()),
        ("asara", ("professional",)),
        ("marrakesh", ("all",)),
        ("marrakesh", ("closed-madrasa", "gems")),
    ],
)
def test_each_shipped_game_has_a_population_that_has_practised_it(game, modules):
    """If this fails after a change to the rules, docs/bots.md says how to bring the population up to date."""
    rules = load(game, modules)
    members = population.stored_population(rules, None)
    assert len(set(members)) >= 8 and all(has_practised(each.known, [rules]) for each in members)


def test_another_game_of_the_same_name_starts_from_nothing():
    other = rules_of(STEPS)
    other.model.name = "asara"
    assert not population.stored_population(other, None)


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: content[:200],
        lambda content: content[:150] + bytes(40) + content[190:],
        lambda content: b"",
        lambda content: b"game: tiny\n",
        lambda content: content.replace(b"0/keys", b"0/kees"),
    ],
)
def test_a_damaged_file_is_refused_by_its_name(damage, tmp_path):
    file = tmp_path / "mine.bots"
    file.write_bytes(damage(packed(population.stored_population(load("tic-tac-toe"), None)[:1])))
    with pytest.raises(riad.UsageError, match=r"mine\.bots` is damaged"):
        read_population(file)
