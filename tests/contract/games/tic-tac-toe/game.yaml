format: 1
game: tic-tac-toe
title: Tic-tac-toe
about: Take turns to mark a square of a 3 by 3 grid. The first to mark three in a line wins.
players: 2

enums:
  # Columns a to c from the left, rows 1 to 3 from the top.
  square: [a1, b1, c1, a2, b2, c2, a3, b3, c3]

kinds:
  line:
    fields:
      squares: list of square

components:
  line:
    row_1: {squares: [a1, b1, c1]}
    row_2: {squares: [a2, b2, c2]}
    row_3: {squares: [a3, b3, c3]}
    column_a: {squares: [a1, a2, a3]}
    column_b: {squares: [b1, b2, b3]}
    column_c: {squares: [c1, c2, c3]}
    falling_diagonal: {squares: [a1, b2, c3]}
    rising_diagonal: {squares: [a3, b2, c1]}

state:
  mark: {title: Marked by, type: player, per: square, look: {show: grid, columns: 3}}

values:
  free_squares: every square where mark[it] is none
  is_mine(line): all(mark[square] is me for square in line.squares)
  has_a_line: any(is_mine(line) for line in every line)

phases:
  setup: nothing
  play: |
    while free_squares is not empty
      for each player do turn

actions:
  turn: |
    choose square from free_squares asking "Which square do you mark?"
    set mark[square] to me
    if has_a_line then gain 1 point for "three in a line"
    if has_a_line or free_squares is empty then end game

invariants:
  one_winner: count(players where it.has_a_line) <= 1
