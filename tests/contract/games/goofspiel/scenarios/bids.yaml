format: 1
game: goofspiel
set: {cards: 3}

scenarios:
  the higher bid scores the prize, and a card is bid once:
    chance: {prize: [2]}
    moves: [bid 3, bid 1]
    expect: {player1.points: 2, player2.points: 0}
    offered: [bid 1, bid 2]

  a tie discards the prize:
    chance: {prize: [3]}
    moves: [2, 2]
    expect: {player1.points: 0, player2.points: 0, 3 in prizes: false}

  a bid is secret until both are made:
    moves:
      - bid 3
      - to_move: player2
        cannot_see: {player2: [player1.last_bid, player1.hand]}
      - bid 1
    sees: {player2: player1.last_bid}

  the game ends with the last prize:
    chance: {prize: [1, 2, 3]}
    moves: [3, 1, 1, 2, 2, 3]
    to_move: none
    expect: {player1.points: 1, player2.points: 5, winners: player2}
