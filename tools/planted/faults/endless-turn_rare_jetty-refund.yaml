format: 1
module: endless-turn_rare_jetty-refund
game: marrakesh
about: A scroll pays water for each step past the jetty, and water buys the next step.
patch:
  components.scroll.56.rules: after river_step when my fisherman is jetty do gain 1 water
