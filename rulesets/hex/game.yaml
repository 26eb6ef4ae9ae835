format: 1
game: hex
title: Hex
about: >
  Take turns to put a stone on a free cell. The first player wins by joining the top of the board to the bottom, and the
  second by joining left to right.
players: 2

kinds:
  # Columns from the left, rows from the top. Each row lies half a cell further right.
  cell: {board: {grid: hex, columns: size, rows: size}}

options:
  size: {title: Cells along a side, default: 11, min: 1, max: 26}

state:
  stone: {type: player, per: cell}

values:
  progress(cell): if me is player1 then cell.row else cell.column
  spans_the_board(chain as list of cell): count(distinct(progress(cell) for cell in chain)) is size

phases:
  play: while true do for each player do turn

actions:
  turn: |
    choose cell where stone[it] is none asking "Where do you put a stone?"
    set stone[cell] to me
    if spans_the_board(reach(cell, every cell where stone[it] is me)) then gain 1 point for "a chain", end game
