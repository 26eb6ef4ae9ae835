import json
import pickle
import re
import shutil
from pathlib import Path

import pytest
import yaml

from links import link
from riad.composition import Bundle, catalogue, compose, compose_bundle, file_sort, game_info, gather, home_game
from riad.diagnostics import RulesError, UsageError
from riad.reading import plain_data

DOCS = Path(__file__).parents[2] / "docs"


def names(game, modules):
    return [module.name for module in compose(game, modules).modules]


def test_modules_come_after_what_they_require_and_else_by_name(desk):
    desk.module("z")
    desk.module("y", folder="orchard/modules")
    assert names(desk.game, [desk.module("b"), desk.module("a", "requires: [z, y]")]) == ["b", "y", "z", "a"]


def test_all_and_names(desk):
    for name, text in {"a": "", "b": "in_all: false", "c": "version: 1.10"}.items():
        desk.module(name, text, "orchard/modules")
    assert names(desk.game, ["all"]) == ["a", "c"]
    assert names(desk.game, ["B", "all", "a", desk.game / "modules/a.yaml"]) == ["a", "b", "c"]
    assert compose(desk.game, ["all"]).modules[1].version == "1.10"
    assert compose(desk.game, ["all", desk.module("c", "version: 2")]).modules[1].version == "2"


@pytest.mark.parametrize(
    ("modules", "code"),
    [
        ({"a": "requires: absent"}, "missing-module"),
        ({"a": "requires: a"}, "module-cycle"),
        ({"a": "requires: b", "b": "overrides: a"}, "module-cycle"),
        ({"a": "conflicts: [b]", "b": ""}, "incompatible-modules"),
    ],
)
def test_modules_that_do_not_go_together(desk, modules, code):
    assert {fault.code for fault in desk.faults(**modules)} == {code}


def test_a_conflict_gives_its_reason(desk):
    assert desk.fault(a="conflicts: {b: One board.}", b="").message == "`a` can't be played with `b`: One board."


def test_wrong_game_and_one_name_twice(desk):
    other = desk.write("other.yaml", "format: 1\nmodule: o\ngame: chess")
    with pytest.raises(RulesError) as caught:
        compose(desk.game, [other, desk.module("a"), desk.module("a", folder="copy")])
    assert {fault.code for fault in caught.value.diagnostics} == {"wrong-game", "duplicate"}


def test_usage_errors(desk):
    desk.module("hedgerow", folder="orchard/modules")
    for game, modules, words in [
        ("tic-tac-to", [], "did you mean `tic-tac-toe`"),
        (desk.folder, [], "game.yaml"),
        ("x" * 5000, [], "no game"),
        (desk.game, ["hedgrow"], "did you mean `hedgerow`"),
        (desk.game, ["none.yaml"], "no module file"),
    ]:
        with pytest.raises(UsageError, match=words):
            compose(game, modules)


def test_faults_of_all_files_come_in_one_run(desk):
    desk.add_to_game("include: [tres.yaml, trees.yaml, ./trees.yaml]")
    desk.write("orchard/trees.yaml", "format: 1\nzoens:")
    faults = desk.faults(a="values:\n\tx: 1", b="requires: absent")
    assert {fault.code for fault in faults} == {"missing-file", "duplicate", "unknown-key", "tab", "missing-module"}


@pytest.mark.parametrize("way", ["dots", "absolute", "link", "linked module"])
def test_nothing_outside_the_folder_is_read(desk, way):
    outside = desk.write("elsewhere/private.yaml", "private words")
    modules = {}
    if "link" in way:
        desk.module("a")
        try:
            link(desk.folder / ("orchard" if way == "link" else "mods") / "link.yaml", outside)
        except OSError:
            pytest.skip("this system makes no links")
    if way == "linked module":
        modules = {"a": "requires: link"}
    else:
        desk.add_to_game(f"include: {({'dots': '../elsewhere/private.yaml', 'link': 'link.yaml'}).get(way, outside)}")
    fault = desk.fault(**modules)
    assert fault.code == "outside-folder"
    assert "private words" not in fault.span.source.text


def test_too_many_files(desk):
    desk.add_to_game(f"include: [{', '.join(f'p{number}.yaml' for number in range(201))}]")
    assert desk.fault().code == "too-many"


def test_a_bundle_outlives_its_files(desk):
    bundle = gather(desk.game, [desk.module("a", "title: Äpfel\npatch: {values.basket: 3}")], {"years": "7"})
    shutil.rmtree(desk.folder)
    assert pickle.loads(pickle.dumps(bundle)) == bundle
    tree = plain_data(compose_bundle(Bundle.from_data(json.loads(json.dumps(bundle.to_data())))).tree)
    assert (tree["values"]["basket"]["is"], tree["options"]["years"]["default"]) == ("3", "7")


@pytest.mark.parametrize("damage", [{"game": None}, {"parts": [3]}, {"settings": [["a"]]}, {"available": 3}])
def test_a_damaged_bundle(desk, damage):
    with pytest.raises(UsageError, match="damaged"):
        Bundle.from_data(gather(desk.game).to_data() | damage)


def test_unsaved_text_stands_in_for_files(desk):
    saved, unsaved = desk.module("a"), desk.folder / "mods/b.yaml"
    overlay = {saved: saved.read_text() + "requires: b\r\n", unsaved: "format: 1\nmodule: b\ngame: orchard"}
    assert [module.name for module in compose_bundle(gather(desk.game, [saved], overlay=overlay)).modules] == ["b", "a"]


def test_what_a_game_says_about_itself(desk):
    desk.module("a", "title: A\nrequires: b\nconflicts: {c: why}\noptions: {size: 3}", "orchard/modules")
    info = game_info(desk.game)
    (module,) = info.modules
    assert (info.name, list(info.players), info.options) == ("orchard", [2, 3, 4], {"years": "5"})
    assert (module.title, module.requires, module.conflicts, module.options) == ("A", ("b",), ("c",), {"size": "3"})


@pytest.mark.parametrize(
    ("text", "sort"),
    [
        ("format: 1\nvalues:", "part"),
        ("format: 1\nmodule: m\n\tbroken", "module"),
        ("format: 1\nmodul: m\ngame: g", "module"),
        ("{game: g, module: m, scenarios: []}", "scenario"),
    ],
)
def test_file_sort(desk, text, sort):
    assert file_sort(desk.write("a.yaml", text)) == sort


def test_home_game(desk):
    assert home_game(desk.module("a", folder="orchard/modules")) == desk.game
    assert home_game(desk.write("orchard/part.yaml", "format: 1")) == desk.game
    assert home_game(desk.module("b", folder=".")) == desk.game
    assert home_game(desk.write("orchard/x.yaml", "game: goofspiel")).name == "goofspiel"
    with pytest.raises(UsageError, match="not the name"):
        home_game(desk.write("mods/x.yaml", "game: ../orchard"))


@pytest.mark.parametrize("game", catalogue(), ids=lambda game: game.name)
def test_shipped_rules_compose_without_warnings(game):
    for modules in [[], ["all"], *([module.name] for module in game.modules)]:
        assert compose(game.name, modules).warnings == ()


def examples(page):
    return re.findall(r"```yaml\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("example", examples("modules.md"), ids=lambda text: text.partition(":")[0])
def test_the_manuals_examples_compose(desk, example):
    desk.write("orchard/game.yaml", examples("language.md")[0])
    desk.write(
        "mods/trees.csv", re.findall(r"```csv\n(.*?)```", (DOCS / "modules.md").read_text("utf-8"), re.DOTALL)[0]
    )
    path = desk.write("m.yaml", example) if "module" in yaml.safe_load(example) else desk.module("m", example)
    before, after = (
        compose(desk.game),
        compose(desk.game, [path, desk.module("bees", "version: 1.1\nvalues: {swarm: 1}")]),
    )
    after.tree.mapping("values").entries.pop("bees/swarm")
    assert plain_data(after.tree) != plain_data(before.tree)
    assert after.warnings == ()
