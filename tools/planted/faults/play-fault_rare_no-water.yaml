format: 1
module: play-fault_rare_no-water
game: marrakesh
about: One scroll divides by a stock that can be 0.
patch:
  components.scroll.45.rules: after harvest do gain (12 / my water rounded down) points
