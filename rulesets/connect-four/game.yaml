format: 1
game: connect-four
title: Connect four
about: Take turns to drop a disc into one of seven columns. The first with four in a line wins.
players: 2

kinds:
  # Columns a to g from the left, rows 1 to 6 from the top.
  cell: {board: {grid: square, columns: width, rows: height}}
  direction: {board: {directions: cell}}

options:
  width: {title: Columns, default: 7, min: 1, max: 26}
  height: {title: Rows, default: 6, min: 1, max: 26}
  goal: {title: Discs in a line, default: 4, min: 2}

state:
  disc: {type: player, per: cell}

values:
  open_columns: 1..width where disc[top_of(it)] is none
  top_of(column as number): (every cell)[column]
  completes_a_line(cell): any(all(disc[each] is me for each in run) for run in lines(cell, goal))

phases:
  play: |
    while open_columns is not empty
      for each player do turn

actions:
  turn: |
    choose column from open_columns asking "Into which column do you drop a disc?"
    let cell = last([top_of(column)] + line(top_of(column), south) where disc[it] is none)
    set disc[cell] to me
    if completes_a_line(cell) then gain 1 point for "a line", end game
    if open_columns is empty then end game

invariants:
  no_disc_floats: (every cell where disc[it] is not none and it.row < height and disc[beside(it, south)] is none) is empty
