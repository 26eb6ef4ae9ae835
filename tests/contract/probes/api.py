"""The Python names that docs/python.md and docs/bots.md offer: their parameters, types and bases."""

import inspect
import pickle
from functools import reduce

import riad
import riad.bots
from probes import GAMES

# Each function, with its documented parameters. Any others may change.
PARAMETERS = {
    "riad.load": "game modules settings",
    "Rules.new_game": "players seed log invariants",
    "Game.legal_moves": "",
    "Game.apply": "move",
    "Game.why_not": "move",
    "Game.points": "seat",
    "Game.clone": "",
    "Game.sample": "seat seed",
    "Game.view": "seat",
    "Game.log": "seat",
    "riad.bots.lineup": "rules bots players fit variants jobs",
    "riad.bots.play_out": "game bots",
    "riad.bots.moves_by": "game bots",
    "riad.bots.bot_move": "bot game",
    "Lineup.bots": "rules",
    "Decision.view": "",
    "Decision.sample": "",
    "Decision.any_move": "",
}
ATTRIBUTES = {
    "Rules": "name title modules players warnings",
    "Game": "players is_over current_player prompt scores winners history",
    "Move": "words declines",
    "Obstacle": "text span",
    "Points": "reason module points",
    "Record": "sort seat name source",
    "RulesError": "diagnostics",
    "Diagnostic": "file line column severity code message hint",
    "Decision": "seat players moves prompt random",
}


class Recorder:
    def choose(self, decision):
        self.decision = decision
        return str(decision.moves[0])


def raised(action, *arguments, **keywords):
    try:
        action(*arguments, **keywords)
    except Exception as error:
        return error
    return None


def sorts(value):
    """The public and the standard classes that a value belongs to."""
    public = [getattr(riad, name) for name in riad.__all__] + [riad.bots.BotError]
    classes = (each for each in type(value).__mro__ if each is not object)
    return [each.__name__ for each in classes if each in public or not each.__module__.startswith("riad")]


def signature_facts(name, function, documented):
    parameters = list(inspect.signature(function).parameters.values())
    for place, parameter in enumerate(parameters, 1):
        if parameter.name in documented:
            if parameter.kind is not parameter.KEYWORD_ONLY:
                yield f"{name}: argument {place} is {parameter.name}"
            if parameter.kind is not parameter.POSITIONAL_ONLY:
                yield f"{name}: takes {parameter.name}="
            if parameter.default is not parameter.empty:
                yield f"{name}: {parameter.name} is {parameter.default!r} by default"
    needed = {each.name for each in parameters if each.default is each.empty and "VAR" not in each.kind.name}
    if needed <= set(documented):
        yield f"{name}: needs no further argument"


def facts():
    rules = riad.load(GAMES / "harbour", modules=["guild"], settings={"options.rounds": 1})
    game, recorder = rules.new_game(players=2, seed=1, log=True), Recorder()
    team = riad.bots.lineup(rules, [recorder, "random"], players=2)
    bots, ended, barred = team.bots(rules), game.clone(), game.clone()
    seat, move = next(riad.bots.moves_by(game.clone(), bots))
    riad.bots.play_out(ended, bots)
    asked = riad.bots.bot_move(recorder, game)
    barred.apply("bribe")
    barred.apply("fish")
    wrong = type("Wrong", (), {"choose": lambda self, decision: "no such move"})()
    fault = raised(riad.load, GAMES / "harbour", settings={"values.haul": "no_such_value"})
    values = {
        "Rules": rules,
        "Game": game,
        "Move": game.legal_moves()[0],
        "Obstacle": barred.why_not("bribe")[0],
        "Points": ended.points(0)[0],
        "Record": next(record for record in ended.history if record.sort == "move"),
        "RulesError": fault,
        "Diagnostic": fault.diagnostics[0],
        "Decision": recorder.decision,
        "Lineup": team,
    }
    results = {
        "Game.legal_moves()": game.legal_moves(),
        "Game.why_not()": barred.why_not("bribe"),
        "Game.points()": ended.points(0),
        "Game.clone()": game.clone(),
        "Game.sample()": game.sample(0, seed=1),
        "Game.view()": game.view(0),
        "Game.log()": game.log(0),
        "Game.current_player at the end": ended.current_player,
        "Decision.view()": recorder.decision.view(),
        "Decision.sample()": recorder.decision.sample(),
        "Decision.any_move()": recorder.decision.any_move(),
        "the seat from moves_by()": seat,
        "the move from moves_by()": move,
        "bot_move()": asked,
        "unpickled Rules": pickle.loads(pickle.dumps(rules)),
        "the first of an unpickled lineup's moves": riad.bots.bot_move(
            pickle.loads(pickle.dumps(riad.bots.lineup(rules, ["random"] * 2, 2))).bots(rules)[0], game
        ),
        "the error for a move that isn't offered": raised(game.apply, "no such move"),
        "the error for an unknown game": raised(riad.load, "no-such-game"),
        "the error for an unknown module": raised(riad.load, "kuhn-poker", ["no-such-module"]),
        "the error for a wrong seat": raised(game.view, 2),
        "the error for too many players": raised(rules.new_game, 5),
        "the error for a bot's wrong answer": raised(riad.bots.bot_move, wrong, game),
    }
    for owner, names in ATTRIBUTES.items():
        for name in filter(lambda name: hasattr(values[owner], name), names.split()):
            yield f"{owner}.{name}"
            results[f"{owner}.{name}"] = getattr(values[owner], name)
    results |= {name: values[name] for name in ("Rules", "Game", "Move", "RulesError", "Diagnostic")}
    for name, value in results.items():
        yield from (f"{name}: instance of {sort}" for sort in sorts(value))
    yield from (f"riad.{name}" for name in riad.__all__ if hasattr(riad, name))
    for name, documented in PARAMETERS.items():
        owner, *path = name.split(".")
        if function := reduce(lambda at, step: getattr(at, step, None), path, values.get(owner, riad)):
            yield from signature_facts(name, function, documented.split())
