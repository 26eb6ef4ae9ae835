format: 1
module: toll
game: marrakesh
about: No fault, but an ordinary module of one tile, for measuring the lab.
components:
  scroll:
    toll: {tier: yellow, rules: after cross_threshold do gain 1 date and 1 point}
