format: 1
game: masks
players: 2
scenarios:
  only the one who peeks sees the top card:
    given: {top of deck: [sun_queen]}
    run: prepare
    moves: [peek]
    sees: {player1: top(deck)}
    cannot_see: {player2: top(deck)}
  the stronger mask wins the ball:
    given: {player1.hand: [sun_queen, sun_page], player2.hand: [moon_knight, moon_page]}
    run: ball
    moves:
      - peek
      - peek
      - sun_queen
      - stake 0
      - to_move: player2
        offered: [card moon_knight, card moon_page]
        cannot_see: {player2: player1.sleeve}
      - moon_knight
      - stake 1
    expect: {player1.points: 4, player2.points: 0}
