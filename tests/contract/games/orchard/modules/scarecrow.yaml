format: 1
module: scarecrow
game: orchard

# scarecrow: a tile that follows other players, and a replaced action
components:
  tree:
    scarecrow:
      price: nothing
      harvest: nothing
      rules: after anyone turn.pick when actor is not me do gain 1 pear
rules:
  windfall: instead of turn.pick when my garden is empty do original, gain 1 pear
