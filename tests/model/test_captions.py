import riad

GAME = """\
format: 1
game: nursery
players: 1
kinds:
  fruit: {counted: true}
  tree:
    caption: pay {price}, {harvest}
    fields:
      price: {type: cost, default: 1 apple}
      harvest: effect
components:
  fruit: [apple, pear]
  tree:
    old_oak: {harvest: gain 2 points for "shade"}
    7: {price: 2 pears, harvest: gain 1 apple}
    elm: {title: The elm, harvest: nothing}
phases:
  play: for each player do choose tree
"""


def words(folder, settings=None):
    (folder / "game.yaml").write_text(GAME, encoding="utf-8")
    return [move.words for move in riad.load(folder, settings=settings).new_game(seed=1).legal_moves()]


def test_a_caption_shows_the_fields_of_untitled_members(tmp_path):
    assert words(tmp_path) == ["old oak (pay 1 apple, gain 2 points)", "tree 7 (pay 2 pears, gain 1 apple)", "The elm"]


def test_a_caption_follows_a_patch(tmp_path):
    assert words(tmp_path, {"components.tree.7.price": "5 pears"})[1] == "tree 7 (pay 5 pears, gain 1 apple)"
