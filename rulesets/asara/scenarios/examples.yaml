format: 1
game: asara
about: Worked examples. A1 to A6 are the rulebook's, and the others follow from its rules.
players: 3
run: turn

scenarios:
  A1 any colour opens an empty market:
    given:
      my hand: [blue, yellow, purple, green, orange]
    moves: [trunk_market]
    offered: [blue, yellow, purple, green, orange]

  A2 two cards face down stand in for the colour:
    given:
      open_buyers[trunk_market]: [blue]
      my hand: [green, orange]
      display[trunk]: [brown_trunk, red_trunk]
    moves:
      - trunk_market
      - illegal: one_card
      - two_cards
      - green
      - orange
      - brown_trunk
    expect:
      my hand: []
      hidden_buyers[trunk_market]: [green, orange]
      my screen: [brown_trunk]
    cannot_see:
      player2: hidden_buyers[trunk_market]

  A3 a black trunk costs 6:
    given:
      my hand: [blue]
      display[trunk]: [black_trunk, red_trunk]
    moves: [trunk_market, black_trunk]
    change: {my asari: -6}
    expect:
      my screen: [black_trunk]
      display[trunk]: [red_trunk]

  A4 a new tower and an insertion on plot 3:
    given:
      my hand: [blue]
      my towers: [black_base]
      storeys[black_base]: [black_turret]
      my screen: [white_base, white_turret, black_window, red_trunk]
    moves:
      - building_circle
      - new_tower
      - insertion
      - illegal: red_trunk
      - black_window
    offered: []
    change: {my asari: -3, my points: +3, height(black_base): +1}
    expect:
      occupant[plot_3]: me
      my towers: [black_base, white_base]
      storeys[white_base]: [white_turret]
      my screen: [red_trunk]

  A5 a spy buys a black turret in the open:
    given:
      my hand: [blue]
      top of pile[turret]: [black_turret]
    moves: [house_of_spies, spies_3, turret, black_turret]
    change: {my asari: -9}
    expect: {my screen: [black_turret]}
    sees: {player2: my screen, player3: my screen}

  A6 towers, gold and the patronage score at the year's end:
    given:
      my towers: [gilded_red_base, white_base]
      storeys[gilded_red_base]: [red_turret]
      storeys[white_base]: [gilded_white_turret]
      patron: me
    run: year_end
    change: {my points: +5, player2.points: 0}

  A7 taken plots send a builder to the next free one:
    given:
      occupant[plot_2]: player2
      occupant[plot_3]: player3
      my hand: [blue]
      my screen: [red_base, red_turret]
    moves: [building_circle]
    change: {my asari: -4, my points: +2}
    expect:
      occupant[plot_4]: me

  A8 two bases and two turrets can end on plot 2:
    given: &two_towers
      my hand: [blue]
      my screen: [red_base, red_turret, green_base, green_turret]
    moves:
      - building_circle
      - offered: [red_base, green_base]
      - red_base
      - offered: [new_tower, skip]
    expect:
      every space where occupant[it] is me: [plot_2]

  A8 or on plot 4, and on no other:
    given: *two_towers
    moves: [building_circle, red_base, new_tower]
    offered: []
    expect:
      every space where occupant[it] is me: [plot_4]

  A9 two black towers tie for first:
    given:
      player1.towers: [black_base]
      storeys[black_base]: [black_trunk, black_turret]
      player2.towers: [black_base]
      storeys[black_base#2]: [black_trunk, black_turret]
      player3.towers: [black_base]
      storeys[black_base#3]: [black_turret]
    run: for each player do score_colour(black)
    change: {player1.points: 8, player2.points: 8, player3.points: 0}

  A10 two green towers tie for second:
    given:
      player1.towers: [green_base]
      storeys[green_base]: [green_window, green_window, green_turret]
      player2.towers: [green_base]
      storeys[green_base#2]: [green_trunk, green_turret]
      player3.towers: [green_base]
      storeys[green_base#3]: [green_trunk, green_turret]
    run: for each player do score_colour(colour.green)
    change: {player1.points: 6, player2.points: 2, player3.points: 2}

  A11 six towers against five and five:
    given:
      player1.towers: [brown_base, brown_base, brown_base, green_base, green_base, green_base]
      player2.towers: [red_base, red_base, red_base, black_base, black_base]
      player3.towers: [black_base, white_base, white_base, white_base, gilded_white_base]
    run: for each player do score_most_towers
    change: {player1.points: 12, player2.points: 3, player3.points: 3}

  A12 a lit window breaks a tie in height:
    modules: [professional]
    given:
      player1.towers: [red_base]
      storeys[red_base]: [red_window, red_trunk, red_turret]
      player2.towers: [red_base]
      storeys[red_base#2]: [red_window, red_trunk, red_turret]
      covering[red_window#2]: [lit_red]
    run: for each player do score_colour(red)
    change: {player1.points: 4, player2.points: 8}
