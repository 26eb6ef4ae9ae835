format: 1
game: hex
set: {size: 3}

scenarios:
  the first player joins top and bottom, along the short diagonal:
    moves: [c1, a1, b2, b1, a3]
    to_move: none
    expect: {winners: player1}

  cells on the long diagonal don't touch:
    moves: [a1, b1, b2, c1, c3]
    to_move: player2

  a row is no win for the first player, but is for the second:
    moves: [a1, a2, b1, b2, c1, c2]
    to_move: none
    expect: {winners: player2}
