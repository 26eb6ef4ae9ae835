"""Two games that differ only in what a seat can't know tell that seat the same, on rules made at random.

What the seat can know is taken from the all-knowing log and view, by the rules of the language alone.
"""

import re
from functools import cache
from random import Random

import pytest

from riad.engines.python.witnesses import Witnesses
from riad.explain.why_not import blocked_moves, explained_log, how_much, why_not
from riad.runtime.knowledge import Knowledge
from secret_rules import CARDS, secret_rules, secret_text

SEEDS = range(28)
SEAT = 0
CARD = re.compile("|".join(CARDS))
rules_for = cache(secret_rules)


def witnessed(game):
    """What Player 1 has had before their eyes: transfers, open cards and numbers, and who is asked."""
    seen = []
    for line in game.log(None):
        is_open = line.sort == "reveal" or (line.sort == "move" and re.search("row|Player 1's", line.text))
        if is_open or (line.sort == "look" and line.seat == SEAT):
            seen.append(line.text)
        elif line.sort in ("gain", "lose", "pay", "move", "shuffle"):
            seen.append(CARD.sub("card", line.text.partition(" (")[0]))
    everything = game.view(None)
    # The log leaves out a reveal where the card is then moved.
    events = game.known_to(None).events()
    seen += [event.values for event in events if event.sort == "reveal"]
    return seen, everything["shared"]["n"], everything["seats"][SEAT]["hand"], game.current_player


def told(rules, game):
    seats = range(game.players)
    return {
        "view": game.view(SEAT),
        "log": game.log(SEAT),
        "scores": [] if game.is_over else [game.points(seat, reader=SEAT) for seat in seats],
        "causes": explained_log(game, SEAT),
        "why": (blocked_moves(game, SEAT), [why_not(game, move, SEAT) for move in ("buy", "card king")]),
    }


def asked(rules, game):
    """These are slower, since they work on samples."""
    values = [how_much(rules.phrases, game, text, SEAT) for text in ("player2.wage", "player2.plan", "strength")]
    sample = game.sample(SEAT, 1)
    return {
        "values": [[remark.text for remark in remarks] for remarks in values],
        "sample": [sample.points(seat) for seat in range(game.players)],
    }


def twin_moves(games, random):
    """The same move in both games, or for another player one that looks the same from Player 1's seat."""
    if games[0].current_player == SEAT:
        return [random.choice(games[0].legal_moves())] * 2
    placed = CARD.findall(repr(games[0].view(SEAT)))

    def looks_like(move):
        return CARD.sub(lambda card: card[0] if card[0] in placed else "card", move)

    looks = [{looks_like(move): move for move in reversed(game.legal_moves())} for game in games]
    common = sorted(looks[0].keys() & looks[1].keys())
    look = random.choice(common) if common else None
    return [each[look] for each in looks] if look else None


def deals(rules):
    """Pairs of games in which Player 1 has the same card, and the others' lie differently."""
    first = {}
    for seed in range(12):
        game = rules.new_game(seed=seed, log=True)
        other = first.setdefault(repr(witnessed(game)), game)
        if other.view(None) != game.view(None):
            yield other.clone(), game.clone()


def leaks(seed):
    """The sorts of answer that tell twin games apart, and how many positions were compared."""
    rules, random, found, compared = rules_for(seed), Random(seed), set(), 0
    for games, _ in zip(deals(rules), range(4), strict=False):
        undo_stops = [True, True]
        while True:
            one, other = (told(rules, game) | (asked(rules, game) if compared % 8 == 7 else {}) for game in games)
            found |= {sort for sort in one if one[sort] != other[sort]}
            compared += 1
            if found or games[0].is_over or not (moves := twin_moves(games, random)):
                break
            for at, (game, move) in enumerate(zip(games, moves, strict=True)):
                undo_stops[at] &= game.current_player != SEAT  # it would go back to the seat's last move
                game.apply(move)
                undo_stops[at] |= SEAT in game.informed
            if witnessed(games[0]) != witnessed(games[1]):  # the rules have given something away
                found |= set() if all(undo_stops) else {"undo"}
                break
    return found, compared


def unwarned():
    return [seed for seed in SEEDS if not rules_for(seed).warnings]


def test_most_rules_get_no_warning_and_some_do():
    assert len(SEEDS) * 0.6 < len(unwarned()) < len(SEEDS)


def test_a_seat_is_told_the_same_in_games_that_it_cannot_tell_apart():
    total = 0
    for seed in unwarned():
        found, compared = leaks(seed)
        assert not found, f"seed {seed}:\n{secret_text(seed)}"
        total += compared
    assert total > 280


def test_a_log_changes_no_game():
    for seed in SEEDS:
        random = Random(seed)
        plain, logged = (rules_for(seed).new_game(seed=seed, log=log) for log in (False, True))
        while not plain.is_over:
            assert plain.view(plain.current_player) == logged.view(plain.current_player)
            move = random.choice(plain.legal_moves())
            plain.apply(move)
            logged.apply(move)
        assert (plain.view(None), plain.history) == (logged.view(None), logged.history)


@pytest.mark.parametrize(
    ("owner", "name", "stand_in", "sort"),
    [
        (Witnesses, "of_choice", lambda *_: -1, "log"),
        (Witnesses, "of_way", lambda *_: -1, "causes"),
        (Knowledge, "_with_covers", lambda _, events: ((event, 0) for event in events), "scores"),
        (Knowledge, "has_learned", lambda _: False, "undo"),
    ],
)
def test_the_comparison_finds_a_leak_that_is_put_in(monkeypatch, owner, name, stand_in, sort):
    monkeypatch.setattr(owner, name, stand_in)
    assert any(sort in leaks(seed)[0] for seed in unwarned())
