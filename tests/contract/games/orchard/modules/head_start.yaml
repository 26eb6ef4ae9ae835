format: 1
module: head_start
game: orchard

# head_start: more apples to begin with in a smaller game
tables:
  first_apples: {by: player_count, type: number, rows: {2: 3, 3: 2, 4: 1}}
rules:
  head_start: after setup do for each player do gain first_apples[player_count] apples
