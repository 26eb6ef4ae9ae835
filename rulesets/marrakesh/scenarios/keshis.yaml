# Deploying keshis: their sectors, their room and their bonuses.
format: 1
game: marrakesh
players: 2
scenarios:
  each colour has its sector, and vendors have none of their own:
    run: nothing
    expect:
      keshi.sector for keshi in every keshi - goods:
        [river, orchard, main_square, mosque, palace, madrasa, medina, sahara, none]
      goods: [purple, yellow, orange]

  a sector has room for eight:
    run: for each keshi in [turquoise, green, black, white, grey, beige] do gain 9 keshi
    expect: {my turquoise: 8, my green: 8, my black: 8, my white: 8, my grey: 8, my beige: 8}

  the main square and the Sahara have room for eight too:
    given: {my pink: 7, my brown: 7}
    run: gain 2 pink, gain 2 brown
    moves: [date_space, left_1]
    offered: []
    expect: {my pink: 8, my brown: 8}

  the souk has no limit:
    run: gain 40 purple and 40 yellow and 40 orange
    expect: {my purple: 40, my yellow: 40, my orange: 40}

  a date picker scores 1, but not one that finds no room:
    given: {my green: 6}
    run: gain 3 green
    change: {my green: +2, my points: +2}

  a choice of colours offers only those with room:
    given: {my green: 8}
    run: gain any 1 of keshi
    legal: [gain black]
    illegal: [gain green]

  an entertainer takes a free space and its bonus, once whatever the audience:
    given: {my disc: 7, my pink: 1, my entertainers: [date_space]}
    run: gain 1 pink
    moves:
      - illegal: [date_space]
      - dinar_space
    change: {my dinars: +1}

  a vendor goes to any sector without one, but not to the souk:
    given: {my red: 1, my vendors: [river]}
    run: gain 1 red
    offered: [orchard, main_square, mosque, palace, madrasa, medina, sahara]

  there is room for one vendor in each of eight sectors:
    given:
      my vendors: [river, orchard, main_square, mosque, palace, madrasa, medina]
      my red: 7
    run: gain 2 red
    expect: {my red: 8, sahara in my vendors: true}

  guards at gates still take up room:
    given:
      my beige: 8
      my gates: [black, white]
    run: gain 1 beige
    expect: {my beige: 8}

  points that are paid as a price must be there:
    run: nothing
    expect: {can pay 10 points: true, can pay 11 points: false}
