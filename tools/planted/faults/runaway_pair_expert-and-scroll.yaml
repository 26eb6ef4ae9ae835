format: 1
module: runaway_pair_expert-and-scroll
game: marrakesh
about: The river expert adds a palace step to each river step, and a scroll adds a river step to each step past the top.
requires: [experts]
extend:
  components.expert.river.rules: [after river_step do stair_step(palace)]
patch:
  components.scroll.52.rules: after stair_step when my stair[staircase] is top_step do river_step
