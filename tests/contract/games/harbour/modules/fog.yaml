format: 1
module: fog
game: harbour
about: Changes the price of every sailor, and may end the game early.
requires: [guild]
in_all: false

rules:
  press_gang: modify sailor.wage to any 1 of ware
  wreck: after round when round_number >= 3 do with chance 1 in 2 do end game
