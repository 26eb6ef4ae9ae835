import json
import re
from pathlib import Path

import pytest

from riad.composition import compose
from riad.reading import plain_data


def assumed(riad, line):
    listed = json.loads(riad(f"assumptions {line} --format json").out)["assumptions"]
    return {each["path"]: each for each in listed if each["sort"] == "assumed"}


def stripped(data):
    if isinstance(data, dict):
        return {key: stripped(value) for key, value in data.items()}
    return [stripped(item) for item in data] if isinstance(data, list) else data.strip()


def test_each_mark_is_listed_with_its_place(riad):
    mark = assumed(riad, "asara")["components.colour.brown.price"]
    assert "brown: {price: 3 asari" in Path(mark["file"]).read_text(encoding="utf-8").splitlines()[mark["line"] - 1]
    out = riad("assumptions asara").out
    assert f"components.colour.brown.price = 3 asari  ({mark['file']}:{mark['line']})" in out and "Readings" in out


def test_one_corrected_value_is_no_longer_listed(riad):
    before, template = assumed(riad, "asara"), riad("assumptions asara -m all --template").out
    Path("my-box.yaml").write_text(template)
    assert assumed(riad, "asara -m my-box.yaml").keys() == before.keys()
    Path("my-box.yaml").write_text(
        template.replace("# components.colour.red.price: 5", "components.colour.red.price: 7")
    )
    Path("riad.yaml").write_text("format: 1\nmodules:\n  asara: [my-box.yaml]\n")
    assert before.keys() - assumed(riad, "asara").keys() == {"components.colour.red.price"}
    assert "module: my-box-2" in riad("assumptions asara --template").out


@pytest.mark.parametrize(("game", "modules"), [("asara", "all"), ("marrakesh", "all"), ("marrakesh", "closed-madrasa")])
def test_confirming_the_whole_template_clears_every_mark_and_changes_nothing(riad, game, modules):
    template = riad(f"assumptions {game} -m {modules} --template").out
    Path("my-box.yaml").write_text(re.sub(r"(?m)^( +)# ", r"\1", template), encoding="utf-8")
    confirmed = compose(game, [modules, "my-box.yaml"])
    assert [mark.path for mark in confirmed.marks if mark.sort == "assumed"] == []
    assert stripped(plain_data(confirmed.tree)) == stripped(plain_data(compose(game, [modules]).tree))
