# Scrolls 61 to 72. The rulebook's examples for 61 and 65 are in examples.yaml.
format: 1
game: marrakesh
players: 2
scenarios:
  scroll 61 still takes no more than two keshis:
    given:
      my scrolls: [61]
      display[black]: 2
      display[white]: 2
    run: turn(drafting)
    moves:
      - keshi black
      - offered: [another black, another white, skip]
      - another white
    offered: []

  scroll 62 claims 3 discovered oases free:
    given:
      my discovered[left_1]: 01
      my discovered[left_2]: 02
      my discovered[left_3]: 03
      my discovered[right_1]: 04
    run: take_scroll(62)
    moves:
      - offered: [oasis 01, oasis 02, oasis 03, oasis 04]
      - oasis 01
      - oasis 02
      - oasis 04
    illegal: [oasis 03]
    change: {resources_held: 0}
    expect: {my oases: [01, 02, 04]}

  scroll 62 claims as many oases as there are, and can't be declined:
    given: {"my discovered[left_1]": 01, "my discovered[right_1]": 02}
    run: take_scroll(62)
    moves: [oasis 02]
    expect: {my oases: [01, 02]}

  scroll 63 takes 2 different bonuses at a threshold:
    given: {my scrolls: 63, "my stair[mosque]": 6}
    run: climb(mosque, 1)
    moves:
      - mosque_points
      - offered: [date, beige]
      - beige
    change: {my dinars: +1, my points: +3, my beige: +1, my dates: 0}

  scroll 64 deploys a keshi and then does its sector's action:
    given: {my green: 2}
    run: take_scroll(64)
    moves: [green]
    change: {my green: +1, my points: +1, my dates: +3}

  scroll 65 turns the disc for each of the two actions:
    given: {my scrolls: 65, my disc: 1, my pink: 1, my entertainers: [date_space]}
    run: sector_action(main_square)
    change: {my dates: +5}

  scroll 66 makes a gate give 2 keshis:
    given: {my scrolls: 66, my beige: 1, "gates_for_sale[1]": black}
    run: sector_action(medina)
    moves: [buy_gate, workshop 1, sector river]
    change: {my black: +2}

  scroll 67 deploys any 3 keshis, and may repeat a colour:
    run: take_scroll(67)
    moves: [gain white, gain black, gain white]
    offered: []
    change: {my white: +2, my black: +1}

  scroll 68 scores an oasis when it is discovered:
    given: {my scrolls: 68, my white: 2, "my undiscovered[left_1]": 05}
    run: gain 1 brown
    moves: [left_1]
    change: {my points: +5}

  scroll 68 uses up the resources that the player chooses to return:
    given: {my scrolls: 68, my dates: 5, "my undiscovered[left_1]": 21}
    run: gain 1 brown
    moves: [left_1, return one for a point, return one for a point]
    change: {my points: +5, my dates: -2}

  scroll 69 takes the bonuses of all rapids passed:
    given: {my scrolls: 69, my fisherman: 11}
    run: turn(rapids)
    moves: [gain date, gain orange]
    change: {my points: +1, my dates: +1, my orange: +1}

  scroll 70 has every entertainer perform, without turning the disc:
    given: {my disc: 1, my pink: 3, my entertainers: [date_space, dinar_space, points_space]}
    run: take_scroll(70)
    change: {my dates: +1, my dinars: +2, my points: +4, my water: 0}

  scroll 70's bonuses come clockwise, so the water is in time to buy a river step:
    given: {my disc: 1, my pink: 2, my entertainers: [river_space, water_space], my water: 0}
    run: take_scroll(70)
    moves: [buy_river_step]
    change: {my fisherman: +3}

  scroll 71 scores a claimed oasis now, and it scores again at the end:
    given: {my oases: [05, 06], my white: 2}
    run: take_scroll(71), score_oases
    moves: [oasis 05]
    about: 5 now, and 5 + 3 at the end.
    change: {my points: +13}

  scroll 71 takes at most 12 resources for an oasis:
    given: {my oases: 19, my dinars: 13}
    run: take_scroll(71)
    moves: [return one for a point, return one for a point, return one for a point, return one for a point,
            return one for a point, return one for a point, return one for a point, return one for a point,
            return one for a point, return one for a point, return one for a point, return one for a point]
    offered: []
    change: {my points: +15, my dinars: -12}

  scroll 71 takes no dates in place of an oasis's dinars, even with scroll 33:
    given: {my scrolls: 33, my oases: 19, my dinars: 0}
    run: take_scroll(71)
    offered: []
    change: {my points: +3}

  scroll 72 returns any resources for 2 points each:
    run: take_scroll(72)
    moves: [return a resource, pay date, return a resource, pay water]
    change: {my points: +4, my dates: -1, my water: -1, my dinars: 0}
