format: 1
game: kuhn-poker
given: {player1.hand: [queen], player2.hand: [king], deck: [jack]}

scenarios:
  each player antes 1 and sees only their own card:
    run: setup
    chance: {shuffle deck: [jack, king]}
    expect: {player1.hand: jack, player2.hand: king, pot: 2}
    sees: {player1: player1.hand}
    cannot_see: {player1: [player2.hand, deck]}

  two passes show down for the antes:
    moves: [pass, pass]
    expect: {player1.points: -1, player2.points: 1}
    sees: {player1: player2.hand}

  a pass after a bet folds, and shows no card:
    moves: [bet, pass]
    expect: {player1.points: 1, player2.points: -1}
    cannot_see: {player2: player1.hand}

  a player who passed must answer a bet:
    moves:
      - pass
      - bet
      - to_move: player1
      - bet
    expect: {player1.points: -2, player2.points: 2}

  the jack loses to the queen:
    given: {player2.hand: [jack]}
    moves: [bet, bet]
    expect: {winners: player1}
