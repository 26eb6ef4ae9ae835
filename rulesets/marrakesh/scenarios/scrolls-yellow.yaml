# Scrolls 22 to 42.
format: 1
game: marrakesh
players: 2
scenarios:
  scroll 22 loses no points at the free workshop:
    given: {my scrolls: 22, my beige: 1, "gates_for_sale[0]": black}
    run: sector_action(medina)
    moves: [buy_gate, workshop 0, sector river]
    change: {my points: 0, my black: +1}

  scroll 23 lets each date picker bring water:
    given: {my scrolls: 23, my green: 3}
    run: sector_action(orchard)
    moves: [water, date, water]
    change: {my water: +2, my dates: +1}

  scroll 24 lets each date picker bring a dinar:
    given: {my scrolls: 24, my green: 3}
    run: sector_action(orchard)
    moves: [dinar, date, dinar]
    change: {my dinars: +2, my dates: +1}

  scroll 25 lets each date picker bring a point:
    given: {my scrolls: 25, my green: 3}
    run: sector_action(orchard)
    moves: [point, date, point]
    change: {my points: +2, my dates: +1}

  scroll 26 buys steps with dates:
    given: {my scrolls: 26}
    run: climb(mosque, 1)
    moves: [buy_step]
    offered: []
    change: {"my stair[mosque]": +2, my dates: -1}

  scroll 27 buys steps with water, as many as the player likes:
    given: {my scrolls: 27, my water: 2, "my stair[palace]": 3}
    run: climb(palace, 1)
    moves: [buy_step, buy_step]
    offered: []
    change: {"my stair[palace]": +3, my water: -2}

  scroll 28 gives every rapid's bonus before provisions are due:
    given:
      my scrolls: [28]
      my provisions: [01]
      my fisherman: 12
      player2.fisherman: 13
      river_tile_in_play: three_points
    run: season_end
    moves: [gain dinar, gain purple]
    change: {my points: +4, my purple: +1, my dinars: -1}

  scroll 29 scores the spectators facing the points space, on top of its entertainer:
    given: {my scrolls: 29, my disc: 7, my pink: 1, my entertainers: [points_space]}
    run: sector_action(main_square)
    change: {my points: +12}

  scroll 30 deploys any keshi:
    run: take_scroll(30)
    moves: [gain white]
    offered: []
    change: {my white: +1}

  scroll 31 adds a spectator to every section:
    given: {my scrolls: 31, my disc: 2, my pink: 1, my entertainers: [date_space]}
    run: sector_action(main_square)
    change: {my dates: +2}
    expect:
      audience(space) for space in square: [4, 2, 3, 3, 2, 4, 2, 3]

  scroll 32 takes a dinar off each gate, down to 0:
    given:
      my scrolls: [32]
      my beige: 2
      gates_for_sale[0]: black
      gates_for_sale[2]: white
    run: sector_action(medina)
    moves: [buy_gate, workshop 2, sector river, buy_gate, workshop 0, sector souk]
    change: {my dinars: -1, my points: +1}

  scroll 33 pays dinars with dates and water:
    given: {my scrolls: 33, my dinars: 0}
    run: may "pay" pay 2 dinars
    moves: [pay, pay date]
    expect: {my dates: 0, my water: 0}

  scroll 33 doesn't work the other way round:
    given: {my scrolls: 33, my dinars: 5}
    run: nothing
    expect: {can pay 2 dates: false, can pay 2 water: false}

  scroll 33 may pay for provisions:
    given: {my scrolls: 33, my provisions: 01, my water: 0}
    run: provide
    moves: [pay_provisions, pay date]
    expect: {resources_held: 0, my points: 10}

  scroll 33 needn't be used for provisions:
    given: {my scrolls: 33, my provisions: 01}
    run: provide
    moves: [skip pay_provisions]
    expect: {resources_held: 0, my points: 7}

  scroll 34 buys several luxury goods in one action:
    given:
      my scrolls: [34]
      luxury_on_top[1]: slipper_1
      luxury_on_top[2]: slipper_2
      luxury_on_top[3]: slipper_3
      my purple: 1
      my yellow: 1
      my orange: 1
    run: sector_action(souk)
    moves: [buy, slipper_1, buy_luxury, slipper_2, buy_luxury, slipper_3]
    change: {my points: +6}

  scroll 35 makes vendors pay 2 water:
    given: {my scrolls: 35, my vendors: [mosque], my red: 1}
    run: use_assistant(mosque)
    moves: [deploy]
    change: {my water: +2}

  scroll 36 lets a gate's keshi be of any colour:
    given: {my scrolls: 36, my beige: 1, "gates_for_sale[1]": black}
    run: sector_action(medina)
    moves: [buy_gate, workshop 1, sector mosque, keshi white]
    change: {my white: +1, my black: 0, my points: +3}

  scroll 37 deploys 2 purple goods:
    run: take_scroll(37)
    change: {my purple: +2}

  scroll 38 deploys 2 yellow goods:
    run: take_scroll(38)
    change: {my yellow: +2}

  scroll 39 deploys 2 orange goods:
    run: take_scroll(39)
    change: {my orange: +2}

  scroll 40 deploys purple and yellow goods:
    run: take_scroll(40)
    change: {my purple: +1, my yellow: +1}

  scroll 41 deploys purple and orange goods:
    run: take_scroll(41)
    change: {my purple: +1, my orange: +1}

  scroll 42 deploys yellow and orange goods:
    run: take_scroll(42)
    change: {my yellow: +1, my orange: +1}
