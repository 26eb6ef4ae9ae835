"""The README and the API page say what is so."""

import re
from pathlib import Path

import pytest

import riad

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"), re.M | re.S)


def test_the_module_on_the_first_screen_is_the_example_and_is_sound():
    example = ROOT / "examples" / "caravanserai.yaml"
    assert blocks("README.md", "yaml") == [example.read_text(encoding="utf-8")]
    rules = riad.load("marrakesh", [example, "experts"])
    assert "caravanserai/guild" in [thing.name for thing in rules.model.kinds["oasis"].members]
    assert rules.try_setups() == []


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_python_example_plays_a_game_to_its_end(page):
    (code,) = blocks(page, "python")
    names = {}
    exec(code, names)
    assert names["game"].winners


def anchors(page):
    text = re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)
    titles = re.findall(r"^#+ (.*)", text, re.M)
    named = re.findall(r'<a id="(.*?)">', text)
    return {*named, *(re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles)}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    text = re.sub(r"^```.*?^```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        assert not anchor or anchor in anchors(linked), f"{target}#{anchor}"
