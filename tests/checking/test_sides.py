"""Two-sided components."""

from tiny import blamed, fault, start

HUT = """
kinds:
  house: {fields: {rent: number, rooms: number, visit: effect}}
components:
  house:
    hut:
      rent: 1
      rooms: 2
      visit: gain 1 apple
      rules: after gain plum do gain 1 point
      back: {rent: 5, visit: gain 1 pear, rules: after gain plum do gain 10 points}
zones:
  street: {of: house, per: player, active: true}
"""
FLAG = "state: {flipped: {type: flag, per: house}}"
VISIT = 'hut.visit, gain 1 plum, say "{hut.rent} {hut.rooms} {my points}"'


def test_the_back_holds_while_it_is_flipped_and_the_front_gives_the_rest():
    table = start(f"move hut to my street\n{VISIT}\nset flipped[hut] to true\n{VISIT}", HUT + FLAG)
    assert (table.said, table.fruit()) == (["1 2 1", "5 2 11"], (1, 1, 2))


def test_a_field_may_say_which_side_is_up():
    sections = HUT.replace("rooms: number", "rooms: number, flipped: {type: flag, default: n > 0}")
    assert start('say "{hut.rent}", set n to 1, say "{hut.rent}"', sections).said == ["1", "5"]


def test_faults_on_the_back_are_blamed():
    assert blamed(fault("nothing", HUT)) == ("bad-declaration", "back")
    assert blamed(fault("nothing", HUT.replace("{rent: 5", "{rnet: 5") + FLAG)) == ("unknown-field", "rnet")


def test_a_field_called_back_keeps_its_meaning():
    sections = "kinds: {coin: {fields: {back: number}}}\ncomponents: {coin: {cent: {back: 3}}}"
    assert start('say "{cent.back}"', sections).said == ["3"]
