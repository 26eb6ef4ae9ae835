# The desert towns.
format: 1
game: marrakesh
modules: [desert-towns]
players: 2
run: nothing
scenarios:
  two players have 3 towns on offer:
    expect: {count(towns_on_offer): 3}

  three players have 5:
    players: 3
    expect: {count(towns_on_offer): 5}

  four players have 7:
    players: 4
    expect: {count(towns_on_offer): 7}

  the towns are laid out at set-up, in view:
    run: setup
    expect: {count(towns_on_offer): 3, count(town_pile): 9}
    sees: {player2: towns_on_offer}
    cannot_see: {player2: town_pile}

  the start oasis is closed:
    run: gain 1 brown
    offered: [left_1, right_1]

  a path's fourth caravan takes a town of choice and scores 4:
    given: {my caravans: [left_1, left_2, left_3], my brown: 3, towns_on_offer: [01, 02]}
    run: gain 1 brown
    moves:
      - offered: [left_4, right_1]
      - left_4
      - town 02
    change: {my points: +4}
    expect: {my reached_towns: 02, towns_on_offer: 01, my towns: []}

  the caravan scores even when no town is left:
    given: {my caravans: [right_1, right_2, right_3], my brown: 3, towns_on_offer: []}
    run: gain 1 brown
    moves: [right_4]
    change: {my points: +4}

  a town is claimed for a goods keshi of each colour, and stays off the oasis track:
    given: {my reached_towns: 01, my purple: 1, my yellow: 1, my orange: 1}
    run: sector_action(sahara)
    moves: [town]
    change: {my purple: -1, my yellow: -1, my orange: -1, resources_held: 0}
    expect: {my towns: 01, "my track[1]": none}

  a town can't be claimed with a colour missing:
    given: {my reached_towns: 01, my purple: 2, my yellow: 1}
    run: sector_action(sahara)
    offered: []

  claimed towns score besides the three oases, and unclaimed ones don't:
    given:
      my oases: [05, 06, 07]
      my towns: [07]
      my reached_towns: [03]
      my scrolls: [01]
      my fisherman: 4
      my dinars: 0
      my dates: 0
    run: final_scoring
    change: {my points: +13}

  towns 01 to 03 score 2 per gate, luxury good and scroll:
    given:
      my gates: [black]
      my luxuries: [slipper_1, dagger_1]
      my scrolls: [01, 02, 13]
    expect: {town.01.score: 2, town.02.score: 4, town.03.score: 6}

  towns 04, 05 and 07 score 1 per step on the palace stairs, mosque stairs and river:
    given: {"my stair[palace]": 4, "my stair[mosque]": 6, my fisherman: 9}
    expect: {town.04.score: 4, town.05.score: 6, town.07.score: 9}

  steps past the end don't count for a town:
    given: {"my stair[palace]": 15, my fisherman: 15}
    run: climb(palace, 2), sail(2)
    expect: {town.04.score: 15, town.07.score: 15}

  town 06 scores 1 per 3 keshis, without goods:
    given: {my white: 7, my red: 1, my purple: 4}
    expect: {town.06.score: 2}

  town 08 scores 2 per sector with 4 keshis, counting the vendor and leaving out the souk:
    given: {my white: 4, my black: 3, my grey: 3, my vendors: [mosque], my red: 1, my purple: 4}
    expect: {town.08.score: 4}

  town 09 scores the spectators facing each entertainer:
    given: {my disc: 1, my pink: 3, my entertainers: [goods_space, date_space, river_space]}
    expect: {town.09.score: 6}

  town 10 takes any face-up scroll, without dates or scholars:
    given: {my reached_towns: 10, my purple: 1, my yellow: 1, my orange: 1, "scroll_on_top[orange, 1]": 63}
    run: sector_action(sahara)
    moves: [town, scroll 63]
    change: {my dates: 0}
    expect: {my scrolls: 63}

  town 11 takes any face-up luxury good, with its reward:
    given: {my reached_towns: 11, my purple: 1, my yellow: 1, my orange: 1, "luxury_on_top[1]": necklace_1}
    run: sector_action(sahara)
    moves: [town, necklace_1]
    change: {my points: +13}

  the gate of town 12 may be declined:
    given: {my reached_towns: 12, my purple: 1, my yellow: 1, my orange: 1, my beige: 1}
    run: sector_action(sahara)
    moves:
      - town
      - offered: [workshop 0, workshop 1, workshop 2, workshop 3, skip]
      - skip workshop
    expect: {my towns: 12, my gates: []}

  town 12 asks once for the workshop, and binds no later free gate to it:
    given: {my beige: 2, "gates_for_sale[3]": white}
    run: town.12.effect, try build_free_gate(false)
    moves:
      - workshop 3
      - to_move: player1
        illegal: [workshop 0]
      - sector palace
    offered: [workshop 0, workshop 1, workshop 2]

  town 12 needs a guard:
    given: {my reached_towns: 12, my purple: 1, my yellow: 1, my orange: 1}
    run: sector_action(sahara)
    moves: [town]
    offered: []
    expect: {my towns: 12, my gates: []}

  M22 town 05 on the first step of segment 4, and town 06 with 39 keshis:
    given:
      my stair[mosque]: 11
      my turquoise: 8
      my green: 8
      my black: 8
      my white: 8
      my grey: 7
    expect: {town.05.score: 11, town.06.score: 13}

  M23 town 12 builds a white gate from the 3-dinar workshop on its matching space:
    given: {my reached_towns: 12, my purple: 1, my yellow: 1, my orange: 1, my beige: 1, "gates_for_sale[3]": white}
    run: sector_action(sahara)
    moves: [town, workshop 3, sector palace]
    change: {my points: +9, my dinars: 0, my white: +1}

  a town is no oasis for oasis 26, or for scrolls 45, 62 and 71:
    given: {my scrolls: 45, my towns: 07, my fisherman: 4, my reached_towns: 01}
    run: take_scroll(62), take_scroll(71), sector_action(sahara)
    offered: []
    change: {my points: 0}
    expect: {oasis.26.score: 0}

  a town is no oasis for scroll 68:
    given: {my scrolls: 68, my fisherman: 9, my caravans: [left_1, left_2, left_3], my brown: 3, towns_on_offer: 07}
    run: gain 1 brown
    moves: [left_4]
    change: {my points: +4}

  a town's caravan can't be returned:
    given: {my caravans: [left_1, left_2, left_3, left_4], my brown: 4}
    expect: {can swap_keshis: false}
