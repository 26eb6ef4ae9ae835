"""The keys, types and columns of what the commands print for programs. `run` checks each exit code too."""

import csv
import json
import re
from contextlib import chdir
from pathlib import Path
from shutil import copytree
from tempfile import TemporaryDirectory

from probes import GAMES, STEADY_BOT
from probes.commands import run, run_json

# Programs branch on the values of these keys.
KEYWORDS = {"metric", "verdict", "sort", "severity"}
TYPES = {bool: "flag", int: "number", float: "number", str: "text", list: "list", dict: "object"}

ORCHARD = "format: 1\ngame: orchard\n"
FILES = {
    "misspelt.yaml": ORCHARD + "module: misspelt\nvalues: {more: baskte + 1}",
    "twice.yaml": ORCHARD + "module: twice\nvalues: {more: 1, More: 2}",
    "unused.yaml": ORCHARD + "module: unused\nvalues: {more: 1}",
    "faulty.yaml": ORCHARD + "module: faulty\nrules: {slip: after turn.plant do gain 1 mod my pears points}",
    "rich.yaml": ORCHARD + "module: rich\nrules: {gift: after setup do as player1 do gain 50 points}",
    "failing.yaml": ORCHARD + "scenarios: {wrong: {run: nothing, expect: {basket: 3}}}",
    "unreadable.yaml": ORCHARD + "scenarios: {wrong: {no_such_key: 1}}",
}
LAB = "--players 2 --games 12 --seed 1 --jobs 1"

# A command line, and its exit code.
JSON_RUNS = [
    ("games", 0),
    ("games harbour", 0),
    ("validate orchard/misspelt.yaml orchard/twice.yaml", 1),
    ("validate orchard/unused.yaml", 0),
    ("validate orchard/unused.yaml --strict", 1),
    ("test harbour --coverage --log -k smuggler", 0),
    ("test orchard/failing.yaml orchard/unreadable.yaml", 1),
    ("check orchard -m orchard/faulty.yaml --games 2 --jobs 1 --scenarios orchard", 1),
    ("check harbour --games 1 --jobs 1 --no-gifts", 0),
    ("show harbour -m guild", 0),
    ("show harbour sail", 0),
    ("show harbour --hooks", 0),
    ("diff harbour -m guild -m fog --set rounds=2", 0),
    ("assumptions harbour", 0),
    (f"simulate orchard -m weather {LAB} --csv simulate.csv", 0),
    (f"simulate orchard -m orchard/faulty.yaml {LAB}", 1),
    (f"simulate orchard -m weather {LAB} --replay 2 --save saved.json", 0),
    ("replay saved.json --at 3", 0),
    (f"compare orchard -m weather --variant orchard/rich.yaml --variant-set values.basket=3 --each {LAB}", 0),
    (f"compare orchard --sweep values.basket=1,3 {LAB}", 0),
    (f"compare orchard --variant orchard/faulty.yaml {LAB}", 1),
    (f"compare orchard --give tree.espalier --at play --via garden {LAB} --csv compare.csv", 0),
    (f"compare orchard --variant weather {LAB} --replay 1", 0),
]


def shape(data, path):
    """A null has no type, so it promises only its key."""
    yield path
    if data is not None:
        yield f"{path}: {TYPES[type(data)]}"
    if isinstance(data, dict):
        for key, value in data.items():
            yield from shape(value, f"{path}.{key}")
            if key in KEYWORDS and isinstance(value, str):
                yield f"{path.split()[0]} can give the {key} {value}"
    elif isinstance(data, list):
        for item in data:
            yield from shape(item, f"{path}[]")


def facts():
    with TemporaryDirectory() as folder, chdir(copytree(GAMES, folder, dirs_exist_ok=True)):
        for name, text in FILES.items():
            Path("orchard", name).write_text(text, encoding="utf-8")
        for line, code in JSON_RUNS:
            words = line.split()
            bot = ["--bot", STEADY_BOT] if LAB in line else []
            mode = "".join(f" {flag}" for flag in ("--replay", "--give", "--hooks") if flag in words)
            yield from shape(run_json(*words, *bot, exits=code), f"{words[0]}{mode} $")
        saved = json.loads(Path("saved.json").read_text(encoding="utf-8"))
        yield from shape(saved, "a saved game $")

        tables = {name: Path(f"{name}.csv").read_text(encoding="utf-8-sig") for name in ("simulate", "compare")}
        tables["show"] = run("show", "harbour", "components.sailor", "--format", "csv")
        for name, text in tables.items():
            yield from (f"{name} has the CSV column {column}" for column in next(csv.reader(text.splitlines())))

        annotation = run("validate", "orchard/misspelt.yaml", "--format", "github", exits=1).split("::")[1]
        yield from (f"validate annotates with {word}" for word in re.findall(r"^\w+|\w+=", annotation))
        for sort in ("module", "game", "part", "scenario"):
            yield f"schema --for {sort} is of {json.loads(run('schema', '--for', sort))['$schema']}"
        run("no-such-command", exits=2)
        run("replay", "no-such-file.json", exits=2)
