import re
from pathlib import Path

import pytest

from riad.composition import catalogue
from riad.documents.markdown import as_markdown
from riad.printing.cards import cards_of
from riad.words.faces import face_of, site_words
from riad.workbench.rulebook import Rulebook
from shipped import load_short, random_positions
from tiny import blamed, fault, rules_of, start

EXAMPLES = sorted((Path(__file__).parents[2] / "examples").glob("*.yaml"))
CODE = re.compile(r"\w_\w|[\[\]{}]|\w\(")
STEPS = """\
procedures:
  dig(depth as number): {do: nothing, phrase: "dig {depth} spade(s) deep"}
  water_plants: nothing
  show(card): {do: nothing, phrase: "show {card}"}
values:
  toll: {is: 2, phrase: the toll at the bridge}
  bonus: 3
  cards_held: {is: count(my hand), phrase: the number of cards in your hand}
"""


def text_of(written, sections=STEPS):
    model = rules_of("nothing", f"{sections}components:\n  charm:\n    lucky: {written}").model
    return face_of(model, model.kinds["charm"].members[0]).text


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("after dig do gain 1 apple and 1 point", "Whenever you dig some spades deep, gain 1 apple and 1 point."),
        ("before water_plants do dig(1)", "Just before you water plants, dig 1 spade deep."),
        ("after show when card is king do gain bonus points", "Whenever you show king, gain 3 points."),
        (
            "instead of water_plants do may dig(2)",
            "Whenever you would water plants, do this instead: you may dig 2 spades deep.",
        ),
        ("modify toll subtract 1 at least 0", "Take 1 off the toll at the bridge, to no less than 0."),
        (
            "after water_plants do gain (2 * cards_held) points",
            "Whenever you water plants, gain 2 points for each of the cards in your hand.",
        ),
        (
            "after water_plants do gain (2 * (n + bonus)) points",
            "Whenever you water plants, gain as many points as 2 times the sum of the n and 3.",
        ),
        (
            "after gain apple do either gain 1 pear or lose 1 plum",
            "Whenever you gain apple, either gain 1 pear, or lose 1 plum.",
        ),
        (
            "modify toll when not any(c.rank > 2 for c in row) add 1",
            "If there is none of the row for which its rank is more than 2, add 1 to the toll at the bridge.",
        ),
        (
            "modify toll when not (n > 2 or n is 0) add 1",
            "If neither of these holds: the n is more than 2; or the n is 0, add 1 to the toll at the bridge.",
        ),
        (
            "modify toll when not (n > 2 and n < 5) add 1",
            "If this is not so: the n is more than 2 and the n is less than 5, add 1 to the toll at the bridge.",
        ),
        (
            "after water_plants do gain (toll * cards_held) points",
            "Whenever you water plants, gain 2 points (the toll at the bridge) for each of the cards in your hand.",
        ),
        ("substitute plum for pear", "You may pay plum in place of pear, one for one."),
    ],
)
def test_a_hook_is_said_in_english(rule, words):
    assert text_of(f'{{rules: "{rule}"}}') == words


def test_a_written_text_has_current_values():
    assert text_of('{text: "Pay {toll + 0}, or score {bonus}.", rules: modify toll add 1}').endswith("or score 3.")
    assert blamed(fault("nothing", STEPS + 'components: {charm: {lucky: {text: "{bonuss}"}}}')) == (
        "unknown-name",
        "bonuss",
    )


def test_a_kind_may_have_a_field_called_text():
    sections = "kinds: {note: {fields: {text: number}}}\ncomponents: {note: {memo: {text: 4}}}"
    assert start("gain memo.text apple", sections).fruit() == (4, 0, 0)


@pytest.mark.parametrize(("phrase", "place"), [("dig {deep}", "{deep}"), ("dig {depth:twice}", "{depth:twice}")])
def test_a_phrase_names_only_its_parameters(phrase, place):
    sections = f'procedures: {{dig(depth as number): {{do: nothing, phrase: "{phrase}"}}}}'
    assert blamed(fault("nothing", sections)) == ("unknown-name", place)


def test_a_move_keeps_its_name_and_gets_words():
    table = start("either dig(2) or water_plants, gain 1 apple", STEPS)
    assert [(str(move), move.words) for move in table.moves] == [
        ("dig", "dig 2 spades deep"),
        ("water_plants", "water plants, then gain 1 apple"),
    ]


def test_deep_products_and_long_chains_of_names_are_worded_quickly():
    lets = ", ".join(f"let a{n + 1} = a{n} * a{n}" for n in range(30))
    model = rules_of(f"may let a0 = n, {lets}, gain ({' * '.join(['a30'] * 25)}) apple").model
    assert len(site_words(model, model.sites["play"])) < 20_000


class TestStaleWords:
    GAME = "kinds: {tile: {fields: {prize: effect}}}\ncomponents: {tile: {7: {title: 2 apples, prize: gain 2 apple}}}"

    def patched(self, patch):
        rules = rules_of("tile.7.prize", self.GAME, modules={"mine": f"patch: {{{patch}}}"})
        return [found.code for found in rules.composition.warnings], rules.model.kinds["tile"].members[0].title

    def test_a_title_over_a_changed_rule_is_reported_and_not_shown(self):
        assert self.patched("components.tile.7.prize: gain 3 apple") == (["stale-words"], "tile 7")

    @pytest.mark.parametrize("title", ["3 apples", "2 apples"])
    def test_writing_the_title_again_settles_it(self, title):
        patch = f"components.tile.7.prize: gain 3 apple, components.tile.7.title: {title}"
        assert self.patched(patch) == ([], f"tile 7 ({title})")


def rulesets():
    for info in catalogue():
        apart = [(module.name,) for module in info.modules if not module.in_all]
        for modules in [(), *([("all",)] if info.modules else []), *apart]:
            yield pytest.param(info.name, modules, id="-".join([info.name, *modules]))
    for file in EXAMPLES:
        yield pytest.param(re.search(r"game: (\S+)", file.read_text())[1], (str(file),), id=file.stem)


def texts_in(data):
    if isinstance(data, str):
        yield data
    for item in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        yield from texts_in(item)


@pytest.mark.parametrize(("game", "modules"), [*rulesets()])
def test_players_never_see_code(game, modules):
    rules = load_short(game, modules)
    seen = {text for card in cards_of(rules, whole_game=True) for text in texts_in([card.front, card.back])}
    for thing in rules.model.things.values():
        face = face_of(rules.model, thing)
        seen |= {thing.title, face.text, *map(str, face.traits + face.costs)}
    *positions, end = random_positions(rules.new_game(seed=3, log=True), 3)
    for position in positions:
        seen |= {position.prompt, *(move.words for move in position.legal_moves())}
    seen |= {line.text for line in end.log()}
    assert [text for text in seen if CODE.search(text) or re.search(r"[a-z]/\w", text)] == []


@pytest.mark.parametrize(("game", "modules"), [*rulesets()])
def test_every_rule_has_words(game, modules):
    text = as_markdown(Rulebook(load_short(game, modules)).page())
    rules = [line for line in text.splitlines() if not line.startswith(">")]
    assert [line for line in rules if re.search(r"[{}]|\bNone\b", line)] == []


def test_a_caption_is_filled_in_words():
    assert load_short("marrakesh").model.kinds["rapid"].members[1].title == "rapid 2 (gain any 1 resource)"
