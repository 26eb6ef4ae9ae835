format: 1
module: barter
game: orchard

# barter: other ways to pay for a tree
rules:
  barter: substitute pear for apple in turn.plant
  first_free: allow paying nothing for turn.plant do once per game
