"""Records what a release does, in releases/VERSION: python tests/contract/freeze.py CHECKOUT"""

import argparse
import gzip
import json
import os
import shutil
import sys
import tomllib
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from probes import CONTRACT, GAMES, RELEASES, STEADY_BOT

# A name: the game, its modules and its settings; then the players of each game, whose seeds count from 1.
TRACES = {
    "tic-tac-toe": ("tic-tac-toe", [], {}, [2, 2, 2]),
    "kuhn-poker": ("kuhn-poker", [], {}, [2, 2, 2, 2]),
    "goofspiel": ("goofspiel", [], {"cards": 6}, [2, 2]),
    "orchard": ("orchard", [], {}, [2, 4]),
    "orchard-barter": ("orchard", ["barter", "scarecrow", "hedgerow"], {}, [3, 4]),
    "orchard-all": ("orchard", ["all"], {}, [2, 3, 4]),
    "harbour": ("harbour", [], {"rounds": 9}, [2, 3, 4, 4, 3]),
    "harbour-all": ("harbour", ["all"], {"rounds": 8}, [2, 3, 4]),
    "harbour-fog": ("harbour", ["fog"], {}, [3]),
    "harbour-lighthouse": ("harbour", ["lighthouse"], {"beam": 2}, [4]),
    "masks": ("masks", [], {}, [2, 3, 3]),
}
# A name: the game with its options; the moves of a person before it is saved, or None for a whole game by bots;
# and gifts, after which bots finish it.
SAVES = {
    "harbour": ([GAMES / "harbour", "-m", "all", "--set", "rounds=3"], None, []),
    "masks-unfinished": ([GAMES / "masks"], 4, []),
    "asara": (["asara"], None, []),
    "asara-professional": (["asara", "-m", "professional"], None, []),
    "asara-unfinished": (["asara"], 20, []),
    "marrakesh-all": (["marrakesh", "-m", "all"], None, []),
    "marrakesh-unfinished": (["marrakesh"], 40, []),
    "marrakesh-gift": (["marrakesh"], 0, ["3 resource.dinar", "scroll.32 to scrolls"]),
}


def write(path, lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8", newline="\n")


def compact(data):
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def essential(facts, separator):
    """Sorted, and without the facts that a longer one implies."""
    facts = set(facts)
    return sorted(facts - {fact.rpartition(separator)[0] for fact in facts})


def freeze_facts(folder):
    from probes import names
    from probes.surfaces import SURFACES

    for name, probe in SURFACES.items():
        write(folder / f"{name}.txt", essential(probe(), ": "))
    seen = set()  # a set of modules gets only the facts that no earlier set has, since loading is slow
    for game, modules in names.rulesets():
        facts = [fact for fact in essential(names.facts(game, modules), ".") if (game, fact) not in seen]
        seen.update((game, fact) for fact in facts)
        if facts:
            write(folder / "names" / f"{'+'.join([game, *modules])}.txt", facts)


def freeze_traces(folder):
    from probes.playing import trace

    for name, (game, modules, settings, tables) in TRACES.items():
        for seed, players in enumerate(tables, 1):
            case = {"game": game, "modules": modules, "settings": settings, "players": players, "seed": seed}
            write(folder / "traces" / f"{name}-{seed}.jsonl", map(compact, [case, *trace(**case)]))


def make_save(file, game, moves, gifts):
    from probes.commands import run
    from probes.table import served

    people = 0 if moves is None else 1
    typed = "1\n" * (moves or 0)
    run(
        "play", *game, "--players", 2, "--seed", 1, "--humans", people, "--bot", STEADY_BOT, "--save", file, typed=typed
    )
    if gifts:
        with served(*game, "--bot", "random") as table:
            table.post("upload", name=file.name, text=file.read_text(encoding="utf-8"))
            table.post("analyse", on=True)
            for gift in gifts:
                table.post("give", seat=0, gift=gift)
            file.write_text(table.post("download")["text"], encoding="utf-8")
        run("play", file, "--humans", 0, "--bot", STEADY_BOT)


def freeze_saves(folder, checkout, scratch):
    from probes.playing import replayed

    for name, how in SAVES.items():
        file, packed = scratch / f"{name}.json", folder / "saves" / f"{name}.json.gz"
        make_save(file, *how)
        text = file.read_text(encoding="utf-8")
        for root in (CONTRACT, checkout):  # a save names its files, and this machine's folders don't belong in it
            text = text.replace(json.dumps(f"{root}{os.sep}")[1:-1], "")
        packed.parent.mkdir(exist_ok=True)
        packed.write_bytes(gzip.compress(text.encode(), mtime=0))
        write(packed.with_name(f"{name}.replay.json"), [compact(replayed(packed))])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, help="a checkout of the release")
    checkout = parser.parse_args().checkout.resolve()
    if not (checkout / "interpreter" / "riad").is_dir():
        parser.error(f"{checkout} is no checkout of Riad")
    version = tomllib.loads((checkout / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    # Riad is imported only from here on, so that it is the release's.
    sys.path.insert(0, str(checkout / "interpreter"))
    with TemporaryDirectory() as scratch, chdir(scratch):
        os.environ.update(PYTHONPATH=sys.path[0], RIAD_CACHE_DIR=str(Path(scratch, "cache")))
        made = Path(scratch, version)
        freeze_facts(made)
        freeze_traces(made)
        freeze_saves(made, checkout, Path(scratch))
        shutil.rmtree(RELEASES / version, ignore_errors=True)
        shutil.copytree(made, RELEASES / version)
    print(f"Wrote {RELEASES / version}")


if __name__ == "__main__":
    main()
