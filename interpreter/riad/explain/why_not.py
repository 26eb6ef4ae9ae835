"""Why a move isn't offered, how a number came about, and what set off an effect.

Each answer is a list of remarks. Given a seat, it holds only what that seat could know; the seat None knows everything.
"""

from __future__ import annotations

from riad.diagnostics import did_you_mean
from riad.engines.moves import Move, move_for
from riad.explain.calculations import how_much, unmet_conditions
from riad.explain.causes import explained_log
from riad.explain.descriptions import Describer
from riad.explain.remarks import Remark, as_lines, quoted
from riad.ir.nodes import Choose, Menu
from riad.ir.types import Member
from riad.model.things import bare, in_words
from riad.runtime.game import Game
from riad.runtime.staging import Phrases

__all__ = ["Remark", "as_lines", "blocked_moves", "explained_log", "how_much", "why_not"]


def why_not(game: Game, move: str, seat: int | None = None, phrases: Phrases | None = None) -> list[Remark]:
    """Why a move, given by its name or its words, isn't offered. With `phrases`, a condition comes with its values."""
    if game.is_over:
        return [Remark("the game is over")]
    if seat not in (None, game.current_player):
        return [Remark(f"the decision is {game.machine.model.things[game.position.player].title}'s")]
    move, offered = " ".join(move.lower().split()), game.legal_moves()
    if any(move in _spellings(each) for each in offered):
        return [Remark(f"`{move}` is offered")]
    if remarks := _why_blocked(game, move, seat):
        return remarks
    if obstacles := game.why_not(move, all_knowing=seat is None):
        return [Remark(each.text, each.span) for each in obstacles]
    known = game.known_to(seat)
    decision, place = known.point.decision, known.place(known.point.span)
    if move.partition(" ")[0] == "skip" and not decision.optional:
        return [Remark("this decision can't be declined", place)]
    if remarks := _why_not_thing(game, move, seat, phrases):
        return remarks
    following = _following(game)
    for option, ahead in following.items():
        if any(move in _spellings(each) for each in ahead.legal_moves()):
            return [Remark(f"`{move}` is offered once you have chosen “{option.words}”")]
    for option, ahead in following.items():
        if remarks := _why_blocked(ahead, move, seat) or _why_not_thing(ahead, move, seat, phrases):
            return [Remark(f"`{move}` wouldn't be offered after “{option.words}”"), *remarks]
    hint = did_you_mean(move, [*offered, *blocked_moves(game, seat)])
    return [Remark(f'`{move}` is no answer to "{game.prompt}"' + (f"; {hint}" if hint else ""), place)]


def _spellings(move: Move) -> set[str]:
    names = (move, move.option, move.words, *move.words.removesuffix(")").split(" (", 1))
    return {each.lower() for name in names for each in (name, bare(name), in_words(name))}


def _why_blocked(game: Game, move: str, seat: int | None) -> list[Remark]:
    return next((why for each, why in blocked_moves(game, seat).items() if move in _spellings(each)), [])


def _why_not_thing(game: Game, move: str, seat: int | None, phrases: Phrases | None) -> list[Remark]:
    """For a thing of the kind that is being chosen, which the choice doesn't list."""
    known = game.known_to(seat)
    decision, place = known.point.decision, known.place(known.point.span)
    if isinstance(decision, Choose) and isinstance(type_ := decision.variable.type, Member):
        for thing in game.machine.model.kinds[type_.kind].members:
            names = (thing.entry, bare(thing.entry), in_words(thing.entry), thing.short_title, thing.own_title)
            if move in (each.lower() for name in names for each in (name, f"{decision.question.name} {name}")):
                unmet = unmet_conditions(phrases, game, place, thing) if phrases and place else []
                whose = f"of {quoted(place)}" if place else "offered"
                return [*unmet, Remark(f"{thing.title} isn't among those {whose}", place)]
    return []


def _following(game: Game) -> dict[Move, Game]:
    """The options that lead straight to another choice, each with the game at that choice."""
    if not isinstance(game.known_to(None).point.decision, Menu):
        return {}
    describer = Describer(game, game.position.player - 1)
    return {option: ahead for option in game.legal_moves() if (ahead := describer.next_choice(option))}


def blocked_moves(game: Game, seat: int | None = None) -> dict[Move, list[Remark]]:
    """The answers that this decision would have but for some requirement, each with what stands in its way."""
    if game.is_over or seat not in (None, game.current_player):
        return {}
    machine, (state, stack, player, *_) = game.machine, game.position
    point = machine.points[stack[0][0]]
    blocked: dict[Move, list[Remark]] = {}
    for answer in machine.candidates(state, stack[0]):
        move = move_for(machine.model, point, answer)
        is_piece = isinstance(point.decision.variable.type, Member) and answer > 0
        if answer in game.position.answers:  # perhaps under the name of one copy
            continue
        if move in blocked or (is_piece and not game.known_to(player - 1).knows(answer, player)):
            continue
        obstacles = game.why_not(move, all_knowing=seat is None)
        # An option that a component gives is no option of those who don't hold it.
        if obstacles and not all(each.span.text.startswith(("offer ", "allow ")) for each in obstacles):
            blocked[move] = [Remark(each.text, each.span) for each in obstacles]
    return blocked
