"""What a module can hook or patch in a shipped ruleset."""

import riad
from probes.commands import run_json


def rulesets():
    """Each game alone, then with each largest set of modules that go together, then with each module."""
    for game in run_json("games")["games"]:
        conflicts = {module["name"]: set(module["conflicts"]) for module in game["modules"]}
        yield game["name"], []
        if len(conflicts) > 1:
            yield game["name"], ["all"]
        for apart in (module["name"] for module in game["modules"] if not module["in_all"]):
            others = [name for name in conflicts if name not in {apart, *conflicts[apart]}]
            yield game["name"], [apart, *(name for name in others if apart not in conflicts[name])]
        yield from ((game["name"], [name]) for name in conflicts)


def paths(node, above=""):
    inside = node.entries.items() if hasattr(node, "entries") else enumerate(getattr(node, "items", ()), 1)
    for key, child in inside:
        path = above + (f'"{key}"' if "." in str(key) else str(key))
        yield path
        yield from paths(child, f"{path}.")


def facts(game, modules):
    options = [word for module in modules for word in ("-m", module)]
    for point in run_json("show", game, *options, "--hooks")["hook_points"]:
        result = f" -> {point['type']}" if point["type"] else ""
        yield f"hook {point['sort']} {point['target']}({', '.join(point['parameters'])}){result}"
        yield from (f"hook {form}" for form in point["forms"])
    # `riad show` leaves out empty lists and mappings, which can be patched too.
    yield from (f"path {path}" for path in paths(riad.load(game, modules).composition.tree))
