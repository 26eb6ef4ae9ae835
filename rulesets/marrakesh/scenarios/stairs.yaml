# The staircases of the mosque and the palace. Each line's bonuses are in lines.yaml.
format: 1
game: marrakesh
players: 2
scenarios:
  the mosque pawn climbs a step per cleric:
    given: {my black: 2, my white: 1}
    run: sector_action(mosque)
    change:
      my stair[mosque]: +2
      my stair[palace]: 0
      my dinars: 0

  the palace pawn climbs a step per noble:
    given: {my black: 1, my white: 2}
    run: sector_action(palace)
    change:
      my stair[palace]: +2
      my stair[mosque]: 0

  segments 2 to 5 begin at steps 3, 7, 11 and 15:
    run: nothing
    expect:
      segment.first_step for segment in every segment: [0, 3, 7, 11, 15]

  a threshold pays a dinar and one bonus of its line:
    run: climb(mosque, 3)
    moves: [mosque_points]
    change: {my dinars: +1, my points: +1, my fisherman: 0}

  each threshold of a long climb pays from the line at that crossing:
    run: climb(mosque, 15)
    moves: [mosque_points, mosque_points, mosque_points, mosque_points]
    about: 1 + 3 + 5 + 7 points.
    change: {my dinars: +4, my points: +16}

  each step past the top scores 1:
    given:
      my stair[mosque]: 15
      my stair[palace]: 15
    run: climb(mosque, 2), climb(palace, 3)
    change:
      my points: +5
      my dinars: 0
      my stair[mosque]: 0

  a line doesn't offer a keshi that has no room:
    given:
      my stair[mosque]: 6
      my beige: 8
    run: climb(mosque, 1)
    offered: [mosque_points, date]

  steps can't be bought without a scroll:
    run: climb(mosque, 1)
    offered: []
