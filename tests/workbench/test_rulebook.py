import re
from pathlib import Path

from markdown_it import MarkdownIt

from riad.documents.html import as_html
from riad.documents.markdown import as_markdown
from riad.workbench.rulebook import Rulebook
from shipped import load

HOSTILE = """\
components:
  tree:
    ash:
      copies: 3
      title: <script>alert(1)</script> | [link](x) *bold*
      price: 1 pear
      harvest: say "<img src=x> `a` | b"
patch:
  components.tree.elm.price: 3 pears
"""


def test_a_tile_shows_its_rule_with_the_present_values_and_its_marks(bench):
    text = bench(command := "rulebook orchard --set values.bounty=7").out
    assert "| Oak | 2 | Price: 1 apple | Gain 7 pears. |" in text
    assert "Assumed (price): Not legible." in text
    assert "Gain 7 pears.<br>`price: 1 apple`<br>`harvest: gain bounty pears`" in bench(f"{command} --code").out


def test_a_rulesets_text_stays_text(bench):
    bench.module(HOSTILE)
    markdown = MarkdownIt().enable("table").render(bench("rulebook orchard -m mine.yaml --code").out)
    assert "&lt;img src=x&gt; `a` | b" in markdown
    for page in (markdown, *(bench(f"rulebook orchard -m mine.yaml {x}").out for x in ("--format html", "--tiles"))):
        assert "&lt;script&gt;alert(1)&lt;/script&gt; | [link](x) *bold*" in page
        assert not re.search("<script|<img", page)


def test_the_sheet_has_each_copy_of_what_the_module_adds_or_changes(bench):
    bench.module(HOSTILE)
    assert bench("rulebook orchard -m mine.yaml --tiles --tile-size 45x70 -o sheet.html").code == 0
    page = Path("sheet.html").read_text()
    assert re.findall("<h2>(.{3})", page) == ["Elm", *["&lt"] * 3]
    assert "--width: 45mm; --height: 70mm" in page


def test_an_empty_sheet_and_a_wrong_size_are_refused(bench):
    bench.module("")
    assert bench("rulebook orchard -m mine.yaml --tiles").code == bench("rulebook orchard --tile-size big").code == 2


def test_every_hook_of_a_large_game_is_in_its_rulebook():
    rules = load("marrakesh", ("all",))
    page = Rulebook(rules).page()
    text = as_markdown(page, code=True)
    hooks = [hook.rule.span.text for site in rules.model.sites.values() for hook in site.hooks]
    assert len(hooks) > 50
    assert [hook for hook in hooks if hook.splitlines()[0].strip() not in text] == []
    assert as_html(page).count("<table>") == text.count("\n| --- |")
