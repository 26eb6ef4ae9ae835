format: 1
game: asara
about: Prestige. Where only the number of towers matters, a base stands for its tower.
players: 3

scenarios:
  gold scores only once it is built:
    given:
      player2.screen: [gilded_red_trunk]
      player3.towers: [red_base]
      storeys[red_base]: [gilded_red_window, red_turret]
    run: year_end
    expect: {player1.points: 1, player2.points: 0, player3.points: 2}

  each colour has its two awards:
    run: nothing
    expect:
      colour_awards[c, 1] for c in every colour: [4, 6, 8, 10, 12]
      colour_awards[c, 2] for c in every colour: [2, 3, 4, 5, 6]

  a tower competes only within its colour:
    given:
      player1.towers: [brown_base]
      storeys[brown_base]: [brown_turret]
      player2.towers: [white_base]
      storeys[white_base]: [white_trunk, white_turret]
    run: for each player do score_colour(brown)
    expect: {player1.points: 4, player2.points: 0}

  one player can take both places:
    given:
      my towers: [white_base, white_base]
      storeys[white_base]: [white_trunk, white_turret]
      storeys[white_base#2]: [white_turret]
    run: score_colour(white)
    change: {my points: 12 + 6}

  a tie for first is paid for each tower, rounded up:
    given:
      player1.towers: [black_base, black_base]
      player2.towers: [black_base]
      player3.towers: [gilded_black_base]
    run: for each player do score_colour(black)
    expect: {player1.points: 8, player2.points: 4, player3.points: 4}

  the tallest of any colour score 8 and 4:
    given:
      player1.towers: [white_base]
      storeys[white_base]: [white_turret]
      player2.towers: [brown_base]
      storeys[brown_base]: [brown_trunk, brown_window, brown_turret]
      player3.towers: [red_base]
      storeys[red_base]: [red_trunk, red_turret]
    run: for each player do score_height
    expect: {player1.points: 0, player2.points: 8, player3.points: 4}

  most towers score 12 and 6:
    given:
      player1.towers: [red_base]
      player2.towers: [green_base, green_base, green_base]
      player3.towers: [white_base, white_base]
    run: for each player do score_most_towers
    expect: {player1.points: 0, player2.points: 12, player3.points: 6}

  a tie for most towers leaves no second place:
    given:
      player1.towers: [red_base]
      player2.towers: [green_base, green_base]
      player3.towers: [white_base, white_base]
    run: for each player do score_most_towers
    expect: {player1.points: 0, player2.points: 9, player3.points: 9}

  the final scoring adds up, and gives nothing for no towers:
    about: Red 8, tallest 8, most towers 12, and 1 for each full 10 asari.
    players: 2
    given:
      player1.towers: [red_base]
      storeys[red_base]: [red_turret]
      player1.asari: 29
      player2.asari: 9
    run: final_scoring
    expect: {player1.points: 8 + 8 + 12 + 2, player2.points: 0}
