"""What every run says of itself: the rules, the bots, how far it got and which games failed."""

from __future__ import annotations

from collections import defaultdict

from riad.bots.weights import name_of
from riad.documents.figures import plural
from riad.documents.pages import Section
from riad.lab.experiment import Experiment
from riad.lab.runner import Course
from riad.lab.summary import Data
from riad.rules import Rules

_SEEDS_SHOWN = 8


def frame(rules: Rules, experiment: Experiment, course: Course) -> Data:
    """`rules` are the base's, as the user asked for them."""
    marks = (mark for arm in experiment.arms for mark in arm.rules.composition.marks)
    weights = [lineup.weights for lineup in experiment.lineups if lineup.weights]
    return {
        "game": rules.name,
        "title": rules.title,
        "modules": rules.modules,
        "versions": {
            it.name: it.version for arm in experiment.arms for it in arm.rules.composition.modules if it.version
        },
        "settings": dict(rules.bundle.settings),
        "assumed": len({(mark.keys, mark.note) for mark in marks if mark.sort == "assumed"}),
        "players": experiment.players,
        "bots": experiment.lineups[0].names,
        "weights": name_of(weights) if weights else None,
        "fits_played": min(len(weights), -(-course.done // experiment.players)),
        "automata": {seat - 1: rules.model.things[seat].title for seat in rules.model.automata},
        "rotated": experiment.rotates,
        "seed": experiment.seed,
        "games_requested": course.planned,
        "stopped": course.stopped or None,
        "failed": course.failed,
        "failures": course.failures,
        "faults_foreseen": {"games": course.foreseeing, "first": course.first_foreseen},
    }


def rules_words(data: Data) -> str:
    changes = [*data["modules"], *(f"{path}={value}" for path, value in data["settings"].items())]
    return str(data["title"]) + (f" with {', '.join(changes)}" if changes else "")


def remarks(data: Data, course: Course, played: str) -> list[str]:
    bots = data["bots"]
    who = f"{bots[0]} in every seat" if len(set(bots)) == 1 < len(bots) else ", ".join(bots)
    who += ", moving through the seats" * (data["rotated"] and len(set(bots)) > 1)
    who += f", with the weights {data['weights']}" if data["weights"] else ""
    lines = [
        f"{played}, {plural(data['players'], 'player')}, seed {data['seed']}. Bots: {who}. "
        "The results hold for these bots' play only."
    ]
    lines += [f"Player {seat + 1} is {name}, which the rules play." for seat, name in data["automata"].items()]
    if data["versions"]:
        lines.append(f"Versions: {', '.join(map(' '.join, data['versions'].items()))}.")
    if data["assumed"]:
        lines.append(f"{plural(data['assumed'], 'stand-in value')} in play, marked as assumed: see `riad assumptions`.")
    if course.stopped:
        lines.append(f"Stopped after {course.done:,} of {data['games_requested']:,}, because {course.stopped}.")
    if first := course.first_foreseen:
        lines.append(
            f"In {plural(course.foreseeing, 'game')} a bot looked ahead into a FAULT in the rules, and avoided "
            f"that move: first in game {first['game']} ({first['variant']}), at decision {first['decision']}. "
            "`riad check` finds such faults, and shows where they are."
        )
    if course.failed:
        lines.append(f"{plural(course.failed, 'game')} FAILED, and can't be in the figures: see the end.")
    return lines


def failures(course: Course, *, variants: bool) -> list[Section]:
    if not course.failed:
        return []
    games: dict[str, list[str]] = defaultdict(list)
    for each in course.failures:
        where = f", {each['variant']}" if variants else ""
        games[each["message"]].append(f"{each['game']} (seed {each['seed']}{where})")
    blocks = []
    for message, details in course.details.items():
        listed, more = games[message][:_SEEDS_SHOWN], len(games[message]) - _SEEDS_SHOWN
        which = f"Game{'s' * (len(listed) > 1)} {', '.join(listed)}" + f" and {more:,} more" * (more > 0)
        blocks += [f"\n{which}:\n{details}"] if listed else []
    advice = "The same command with --replay N shows game N up to its fault. --csv and --format json list them all."
    return [Section(f"Failed games: {course.failed:,}", [advice], verbatim=blocks)]
