format: 1
game: pig

scenarios:
  holding banks what was rolled:
    run: turn
    chance: {pips: [4, 6]}
    moves: [roll, hold]
    change: {my points: 10}

  a 1 loses the turn's rolls, and keeps what was banked:
    given: {my points: 30}
    run: turn
    chance: {pips: [6, 1]}
    moves: [roll]
    to_move: none
    expect: {my points: 30}

  points win only once they are banked:
    given: {my points: 95}
    chance: {pips: [5]}
    moves: [{to_move: player1}, hold]
    to_move: none
    expect: {winners: player1}
