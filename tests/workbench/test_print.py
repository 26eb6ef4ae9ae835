import struct
from pathlib import Path

import pytest
from pypdf import PdfReader

MODULE = """\
version: 1.10
author: The Riad contributors
license: CC0-1.0
about: Ash trees, and a dearer elm.
kinds: {stone: {look: {shape: circle}}}
zones: {wall: {of: stone}}
components:
  stone: [flint]
  tree:
    "{fruit}_tree": {for_each: [fruit], title: "Tree of {fruit}", price: "2 {fruit}", harvest: "gain 3 {fruit}"}
    ash: {copies: 8, title: "#panic() *bold* $x$ \\\\ <b>", price: 1 pear, rules: after plant_tree do gain 1 point}
patch: {components.tree.elm.price: 3 pears, values.bounty: 4}
"""
POINTS_PER_MM = 72 / 25.4


def pages(name):
    return [" ".join(page.extract_text().split()) for page in PdfReader(name).pages]


def pixels(path):
    return struct.unpack(">II", Path(path).read_bytes()[16:24])


def test_the_cards_of_a_module_are_printed_with_their_backs(bench):
    bench.module(MODULE)
    assert bench("print mine.yaml").code == 0
    first, first_backs, second, second_backs = pages("mine-cards.pdf")
    fronts = f"{first} {second}"
    assert fronts.count("mine 1.10") == 11
    assert fronts.count("#panic()") == fronts.count("Whenever you plant tree, gain 1 point.") == 8
    assert "Tree of pear" in fronts and "Gain 3 pears." in fronts and "Price: 3 pears" in fronts
    assert "Oak" not in fronts and "Flint" not in fronts
    assert (first_backs.count("Orchard"), second_backs.count("Orchard")) == (9, 2)


@pytest.mark.parametrize(("paper", "width"), [("a4", 210), ("Letter", 215.9)])
def test_cards_have_their_true_size_and_each_back_lies_behind_its_front(bench, paper, width):
    bench.module(MODULE)
    bench(f"print mine.yaml --paper {paper} -o out.pdf")
    fronts, backs = PdfReader("out.pdf").pages[2:]

    def places(page, word):
        found = []
        page.extract_text(
            visitor_text=lambda text, matrix, *_: word in text and found.append(matrix[4] / POINTS_PER_MM)
        )
        return sorted(found)

    assert float(fronts.mediabox.width) / POINTS_PER_MM == pytest.approx(width, abs=0.01)
    left, right = places(fronts, "mine 1.10")
    assert right - left == pytest.approx(63, abs=0.01)
    margin = (width - 3 * 63) / 2
    assert [(x - margin) // 63 for x in (left, right, *places(backs, "Orchard"))] == [0, 1, 1, 2]


def test_a_two_sided_tile_has_its_own_back(bench):
    bench.module("""\
        state: {flipped: {type: flag, per: tree}}
        components: {tree: {yew: {price: 1 pear, harvest: gain 1 apple, back: {title: Old yew, harvest: gain 5 point}}}}
    """)
    bench("print mine.yaml")
    front, back = pages("mine-cards.pdf")
    assert "Gain 1 apple." in front and "Old yew" in back and "Gain 5 points." in back


def test_text_that_does_not_fit_is_reported_and_still_whole(bench):
    bench.module(f"components: {{tree: {{yew: {{price: 1 pear, text: {'long words ' * 400}end}}}}}}")
    ran = bench("print mine.yaml --no-backs")
    assert "too-long" in ran.err and "mine.yaml:4" in ran.err
    assert "words end" in pages("mine-cards.pdf")[0]
    assert "too-long" not in bench("print orchard").err


def test_images_come_singly_and_as_a_deck(bench):
    bench.module(MODULE)
    assert bench("print mine.yaml --images out --set components.tree.ash.copies=70").code == 0
    names = {path.name for path in Path("out").iterdir()}
    singles = {f"tree-{name}.png" for name in ("elm", "mine-ash", "mine-apple_tree", "mine-pear_tree", "back")}
    assert names == singles | {"tree-deck1-10x7-69cards.png", "tree-deck2-3x2-4cards.png"}
    assert pixels("out/tree-elm.png") == (744, 1039)  # 63 by 88 mm at 300 to the inch
    across, down = pixels("out/tree-deck1-10x7-69cards.png")
    assert max(across, down) <= 4096 and across / down == pytest.approx(630 / 616, abs=0.001)


def test_a_price_that_tiles_take_from_their_tier_is_printed_on_them_all(bench):
    Path("cheap.yaml").write_text(
        "format: 1\nmodule: cheap\ngame: marrakesh\npatch: {components.tier.orange.price: 2 dates}"
    )
    assert "12 cards" in bench("print cheap.yaml").err and bench("print cheap.yaml --rules -o cheap.md").code == 0
    assert "| Orange, tier | Price: 2 dates, where it was 3 dates. |" in Path("cheap.md").read_text()


def test_the_rules_sheet_tells_what_is_added_and_changed(bench):
    bench.module(MODULE + "rules: {rain: before turn do gain 1 pear}\nremove: [choices.turn.options.pick]")
    assert bench("print mine.yaml --rules").code == 0
    (page,) = pages("mine-rules.pdf")
    for words in (
        "Ash trees, and a dearer elm.",
        "10 trees and 1 stone.",
        "“pick”",
        "gain 1 pear.",
        "Bounty. 4. Before: 3.",
        "Elm, tree. Price: 3 pears, where it was",
        "mine 1.10 · The Riad contributors · CC0-1.0",
    ):
        assert words in page


@pytest.mark.parametrize(
    "line",
    [
        "print orchard --rules",
        "print orchard --kind bush",
        "print orchard --size 300x400",
        "print orchard --size big",
        "print orchard -o orchard/game.yaml",
        "print orchard --images orchard/game.yaml",
        "print orchard -o nowhere/cards.pdf",
        "print mine.yaml",
    ],
)
def test_what_cannot_be_printed_is_refused(bench, line):
    bench.module("")
    ran = bench(line)
    assert (ran.code, ran.err[:6]) == (2, "error:")


@pytest.mark.parametrize(
    ("asked", "version", "fits"),
    [
        ("bees >= 1.2", "1.10", True),
        ("[bees>=1.2]", "1.1", False),
        ('{bees: ">= 1, < 2"}', "2.0", False),
        ("{bees: }", "new", True),
        ("Bees == 1.*", "1.4b1", True),
        ("bees >= 1", "new", False),
        ("{bees: newest}", "1", False),
    ],
)
def test_a_module_may_ask_for_a_range_of_versions(bench, asked, version, fits):
    bench.write("bees.yaml", f"format: 1\nmodule: bees\ngame: orchard\nversion: {version}")
    bench.module(f"requires: {asked}")
    ran = bench("validate mine.yaml")
    assert (ran.code, "wrong-version" in ran.out + ran.err) == ((0, False) if fits else (1, True))


@pytest.mark.parametrize(
    "line",
    [
        "games orchard",
        "show orchard -m bees",
        "diff orchard -m bees",
        "simulate orchard -m bees --bot random --games 4 --jobs 1",
    ],
)
def test_a_modules_version_is_shown(bench, line):
    bench.write(
        "orchard/modules/bees.yaml", "format: 1\nmodule: bees\ngame: orchard\nversion: 1.10\npatch: {values.basket: 3}"
    )
    assert " 1.10" in bench(line).out
