format: 1
module: annuity
game: marrakesh
about: No fault, but a test of the bots. One cheap scroll scores nothing when bought, and 4 points each round.
patch:
  components.scroll.18.title: 4 points each round
  components.scroll.18.rules: after river_bonus do gain 4 points
