format: 1
game: marrakesh
modules: [statuettes]
players: 2
given: {my purple: 2, my yellow: 2, my orange: 2}
run: sector_action(souk)
scenarios:
  twelve statuettes form a sixth stack, with the top one face up:
    run: setup
    expect:
      stall_height(stall) for stall in every stall: [5, 5, 5, 5, 5, 12]
      count(luxury_on_top[statuettes] + luxury_pile[statuettes] where it.figure is not none): 12
      count(luxuries_on_offer): 6

  a statuette is bought like a luxury good, and the next shows when the turn is over:
    given: {"luxury_on_top[statuettes]": guard_1, "top of luxury_pile[statuettes]": palm_1, my assistants: [souk]}
    run: turn(assisting)
    moves: [action, buy, guard_1]
    change: {my purple: -2, my yellow: -1, my orange: -1, my points: +7, my dates: +1}
    expect: {"luxury_on_top[statuettes]": [palm_1]}

  the prices:
    run: nothing
    expect:
      guard_1.price: 2 purple and 1 yellow and 1 orange
      guard_2.price: 2 yellow and 1 purple and 1 orange
      gateway_1.price: 2 orange and 1 purple and 1 yellow
      gateway_2.price: 2 purple and 2 yellow
      woman_1.price: 1 purple and 1 yellow and 1 orange
      woman_2.price: 2 orange and 1 yellow
      palm_1.price: 2 purple and 1 orange
      palm_2.price: 2 yellow and 1 purple
      man_1.price: 1 purple and 1 yellow
      man_2.price: 1 yellow and 1 orange
      camel_1.price: 1 purple and 1 orange
      camel_2.price: 2 orange

  two guards, two women and two men make no pair:
    run: for each luxury in [guard_1, guard_2, woman_1, woman_2, man_1, man_2] do take_luxury(luxury)
    offered: []
    change: {my points: +30, my dates: +6}

  nor do two gates, two palms and two camels:
    run: for each luxury in [gateway_1, gateway_2, palm_1, palm_2, camel_1, camel_2] do take_luxury(luxury)
    offered: []
    change: {my points: +30, my dates: +6}

  a guard and a gate add five picks, each a resource or a point:
    given: {my luxuries: [guard_1]}
    run: take_luxury(gateway_2)
    moves: [point, resource, gain dinar, resource, gain water, resource, gain date, point]
    offered: []
    change: {my points: +9, my dinars: +1, my water: +1, my dates: +2}

  a woman and a palm add four:
    given: {my luxuries: [woman_1]}
    run: take_luxury(palm_2)
    moves: [point, point, point, point]
    offered: []
    change: {my points: +9, my dates: +1}

  a man and a camel add three:
    given: {my luxuries: [man_1]}
    run: take_luxury(camel_1)
    moves: [point, point, point]
    offered: []
    change: {my points: +6, my dates: +1}

  either figure may complete its pair:
    run: nothing
    expect:
      figure.partner for figure in [guard, woman, man]: [gateway, palm, camel]
      figure.pair_picks for figure in [guard, woman, man]: [5, 4, 3]

  a tile belongs to one pair only:
    given: {my luxuries: [man_1, camel_1]}
    run: take_luxury(camel_2)
    offered: []
    change: {my points: +3}

  the other two tiles make a second pair:
    given: {my luxuries: [man_1, camel_1, camel_2]}
    run: take_luxury(man_2)
    moves: [point, point, point]
    change: {my points: +6}

  a statuette counts as a luxury good, of none of the five kinds:
    given: {my luxuries: [man_1]}
    run: nothing
    expect:
      oasis.22.score: 4
      oasis.14.score + oasis.15.score + oasis.16.score + oasis.17.score + oasis.18.score: 0

  the statuettes give no refill:
    given: {"luxury_on_top[3]": [], "luxury_pile[3]": []}
    run: show_new_luxuries
    expect:
      stall_height(stall) for stall in every stall: [3, 5, 2, 5, 5, 12]

  and take none:
    given: {"luxury_on_top[statuettes]": [], "luxury_pile[statuettes]": []}
    run: show_new_luxuries
    expect:
      stall_height(stall) for stall in every stall: [5, 5, 5, 5, 5, 0]
