# Entertainers and the audience disc. `my disc` is the section that faces the goods space.
format: 1
game: marrakesh
players: 2
given: {my pink: 1}
run: sector_action(main_square)
scenarios:
  the spaces and the spectators, clockwise:
    given: {my disc: 1}
    run: nothing
    expect:
      square: [goods_space, date_space, dinar_space, points_space, water_space, mosque_space, palace_space, river_space]
      audience(space) for space in square: [3, 1, 2, 2, 1, 3, 1, 2]

  the action turns the disc one section clockwise:
    given: {my disc: 1, my entertainers: [date_space]}
    expect:
      audience(space) for space in square: [2, 3, 1, 2, 2, 1, 3, 1]

  one entertainer of the player's choice performs:
    given:
      my disc: 2
      my entertainers: [date_space, dinar_space]
      my pink: 2
    moves:
      - offered: [date_space, dinar_space]
      - dinar_space
    change: {my dinars: +2, my dates: 0}

  with no spectators, the goods space asks for no colour:
    set: {components.section.1.spectators: 0}
    given: {my disc: 2, my entertainers: [goods_space]}
    offered: []
    expect: {audience(goods_space): 0, keshis_among(goods): 0}

  the goods space gives goods all of one colour:
    given: {my disc: 1, my entertainers: [goods_space]}
    moves: [orange]
    offered: []
    change: {my orange: +2}

  the date space:
    given: {my disc: 1, my entertainers: [date_space]}
    change: {my dates: +3}

  the dinar space:
    given: {my disc: 8, my entertainers: [dinar_space]}
    change: {my dinars: +3}

  the points space:
    given: {my disc: 7, my entertainers: [points_space]}
    change: {my points: +6}

  the water space:
    given: {my disc: 6, my entertainers: [water_space]}
    change: {my water: +3}

  the mosque space:
    given: {my disc: 8, my entertainers: [mosque_space]}
    change:
      my stair[mosque]: +2

  the palace space:
    given: {my disc: 7, my entertainers: [palace_space]}
    change:
      my stair[palace]: +2

  the river space:
    given: {my disc: 8, my entertainers: [river_space]}
    change: {my fisherman: +3}

  several steps are one move, so scroll 48 adds only one:
    given:
      my disc: 8
      my entertainers: [mosque_space]
      my scrolls: [48]
      my stair[mosque]: 3
    moves: [extra step]
    offered: []
    change:
      my stair[mosque]: +3
