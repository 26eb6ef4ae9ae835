# A round: the secret pick, the tower, the draft and the order of play.
format: 1
game: marrakesh
players: 2
scenarios:
  picks stay secret until everybody has picked:
    run: choose_keshis
    moves:
      - green
      - black
      - white
      - to_move: player2
        cannot_see: {player2: player1.picks}
      - grey
      - pink
      - beige
    sees: {player2: player1.picks}
    expect: {count(player1.screen): 9, green in player1.screen: false}

  a colour is picked only once a season:
    given:
      my screen: [green, black, white, grey, pink, red]
    run: choose_keshis
    moves: [green]
    offered: [black, white, grey, pink, red]

  assistants go to the picked colours' sectors, and goods mean the souk:
    given:
      player1.screen: [green, black, beige]
      player2.screen: [purple, yellow, orange]
    run: choose_keshis
    expect:
      player1.assistants: [orchard, mosque, medina]
      player2.assistants: [souk, souk, souk]

  red is placed last, in any sector with room:
    given:
      player1.screen: [red, green, purple]
      player2.screen: [black, white, grey]
    run: choose_keshis
    moves:
      - offered: [river, main_square, souk, mosque, palace, madrasa, medina, sahara]
      - souk
    expect:
      player1.assistants: [orchard, souk, souk]

  assistants are placed in turn order:
    given:
      player1.screen: [red, green, black]
      player2.screen: [red, green, black]
      start_player: player2
    run: choose_keshis
    to_move: player2

  what falls through the tower is the display:
    given:
      player1.picks: [green, black, white]
      player2.picks: [green, pink, grey]
    run: throw_keshis
    chance:
      throw_keshis: [false, true, false, false, false, false]
    expect:
      display[green]: 2
      display[black]: 0
      in_tower[black]: 1
      sticking_odds: 5

  a stuck keshi may fall with a later throw:
    given:
      in_tower[black]: 2
    run: throw_keshis
    chance:
      throw_keshis: [true, false]
    expect:
      display[black]: 1
      in_tower[black]: 1
      falling_odds: 3

  a pick is at most two keshis, of one colour:
    given:
      display[black]: 3
      display[white]: 1
    run: draft
    moves:
      - keshi black
      - offered: [another black, skip]
      - another black
    to_move: player2
    change: {player1.black: +2}

  a player may take one keshi where two would fit:
    given:
      display[black]: 2
    run: draft
    moves: [skip another]
    change: {player1.black: +1, player2.black: +1}

  a player who can take a keshi must:
    given:
      display[black]: 1
      display[white]: 1
      start_player: player2
    run: draft
    to_move: player2
    offered: [keshi black, keshi white]

  a player without room sits out, and what nobody can take goes back:
    given:
      player1.black: 8
      player2.black: 5
      display[black]: 4
    run: draft
    moves: [another black]
    expect:
      player1.black: 8
      player2.black: 8
      display[black]: 0

  a whole round, after which the next seat starts:
    about: Everything sticks in the tower, so there is no draft. The river bonus comes after everybody's assistants.
    given:
      player1.screen: [turquoise, black, white]
      player2.screen: [turquoise, black, white]
      player1.turquoise: 1
      player1.fisherman: 1
    run: round
    chance: {throw_keshis: true}
    moves:
      - river
      - action
      - mosque
      - deploy
      - deploy
      - to_move: player2
        change: {player1.points: 0}
      - river
      - deploy
      - mosque
      - deploy
      - deploy
    change: {player1.points: +1, player2.points: 0, rounds_played: +1}
    expect: {start_player: player2}
