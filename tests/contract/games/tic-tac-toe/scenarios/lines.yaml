format: 1
game: tic-tac-toe

scenarios:
  a marked square is taken:
    moves: [b2]
    to_move: player2
    offered: [a1, b1, c1, a2, c2, a3, b3, c3]

  three in a row win at once:
    moves: [a1, a2, b1, b2, c1]
    to_move: none
    expect: {winners: player1}

  the second player wins on a diagonal:
    moves: [a1, b2, b1, c1, a2, a3]
    to_move: none
    expect: {winners: player2}

  a full grid without a line is a draw:
    moves: [b2, a1, c1, a3, a2, c2, b1, b3, c3]
    to_move: none
    expect: {winners: [player1, player2]}
