format: 1
game: connect-four

scenarios:
  a disc falls as far as it can:
    moves: [column 4, column 4]
    expect: {"disc[d6]": player1, "disc[d5]": player2}

  a full column is closed:
    moves: [column 1, column 1, column 1, column 1, column 1, column 1]
    offered: [column 2, column 3, column 4, column 5, column 6, column 7]

  four in a column win:
    moves: [column 1, column 2, column 1, column 2, column 1, column 2, column 1]
    to_move: none
    expect: {winners: player1}

  a gap that is filled completes a row:
    moves: [column 7, column 1, column 7, column 2, column 6, column 4, column 6, column 3]
    to_move: none
    expect: {winners: player2}

  a diagonal wins:
    set: {goal: 3}
    moves: [column 1, column 2, column 2, column 3, column 7, column 3, column 3]
    to_move: none
    expect: {winners: player1}

  a full grid without a line is a draw:
    set: {width: 2, height: 2}
    moves: [column 1, column 2, column 1]
    to_move: none
    expect: {winners: [player1, player2]}
